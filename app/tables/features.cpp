#include "app/tables/features.h"

#include <algorithm>
#include <cmath>

namespace lloyd {

double symmetricLog(double value, double scale) {
    const double ratio = std::abs(value) / scale;
    return std::copysign(std::isinf(ratio) ? std::log(std::abs(value)) - std::log(scale) : std::log(1 + ratio), value);
}

FeatureMap::FeatureMap(const Preparation& preparation)
    : m_scaling(preparation.scaling), m_origin(preparation.origin.value_or(MapOrigin())) {
    for (const Feature& feature : preparation.features()) {
        const Coding& coding = preparation.codings[feature.coding];
        if (coding.form == Coding::Form::Latitude && feature.level == 0) m_latitude = size();
        if (coding.form == Coding::Form::Longitude) {
            m_longitude = size();
            m_westmost = coding.high > 180 ? 0 : -180;
        }
        if (coding.logScale > 0 || coding.form == Coding::Form::Longitude) m_changed.push_back(size());
        m_hasLevels |= coding.form == Coding::Form::Levels;
        m_features.push_back({feature, coding.logScale});
    }
}

double FeatureMap::encoded(std::size_t feature, double value) const {
    // A longitude is unwrapped around the origin, so that places on both sides of the date line are neighbours.
    if (feature == m_longitude && !m_origin.globe) return value - 360 * std::round((value - m_origin.longitude) / 360);
    const double scale = m_features[feature].logScale;
    return scale > 0 ? symmetricLog(value, scale) : value;
}

double FeatureMap::decoded(std::size_t feature, double value) const {
    if (feature == m_longitude && !m_origin.globe) return usualLongitude(value);
    const double scale = m_features[feature].logScale;
    return scale > 0 ? std::copysign(scale * std::expm1(std::abs(value)), value) : value;
}

double FeatureMap::usualLongitude(double degrees) const {
    return degrees == m_westmost + 360 ? degrees : degrees - 360 * std::floor((degrees - m_westmost) / 360);
}

void FeatureMap::encode(double* row) const {
    for (const std::size_t feature : m_changed) row[feature] = encoded(feature, row[feature]);
    if (!m_origin.globe) return;
    const double latitude = row[m_latitude] * radiansPerDegree, tilt = m_origin.latitude * radiansPerDegree;
    const double turn = (row[m_longitude] - m_origin.longitude) * radiansPerDegree;
    // These are the components towards the equator at the origin's longitude, and towards the north pole.
    const double out = earthRadius * std::cos(latitude) * std::cos(turn), polar = earthRadius * std::sin(latitude);
    row[m_longitude] = earthRadius * std::cos(latitude) * std::sin(turn);
    row[m_latitude] = polar * std::cos(tilt) - out * std::sin(tilt);
    row[size() - 1] = polar * std::sin(tilt) + out * std::cos(tilt) - earthRadius;
}

void FeatureMap::decode(double* row) const {
    for (const std::size_t feature : m_changed) row[feature] = decoded(feature, row[feature]);
    if (!m_origin.globe) return;
    // A centroid lies below the Earth's surface, so it is projected straight up onto it.
    const double east = row[m_longitude], north = row[m_latitude], up = row[size() - 1] + earthRadius;
    const double tilt = m_origin.latitude * radiansPerDegree;
    const double out = up * std::cos(tilt) - north * std::sin(tilt),
                 polar = up * std::sin(tilt) + north * std::cos(tilt);
    row[m_latitude] = std::atan2(polar, std::hypot(east, out)) / radiansPerDegree;
    row[m_longitude] = usualLongitude(m_origin.longitude + std::atan2(east, out) / radiansPerDegree);
}

std::vector<double> FeatureMap::toUser(std::span<const double> rows) const {
    std::vector<double> features = m_scaling.original(rows), result;
    if (isPlain()) return features;
    for (std::size_t first = 0; first < features.size(); first += size()) {
        decode(&features[first]);
        std::copy_n(&features[first], userColumns(), std::back_inserter(result));
    }
    return result;
}

std::vector<double> FeatureMap::fromUser(std::span<const double> rows) const {
    std::vector<double> features(rows.size() / userColumns() * size());
    for (std::size_t row = 0; row * size() < features.size(); ++row) {
        std::copy_n(&rows[row * userColumns()], userColumns(), &features[row * size()]);
        encode(&features[row * size()]);
    }
    return m_scaling.standardized(features);
}

} // namespace lloyd
