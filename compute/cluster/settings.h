#pragma once

#include "compute/cluster/parameter.h"

#include <cstdint>
#include <string_view>

namespace lloyd {

class Method;

/// A method, with a value for each of its parameters.
class Settings {
public:
    /// Starts from the parameters' defaults.
    explicit Settings(const Method& method);

    const Method& method() const { return *m_method; }

    /// Switches to another method's defaults, but keeps the seed and the number of clusters.
    void setMethod(const Method& method);

    /// A key that the method does not have reads as 0, and setting it does nothing.
    double operator[](std::string_view key) const;
    void set(std::string_view key, double value);

    /// The number of clusters asked for, or 0 for a method that finds the number itself.
    int k() const { return static_cast<int>((*this)["k"]); }
    void setK(int k) { set("k", k); }

    /// Whether these differ from `before`, and only in parameters that are marked `Parameter::tunes`.
    bool tunes(const Settings& before) const;

    /// Throws an `Error` that names a value which is out of range.
    void check() const;

    std::uint64_t seed = 0;

    bool operator==(const Settings&) const = default;

private:
    const Method* m_method;
    std::vector<double> m_values; ///< In the order of the method's parameters.
};

} // namespace lloyd
