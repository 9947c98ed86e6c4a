#pragma once

#include "app/images/indexed_image.h"
#include "app/images/timing.h"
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

    /// `plays` is as in `Timing`, and is for a looping GIF.
    GifEncoder(QSize size, Kind kind, std::uint32_t plays = 0);
    Q_DISABLE_COPY_MOVE(GifEncoder)

    /// Draws `frame` at `corner` over the earlier frames, which show through its clear pixels. `delay` is rounded to
    /// hundredths of a second. With `clearsAfter`, the frame's area is then cleared for the next.
    void add(const IndexedImage& frame, Pacer& pacer, std::chrono::milliseconds delay = {}, QPoint corner = {},
             bool clearsAfter = false);

    /// Returns the file. There must be a frame, and nothing may be added afterwards.
    QByteArray finish();

private:
    struct Close {
        void operator()(GifFileType* file) const noexcept;
    };

    void check(int status) const;

    QSize m_size;
    Kind m_kind;
    std::uint32_t m_plays;
    std::vector<Argb> m_firstPalette; ///< It is stored once, for all the frames that have it.
    QByteArray m_bytes;
    std::unique_ptr<GifFileType, Close> m_file;
};

/// Returns a still or an animated GIF, as `image` is.
QByteArray encodeGif(const IndexedImage& image, Pacer& pacer);

Timing heldGifTiming(const Timing& wanted);

} // namespace lloyd
