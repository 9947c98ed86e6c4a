#include "app/formats/images/animation_builder.h"
#include "app/formats/images/gif_writer.h"
#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/row_samples.h"

#include <QRect>

#include <gif_lib.h>

namespace lloyd {
namespace {

class GifDecoder {
public:
    explicit GifDecoder(QIODevice& device) : m_device(device) {
        int code = 0;
        m_gif = DGifOpen(this, read, &code);
        if (!m_gif) throw fault(code);
    }
    ~GifDecoder() { DGifCloseFile(m_gif, nullptr); }
    Q_DISABLE_COPY_MOVE(GifDecoder)

    LoadedImage decode(const ImageReading& reading, Pacer& pacer) {
        if (!findFrame()) throw m_gif->Error ? fault(m_gif->Error) : ImageFault("it has no pixels");
        const QRect frame = readFrameArea();
        if (frame.isEmpty()) throw ImageFault("it has no pixels");
        ImageBuilder builder(headerOf(canvasAround(frame), frame), reading, pacer);
        readPixels(frame, builder);
        if (findFrame()) builder.loseFrames();
        return builder.finish();
    }

    /// What must be known of an animation before its first frame is decoded.
    struct Survey {
        QSize size = {};
        std::size_t frames = 0;
        std::uint32_t plays = 1;
    };

    /// Skips through the whole file.
    Survey survey(Pacer& pacer) {
        Survey found;
        for (; findFrame(); pacer.poll()) {
            const QRect frame = readFrameArea();
            if (found.frames++ == 0) found.size = canvasAround(frame);
            skipPixels();
        }
        // Many files lack the last byte, which marks the end. That is no fault unless more was announced.
        if (m_cutShort && (m_control || m_inExtension)) throw ImageFault::cutShort("GIF");
        found.plays = m_plays;
        return found;
    }

    void addNextFrame(AnimationBuilder& animation) {
        using enum FrameControl::Disposal;
        if (!findFrame()) throw fault(m_gif->Error);
        const QRect frame = readFrameArea();
        const GraphicsControlBlock stored = m_control.value_or(noControl);
        // Some early encoders wrote 4 for "restore", and browsers follow them.
        const auto disposal = std::array{Keep, Keep, Clear, Restore, Restore, Keep, Keep, Keep}.at(stored.DisposalMode);
        const FrameControl control{frame.topLeft(), 10.0 * stored.DelayTime, true, disposal};
        if (frame.isEmpty()) {
            skipPixels();
            return animation.add(control, {});
        }
        animation.add(control, [&](const ImageReading& reading, Pacer& pacer) {
            const QRect whole(QPoint(), frame.size());
            ImageBuilder builder(headerOf(whole.size(), whole), reading, pacer);
            readPixels(whole, builder);
            return builder.finish();
        });
    }

private:
    static constexpr GraphicsControlBlock noControl = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    QRect readFrameArea() {
        check(DGifGetImageHeader(m_gif));
        return {m_gif->Image.Left, m_gif->Image.Top, m_gif->Image.Width, m_gif->Image.Height};
    }

    /// As in a browser, the canvas grows to hold the first frame, and is clear around it.
    QSize canvasAround(QRect frame) const {
        return QSize(m_gif->SWidth, m_gif->SHeight).expandedTo({frame.right() + 1, frame.bottom() + 1});
    }

    ImageHeader headerOf(QSize canvas, QRect frame) const {
        return {.width = canvas.width(),
                .height = canvas.height(),
                .layout = {.alpha = true},
                .resolution = pixelShape(),
                .hasGaps = canvas != frame.size()};
    }

    void skipPixels() {
        GifByteType* block = nullptr;
        do check(DGifGetCodeNext(m_gif, &block));
        while (block);
    }

    void readPixels(QRect frame, ImageBuilder& builder) {
        const std::array palette = readPalette();
        std::vector<GifPixelType> indices(frame.width());
        const auto readPass = [&](int top, int step) {
            for (int y = top; y < frame.height(); y += step) {
                check(DGifGetLine(m_gif, indices.data(), frame.width()));
                fillRgba(builder.addRun({.x = frame.x(), .y = frame.y() + y, .count = frame.width()}),
                         [&](std::size_t x) { return palette[indices[x]]; });
            }
        };
        if (m_gif->Image.Interlace)
            for (const auto& [top, step] : {std::pair(0, 8), {4, 8}, {2, 4}, {1, 2}}) readPass(top, step);
        else
            readPass(0, 1);
    }

