#include "app/formats/images/orientation.h"

namespace lloyd {

ImageOrientation::ImageOrientation(QSize stored, int exifValue)
    : m_transposes(exifValue >= 5 && exifValue <= 8), m_size(m_transposes ? stored.transposed() : stored) {
    qsizetype across = 1;
    qsizetype down = m_size.width();
    if (exifValue == 2 || exifValue == 3 || exifValue == 6 || exifValue == 7) {
        m_origin += m_size.width() - 1;
        across = -across;
    }
    if (exifValue == 3 || exifValue == 4 || exifValue == 7 || exifValue == 8) {
        m_origin += (m_size.height() - 1) * down;
        down = -down;
    }
    m_stepX = m_transposes ? down : across;
    m_stepY = m_transposes ? across : down;
}

} // namespace lloyd
