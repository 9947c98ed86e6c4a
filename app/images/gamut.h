#pragma once

#include "compute/core/pixels.h"

#include <QByteArray>

#include <memory>
#include <vector>

namespace lloyd {

/// The RGB space that an image's pixel values are in: sRGB, or a wider one that an ICC profile describes. Copies are
/// cheap, and any number of threads may use one. Conversions leave alpha alone, and do nothing for sRGB.
class Gamut {
public:
    Gamut() = default;

    /// `profile` must be an RGB profile of curves and a matrix, which converts in both directions.
    explicit Gamut(const QByteArray& profile);

    bool isWide() const { return m_data != nullptr; }

    /// Returns the ICC profile, which is empty for sRGB.
    QByteArray profile() const;

    /// Clips the colours that sRGB lacks.
    ///@{
    void convertToSrgb(std::span<Argb> colors) const;
    std::vector<Argb> toSrgb(std::vector<Argb> colors) const;
    Argb toSrgb(Argb color) const;
    ///@}

    void convertFromSrgb(std::span<Argb> colors) const;
    Argb fromSrgb(Argb color) const;

    /// Whether pixel values mean the same in both, to within a level. Profiles of one space differ in their bytes.
    bool matches(const Gamut& other) const;

private:
    struct Data;
    std::shared_ptr<const Data> m_data;
};

} // namespace lloyd
