#include "app/formats/images/png_writer.h"

#include "app/formats/images/frame_patcher.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/parallel_deflate.h"
#include "app/formats/images/png_chunk.h"

#include <QRgb>

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

constexpr std::size_t bytesPerPiece = 512 * 1024;

/// Level 10 searches for the shortest encoding. It saves 4 to 8% over level 7 and takes six times as long.
int compressionLevel(std::size_t bytes) {
    return bytes <= 4 * bytesPerPiece ? 10 : 7;
}

int bitDepth(std::size_t paletteSize) {
    int depth = 1;
    while (paletteSize > (1U << depth)) depth *= 2;
    return depth;
}

template <int depth>
void packRow(const std::uint8_t* labels, std::size_t width, std::uint8_t* packed) {
    constexpr std::size_t perByte = 8 / depth;
    const auto pack = [&](std::size_t byte, std::size_t count) {
        unsigned bits = 0;
        for (std::size_t i = 0; i < count; ++i) bits |= labels[byte * perByte + i] << (8 - depth * (i + 1));
        packed[byte] = bits;
    };
    for (std::size_t byte = 0; byte < width / perByte; ++byte) pack(byte, perByte);
    if (width % perByte != 0) pack(width / perByte, width % perByte);
}

/// Every row has filter type 0, none: differences of indices compress worse than the indices, even in a sorted palette.
std::vector<QByteArray> compressRows(QSize size, const Labels& labels, int depth, Pacer& pacer,
                                     std::size_t frames = 1) {
    const std::size_t width = size.width();
    const std::size_t height = size.height();
    const std::size_t rowBytes = 1 + divideUp(width * depth, std::size_t{8});
    const std::size_t rowsPerPiece = divideUp(bytesPerPiece, rowBytes);
    const auto pack = depth == 1 ? packRow<1> : depth == 2 ? packRow<2> : depth == 4 ? packRow<4> : packRow<8>;
    const auto piece = [&](std::size_t index) {
        const std::size_t top = index * rowsPerPiece;
        const std::size_t rows = std::min(rowsPerPiece, height - top);
        std::vector<std::uint8_t> bytes(rows * rowBytes);
        for (std::size_t y = 0; y < rows; ++y)
            pack(labels.view().bytes + (top + y) * width, width, &bytes[y * rowBytes + 1]);
        return bytes;
    };
    return deflateInParallel(divideUp(height, rowsPerPiece), piece, compressionLevel(frames * height * rowBytes),
                             pacer);
}

void appendPalette(QByteArray& png, std::span<const Argb> palette) {
    QByteArray colors;
    QByteArray alphas;
    for (const Argb color : palette) {
        colors += bigEndian(color).last(3);
        alphas += static_cast<char>(qAlpha(color));
    }
    while (alphas.endsWith('\xff')) alphas.chop(1);
    appendChunk(png, "PLTE", colors);
    if (!alphas.isEmpty()) appendChunk(png, "tRNS", alphas);
}

void appendProfile(QByteArray& png, const QByteArray& profile, Pacer& pacer) {
    const auto whole = [&](std::size_t) { return std::vector<std::uint8_t>(profile.begin(), profile.end()); };
    QByteArray data("ICC profile\0\0", 13); // The name, its end, and the compression method.
    for (const QByteArray& piece : deflateInParallel(1, whole, compressionLevel(profile.size()), pacer)) data += piece;
    appendChunk(png, "iCCP", data);
}

void appendResolution(QByteArray& png, const Resolution& resolution) {
    // Numbers that give only a pixel's shape are scaled up, so that they survive rounding.
    const double scale = resolution.perMetre ? 1 : std::ceil(10'000 / std::max(resolution.x, resolution.y));
    const auto whole = [&](double density) { return bigEndian(std::max(1L, std::lround(density * scale))); };
    appendChunk(png, "pHYs", whole(resolution.x) + whole(resolution.y) + static_cast<char>(resolution.perMetre));
}

/// Returns a delay as a fraction of a second in two 16-bit numbers. It is exact for a delay from any format, up to 65
/// s.
QByteArray delayFraction(double milliseconds) {
    const double seconds = milliseconds / 1000;
    const int finest = static_cast<int>(0xffff / std::max(seconds, 1.0));
    int perSecond = 1;
    while (perSecond < finest && std::abs(std::remainder(seconds * perSecond, 1)) > 1e-7) ++perSecond;
    return bigEndian(std::lround(seconds * perSecond) << 16 | perSecond);
}

/// The first frame is also the image that a program without animation shows.
void appendFrames(QByteArray& png, const Timing& timing, FramePatcher& patcher, int depth, Pacer& pacer) {
    constexpr char keepsCanvas = 0;
    const std::size_t count = timing.delays.size();
    appendChunk(png, "acTL", bigEndian(count) + bigEndian(timing.plays));
    std::uint32_t sequence = 0;
    for (std::size_t frame = 0; frame < count; ++frame) {
        const FramePatch patch = patcher.next();
        const QSize size = patch.image.size;
        appendChunk(png, "fcTL",
                    bigEndian(sequence++) + bigEndian(size.width()) + bigEndian(size.height()) +
                        bigEndian(patch.corner.x()) + bigEndian(patch.corner.y()) +
                        delayFraction(timing.delays[frame]) + keepsCanvas + static_cast<char>(patch.blends));
        for (const QByteArray& piece : compressRows(size, patch.image.labels, depth, pacer, count))
            appendChunk(png, frame == 0 ? "IDAT" : "fdAT", frame == 0 ? piece : bigEndian(sequence++) + piece);
    }
}

} // namespace

QByteArray encodeIndexedPng(const IndexedImage& image, Pacer& pacer) {
    const QSize size = image.size;
    const Labels& labels = image.labels;
    const std::vector<Argb>& palette = image.palette;
    pngFormat().checkColorCount(palette.size());
    pngFormat().checkSize(palette.empty() ? QSize() : size);
    const std::size_t pixels = static_cast<std::size_t>(size.width()) * size.height();
    if (labels.size() != pixels || labels.view().wide)
        throw std::invalid_argument("An indexed PNG needs a one-byte label for each pixel.");

    constexpr char indexedColor = 3;
    std::optional<FramePatcher> patcher;
    if (image.animation) patcher.emplace(image, FramePatcher::Rules());
    const std::vector<Argb>& written = patcher ? patcher->palette() : palette;
    const int depth = bitDepth(written.size());
    QByteArray png = "\x89PNG\r\n\x1a\n";
    appendChunk(png, "IHDR",
                bigEndian(size.width()) + bigEndian(size.height()) + static_cast<char>(depth) + indexedColor +
                    QByteArray(3, '\0'));
    if (image.gamut.isWide()) appendProfile(png, image.gamut.profile(), pacer);
    appendPalette(png, written);
    if (image.resolution) appendResolution(png, *image.resolution);
    if (patcher)
        appendFrames(png, image.animation->timing(), *patcher, depth, pacer);
    else
        for (QByteArray& piece : compressRows(size, labels, depth, pacer))
            appendChunk(png, "IDAT", std::exchange(piece, {}));
    appendChunk(png, "IEND", {});
    return png;
}

} // namespace lloyd
