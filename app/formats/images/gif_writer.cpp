#include "app/formats/images/gif_writer.h"

#include "app/formats/images/frame_patcher.h"
#include "app/formats/images/image_format.h"
#include "compute/image/color_point.h"

#include <gif_lib.h>

#include <algorithm>
#include <array>

namespace lloyd {
namespace {

int appendBytes(GifFileType* file, const GifByteType* bytes, int count) noexcept try {
    static_cast<QByteArray*>(file->UserData)->append(reinterpret_cast<const char*>(bytes), count);
    return count;
} catch (const std::bad_alloc&) {
    return 0;
}

/// A palette as a GIF holds it: a power of two of opaque colours, of which one may be marked as clear.
struct GifPalette {
    std::array<GifColorType, 256> colors{};
    std::array<GifPixelType, 256> indexOf{};
    int bits;
    int clear = NO_TRANSPARENT_COLOR;

    explicit GifPalette(std::span<const Argb> palette) : bits(GifBitSize(static_cast<int>(palette.size()))) {
        for (int entry = 0; entry < std::ssize(palette); ++entry) {
            const Argb color = hardenedColor(palette[entry]);
            const auto level = [color](int channel) { return static_cast<GifByteType>(channelOf(color, channel)); };
            if (color == 0 && clear == NO_TRANSPARENT_COLOR) clear = entry;
            colors[entry] = {level(0), level(1), level(2)};
            indexOf[entry] = static_cast<GifPixelType>(color == 0 ? clear : entry);
        }
    }

    ColorMapObject map() { return {1 << bits, bits, false, colors.data()}; }
};

/// A GIF stores no resolution, only a pixel's aspect ratio in steps of 1/64. The byte is 0 for a square pixel.
GifByteType aspectByteOf(const std::optional<Resolution>& resolution) {
    const double steps = resolution ? std::round(64 * resolution->y / resolution->x) : 64;
    return steps == 64 ? 0 : static_cast<GifByteType>(std::clamp(steps - 15, 1.0, 255.0));
}

} // namespace

void GifEncoder::Close::operator()(GifFileType* file) const noexcept {
    EGifCloseFile(file, nullptr);
}

GifEncoder::GifEncoder(QSize size, Kind kind, std::uint32_t plays) : m_size(size), m_kind(kind), m_plays(plays) {
    gifFormat().checkSize(size);
    m_file.reset(EGifOpen(&m_bytes, appendBytes, nullptr));
    if (!m_file) throw std::bad_alloc();
    EGifSetGifVersion(m_file.get(), true);
}

void GifEncoder::add(const IndexedImage& frame, Pacer& pacer, std::chrono::milliseconds delay, QPoint corner,
                     bool clearsAfter) {
    gifFormat().checkColorCount(frame.palette.size());
    if (!QRect(QPoint(), m_size).contains(QRect(corner, frame.size)))
        throw std::invalid_argument("A frame must lie inside its GIF.");
    const int width = frame.size.width(), height = frame.size.height();
    GifFileType* file = m_file.get();
    GifPalette palette(frame.palette);
    const ColorMapObject map = palette.map();
    const bool first = m_bytes.isEmpty();
    if (first) m_firstPalette = frame.palette;
    if (first) file->AspectByte = aspectByteOf(frame.resolution);
    if (first) check(EGifPutScreenDesc(file, m_size.width(), m_size.height(), 8, std::max(palette.clear, 0), &map));
    if (first && m_kind == Kind::Looping && m_plays != 1) {
        // A GIF counts the repeats after the first play. With this block missing it plays once, and with 0 for ever.
        const std::uint32_t repeats = m_plays == 0 ? 0 : m_plays - 1;
        const std::array<GifByteType, 3> loop{1, static_cast<GifByteType>(repeats),
                                              static_cast<GifByteType>(repeats >> 8)};
        check(EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(file, 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(file, loop.size(), loop.data()));
        check(EGifPutExtensionTrailer(file));
    }

    const int disposal = clearsAfter ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT;
    const GraphicsControlBlock control{m_kind == Kind::Looping ? disposal : DISPOSAL_UNSPECIFIED, false,
                                       static_cast<int>(std::min<std::int64_t>((delay.count() + 5) / 10, 0xffff)),
                                       palette.clear};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(file, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));
    check(EGifPutImageDesc(file, corner.x(), corner.y(), width, height, false,
                           frame.palette == m_firstPalette ? nullptr : &map));

    std::vector<GifPixelType> row(width);
    for (int y = 0; y < height; ++y) {
        if (y % 16 == 0) pacer.poll();
        std::ranges::transform(std::span(frame.labels.view().bytes + y * row.size(), row.size()), row.begin(),
                               [&](std::uint8_t label) { return palette.indexOf[label]; });
        check(EGifPutLine(file, row.data(), width));
    }
}

QByteArray GifEncoder::finish() {
    m_file.reset();
    return std::move(m_bytes);
}

void GifEncoder::check(int status) const {
    if (status == GIF_OK) return;
    const char* cause = GifErrorString(m_file->Error);
    throw Error(std::string("Cannot make the GIF: ") + (cause ? cause : "there is not enough memory") + ".");
}

QByteArray encodeGif(const IndexedImage& image, Pacer& pacer) {
    if (!image.animation) {
        GifEncoder gif(image.size, GifEncoder::Kind::Still);
        gif.add(image, pacer);
        return gif.finish();
    }
    const Timing timing = heldGifTiming(image.animation->timing());
    GifEncoder gif(image.size, GifEncoder::Kind::Looping, timing.plays);
    FramePatcher patcher(image, {.alwaysBlends = true});
    for (const double delay : timing.delays) {
        FramePatch patch = patcher.next();
        patch.image.resolution = image.resolution;
        gif.add(patch.image, pacer, std::chrono::milliseconds(std::llround(delay)), patch.corner, patch.clearsAfter);
    }
    return gif.finish();
}

Timing heldGifTiming(const Timing& wanted) {
    return heldWithin(wanted, {.tick = 10, .mostTicks = 0xffff, .mostPlays = 0x10000});
}

} // namespace lloyd
