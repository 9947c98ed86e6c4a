#pragma once

#include <QSize>

namespace lloyd {

/// Maps the pixels of a stored image to their places in the upright image.
class ImageOrientation {
public:
    /// Any `exifValue` outside 2 to 8 means that the image is stored upright.
    ImageOrientation(QSize stored, int exifValue);

    QSize uprightSize() const { return m_size; }

    /// Whether the stored rows become columns.
    bool transposes() const { return m_transposes; }

    /// The index in the upright image of the stored pixel (x, y).
    qsizetype index(int x, int y) const { return m_origin + x * m_stepX + y * m_stepY; }
    qsizetype stepX() const { return m_stepX; }

private:
    bool m_transposes;
    QSize m_size;
    qsizetype m_origin = 0;
    qsizetype m_stepX = 0;
    qsizetype m_stepY = 0;
};

} // namespace lloyd
