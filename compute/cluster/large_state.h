#pragma once

#include <cstddef>

namespace lloyd {

/// An interface for `Clusters` that hold much more than their centres, so that a run's history can keep to its budget.
class LargeState {
public:
    /// The memory that one iteration's clusters take besides their centres.
    virtual std::size_t stateBytes() const = 0;

protected:
    ~LargeState() = default;
};

} // namespace lloyd
