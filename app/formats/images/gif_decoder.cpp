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
        check(DGifGetImageDesc(m_gif));
        const GifImageDesc& stored = m_gif->Image;
        const QRect frame(stored.Left, stored.Top, stored.Width, stored.Height);
        if (frame.isEmpty()) throw ImageFault("it has no pixels");
        // As in a browser, the canvas grows to hold the frame, and is clear around it.
        const QSize size = QSize(m_gif->SWidth, m_gif->SHeight).expandedTo({frame.right() + 1, frame.bottom() + 1});
        ImageBuilder builder({.width = size.width(),
                              .height = size.height(),
                              .layout = {.alpha = true},
                              .resolution = pixelShape(),
                              .hasGaps = size != frame.size()},
                             reading, pacer);

        const std::array palette = readPalette();
        std::vector<GifPixelType> indices(frame.width());
        const auto readPass = [&](int top, int step) {
            for (int y = top; y < frame.height(); y += step) {
                check(DGifGetLine(m_gif, indices.data(), frame.width()));
                fillRgba(builder.addRun({.x = frame.x(), .y = frame.y() + y, .count = frame.width()}),
                         [&](std::size_t x) { return palette[indices[x]]; });
            }
        };
        if (stored.Interlace)
            for (const auto& [top, step] : {std::pair(0, 8), {4, 8}, {2, 4}, {1, 2}}) readPass(top, step);
        else
            readPass(0, 1);
        if (findFrame()) builder.loseFrames();
        return builder.finish();
    }

private:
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
        for (GifRecordType type = {}; DGifGetRecordType(m_gif, &type) == GIF_OK;) {
            if (type != EXTENSION_RECORD_TYPE) return type == IMAGE_DESC_RECORD_TYPE;
            int code = 0;
            GifByteType* block = nullptr;
            if (DGifGetExtension(m_gif, &code, &block) != GIF_OK) break;
            if (code == GRAPHICS_EXT_FUNC_CODE && block) DGifExtensionToGCB(block[0], block + 1, &m_control);
            while (block)
                if (DGifGetExtensionNext(m_gif, &block) != GIF_OK) return false;
        }
        return false;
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
        if (m_control.TransparentColor != NO_TRANSPARENT_COLOR) palette[m_control.TransparentColor] = {};
        return palette;
    }

    QIODevice& m_device;
    GifFileType* m_gif = nullptr;
    GraphicsControlBlock m_control = {DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
    bool m_cutShort = false;
};

LoadedImage decodeGif(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    return GifDecoder(device).decode(reading, pacer);
}

} // namespace

ImageFormat gifFormat() {
    return {
        .name = "GIF",
        .suffixes = {"gif"},
        .recognises = [](const QByteArray& start) { return start.startsWith("GIF87a") || start.startsWith("GIF89a"); },
        .decode = decodeGif,
        .encode = encodeStillGif,
        .couldHaveEncoded = [](const QByteArray& start) { return start.startsWith("GIF89a"); },
        .choice = "GIF",
        .subject = "A GIF",
        .longestSide = 65'535,
        .holdsTranslucency = false,
        .holdsResolution = false};
}

} // namespace lloyd
