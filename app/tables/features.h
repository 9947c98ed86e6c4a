#pragma once

#include "app/tables/preparation.h"

#include <numbers>

// Conversion between user units and features, in both directions. preparation.h describes the stages.

namespace lloyd {

inline constexpr double earthRadius = 6'371'008.8; ///< The mean radius, in metres.
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Converts whole rows. A row in user units has a value for each feature except the height on a globe. In it, a
/// category is the share of each level, and a time is seconds since 1970.
class FeatureMap {
public:
    FeatureMap() = default;
    explicit FeatureMap(const Preparation& preparation);

    std::size_t size() const { return m_features.size(); }
    std::size_t userColumns() const { return size() - (m_origin.globe ? 1 : 0); }
    const Feature& operator[](std::size_t feature) const { return m_features[feature].feature; }

    /// Whether every feature is its column's number as it stands.
    bool isPlain() const { return m_changed.empty() && !m_hasLevels; }

    /// Converts a row in user units to features, in place. `row` must have room for `size()` values.
    void encode(double* row) const;

    /// The reverse of `encode`.
    void decode(double* row) const;

    /// These convert row-major rows, such as centroids, from scaled features to user units and back.
    std::vector<double> toUser(std::span<const double> rows) const;
    std::vector<double> fromUser(std::span<const double> rows) const;

    /// These convert one unscaled value of one feature. On a globe, a place's features stay in metres.
    double decoded(std::size_t feature, double value) const;
    double encoded(std::size_t feature, double value) const;

    /// Wraps a longitude into the range that the file uses.
    double usualLongitude(double degrees) const;

private:
    struct Entry {
        Feature feature;
        double logScale = 0;
    };

    std::vector<Entry> m_features;
    std::vector<std::size_t> m_changed; ///< The features that have a logarithm, or are a longitude.
    Scaling m_scaling;
    MapOrigin m_origin;
    std::size_t m_latitude = -1, m_longitude = -1;
    double m_westmost = -180; ///< Some files count longitudes from 0 to 360.
    bool m_hasLevels = false;
};

/// sign(x) log(1 + |x| / scale).
double symmetricLog(double value, double scale);

} // namespace lloyd
