#include "app/images/gamut.h"

#include <QRgb>

#include <lcms2.h>

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

using Transform = std::unique_ptr<void, decltype(&cmsDeleteTransform)>;
using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

Transform transformBetween(const Profile& from, const Profile& to) {
    constexpr cmsUInt32Number format = std::endian::native == std::endian::little ? TYPE_BGRA_8 : TYPE_ARGB_8;
    Transform transform(cmsCreateTransform(from.get(), format, to.get(), format, INTENT_RELATIVE_COLORIMETRIC, 0),
                        cmsDeleteTransform);
    if (!transform) throw std::bad_alloc();
    return transform;
}

void convert(const Transform& transform, std::span<Argb> colors) {
    cmsDoTransform(transform.get(), colors.data(), colors.data(), colors.size());
    for (Argb& color : colors) color = qAlpha(color) == 0 ? 0 : color;
}

int levelsApart(Argb first, Argb second) {
    return std::max({std::abs(qRed(first) - qRed(second)), std::abs(qGreen(first) - qGreen(second)),
                     std::abs(qBlue(first) - qBlue(second))});
}

} // namespace

struct Gamut::Data {
    QByteArray profile;
    Transform toSrgb;
    Transform fromSrgb;
};

Gamut::Gamut(const QByteArray& profile) {
    const Profile own(cmsOpenProfileFromMem(profile.constData(), profile.size()), cmsCloseProfile);
    const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
    if (!own || !srgb) throw std::bad_alloc();
    m_data = std::make_shared<const Data>(profile, transformBetween(own, srgb), transformBetween(srgb, own));
}

QByteArray Gamut::profile() const {
    return m_data ? m_data->profile : QByteArray();
}

void Gamut::convertToSrgb(std::span<Argb> colors) const {
    if (m_data) convert(m_data->toSrgb, colors);
}

std::vector<Argb> Gamut::toSrgb(std::vector<Argb> colors) const {
    convertToSrgb(colors);
    return colors;
}

Argb Gamut::toSrgb(Argb color) const {
    convertToSrgb({&color, 1});
    return color;
}

void Gamut::convertFromSrgb(std::span<Argb> colors) const {
    if (m_data) convert(m_data->fromSrgb, colors);
}

Argb Gamut::fromSrgb(Argb color) const {
    convertFromSrgb({&color, 1});
    return color;
}

bool Gamut::matches(const Gamut& other) const {
    if (profile() == other.profile()) return true;
    for (int i = 0; i < 6 * 6 * 6; ++i) {
        const Argb probe = qRgb(i % 6 * 51, i / 6 % 6 * 51, i / 36 * 51);
        if (levelsApart(fromSrgb(probe), other.fromSrgb(probe)) > 1) return false;
    }
    return isWide() == other.isWide();
}

} // namespace lloyd
