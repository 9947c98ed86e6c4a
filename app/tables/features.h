#pragma once

#include "app/tables/preparation.h"

#include <numbers>

// Between the user's units and features, both ways: see preparation.h for the stages.

namespace lloyd {

inline constexpr double earthRadius = 6'371'008.8; ///< The mean one, in metres.
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// Converts whole rows. A row in the user's units has a value for each feature but a globe's height: a category has the
/// share of each level, and a time has seconds since 1970.
class FeatureMap {
public:
    FeatureMap() = default;
    explicit FeatureMap(const Preparation& preparation);

    std::size_t size() const { return m_features.size(); }
    std::size_t userColumns() const { return size() - (m_origin.globe ? 1 : 0); }
    const Feature& operator[](std::size_t feature) const { return m_features[feature].feature; }

    /// Whether every feature is its column's number as it stands.
    bool isPlain() const { return m_changed.empty() && !m_hasLevels; }

    /// Makes a row into features, in place. It has room for `size` values.
    void encode(double* row) const;

    /// The reverse of `encode`.
    void decode(double* row) const;

    /// Rows as the engine has them, such as centroids, in the user's units; and back. Both are row-major.
    std::vector<double> toUser(std::span<const double> rows) const;
    std::vector<double> fromUser(std::span<const double> rows) const;

    /// The same for one value of one feature, before scaling. On a globe, a place's features stay in metres.
    double decoded(std::size_t feature, double value) const;
    double encoded(std::size_t feature, double value) const;

    /// The same longitude in the range that the file counts in.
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
