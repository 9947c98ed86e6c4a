#pragma once

#include "compute/cluster/method.h"

namespace lloyd {

/// Every method, in the order in which they are offered. The first is the default.
const std::vector<const Method*>& methods();

/// Offers one more method for as long as it lives, such as a test's. No other thread may be running when it is made or
/// destroyed.
class ExtraMethod {
public:
    explicit ExtraMethod(const Method& method);
    ~ExtraMethod();
    ExtraMethod(const ExtraMethod&) = delete;
    ExtraMethod& operator=(const ExtraMethod&) = delete;
};

} // namespace lloyd