    static int read(GifFileType* gif, GifByteType* bytes, int count) {
        auto& self = *static_cast<GifDecoder*>(gif->UserData);
        const qint64 got = self.m_device.read(reinterpret_cast<char*>(bytes), count);
        self.m_cutShort |= got != count;
        return static_cast<int>(got);
    }

    ImageFault fault(int code) const {
        return m_cutShort ? ImageFault::cutShort("GIF") : ImageFault::damaged("GIF", GifErrorString(code));
    }

    void check(int status) const {
        if (status != GIF_OK) throw fault(m_gif->Error);
    }

    /// Reads up to the next frame. Returns false at the end of the file, or at a fault, whose code giflib keeps.
    bool findFrame() {
        m_control.reset();
        for (GifRecordType type = {}; type != TERMINATE_RECORD_TYPE;) {
            if (DGifGetRecordType(m_gif, &type) != GIF_OK) {
                if (m_gif->Error != D_GIF_ERR_WRONG_RECORD) break;
                continue; // Some encoders leave stray bytes between the blocks.
            }
            if (type == IMAGE_DESC_RECORD_TYPE) return true;
            m_inExtension = type == EXTENSION_RECORD_TYPE && !readExtension();
            if (m_inExtension) break;
        }
        return false;
    }

    bool readExtension() {
        int code = 0;
        GifByteType* block = nullptr;
        if (DGifGetExtension(m_gif, &code, &block) != GIF_OK) return false;
        if (code == GRAPHICS_EXT_FUNC_CODE && block)
            DGifExtensionToGCB(block[0], block + 1, &m_control.emplace(m_control.value_or(noControl)));
        const QByteArray name = block ? QByteArray(reinterpret_cast<const char*>(block + 1), block[0]) : QByteArray();
        const bool loops = code == APPLICATION_EXT_FUNC_CODE && (name == "NETSCAPE2.0" || name == "ANIMEXTS1.0");
        while (block) {
            if (DGifGetExtensionNext(m_gif, &block) != GIF_OK) return false;
            if (!loops || !block || block[0] < 3 || block[1] != 1) continue;
            // A GIF counts the repeats after the first play.
            const std::uint32_t repeats = block[2] | block[3] << 8;
            m_plays = repeats == 0 ? 0 : repeats + 1;
        }
        return true;
    }

    /// A byte other than 0 gives a pixel's width over its height.
    std::optional<Resolution> pixelShape() const {
        return m_gif->AspectByte == 0 ? std::nullopt : Resolution::of(64, m_gif->AspectByte + 15, 0);
    }

    std::array<Rgba, 256> readPalette() const {
        const ColorMapObject* map = m_gif->Image.ColorMap ? m_gif->Image.ColorMap : m_gif->SColorMap;
        if (!map) throw ImageFault::damaged("GIF", "it has no palette");
        std::array<Rgba, 256> palette;
        palette.fill(opaqueBlack);
        for (int i = 0; i < map->ColorCount; ++i)
            palette[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
        if (m_control && m_control->TransparentColor != NO_TRANSPARENT_COLOR) palette[m_control->TransparentColor] = {};
        return palette;
    }

    QIODevice& m_device;
    GifFileType* m_gif = nullptr;
    std::optional<GraphicsControlBlock> m_control; ///< That of the next frame.
    std::uint32_t m_plays = 1;
    bool m_cutShort = false, m_inExtension = false;
};

LoadedImage decodeGif(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return GifDecoder(device).decode(reading, pacer);
}

std::optional<LoadedImage> decodeAnimatedGif(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    const auto [size, frames, plays] = GifDecoder(device).survey(pacer);
    if (frames < 2) return std::nullopt;
    AnimationBuilder animation(size, frames, plays, reading, pacer);
    device.seek(0);
    GifDecoder decoder(device);
    for (std::size_t frame = 0; frame < frames; ++frame) decoder.addNextFrame(animation);
    return animation.finish();
}

} // namespace

ImageFormat gifFormat() {
    return {
        .name = "GIF",
        .suffixes = {"gif"},
        .recognises = [](const QByteArray& start) { return start.startsWith("GIF87a") || start.startsWith("GIF89a"); },
        .decode = decodeGif,
        .encode = encodeGif,
        .couldHaveEncoded = [](const QByteArray& start) { return start.startsWith("GIF89a"); },
        .choice = "GIF",
        .subject = "A GIF",
        .longestSide = 65'535,
        .holdsTranslucency = false,
        .holdsResolution = false,
        .decodeAnimation = decodeAnimatedGif,
        .heldTiming = heldGifTiming};
}

} // namespace lloyd
