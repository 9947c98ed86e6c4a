#pragma once

#include "app/formats/images/gif_writer.h"
#include "compute/backend/backend.h"

#include <QImage>

namespace lloyd {

/// Turns opaque pictures of one size into a looping GIF. A frame holds only the pixels that have changed, in a palette
/// that k-means finds for those alone. The colours of flat areas stay exact.
class GifAnimation {
public:
    explicit GifAnimation(QSize size) : m_encoder(size, GifEncoder::Kind::Looping) {}

    void add(const QImage& picture, std::chrono::milliseconds delay, Backend& backend, Pacer& pacer);

    /// Returns the file's bytes. At least one frame must have been added, and none may be added afterwards.
    QByteArray finish() { return m_encoder.finish(); }

private:
    GifEncoder m_encoder;
    QImage m_before;
};

} // namespace lloyd
