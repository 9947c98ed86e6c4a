#pragma once

#include "app/images/indexed_image.h"
#include "compute/core/pacer.h"

#include <QByteArray>
#include <QRect>

#include <chrono>
#include <memory>

struct GifFileType;

namespace lloyd {

/// Builds a still or an animated GIF in memory. Each frame has its own palette of up to 256 colours, whose translucent
/// entries become clear or opaque. Throws an `Error` for what the format cannot hold.
class GifEncoder {
public:
    enum class Kind { Still, Looping };

    GifEncoder(QSize size, Kind kind);
    Q_DISABLE_COPY_MOVE(GifEncoder)

    /// Draws `frame` at `corner` over the earlier frames, which show through its clear pixels. `delay` is rounded to
    /// hundredths of a second.
    void add(const IndexedImage& frame, Pacer& pacer, std::chrono::milliseconds delay = {}, QPoint corner = {});

    /// Returns the file. There must be a frame, and nothing may be added afterwards.
    QByteArray finish();

private:
    struct Close {
        void operator()(GifFileType* file) const noexcept;
    };

    void check(int status) const;

    QSize m_size;
    Kind m_kind;
    QByteArray m_bytes;
    std::unique_ptr<GifFileType, Close> m_file;
};

QByteArray encodeStillGif(const IndexedImage& image, Pacer& pacer);

} // namespace lloyd
