#include "app/formats/images/image_builder.h"
#include "app/formats/images/image_format.h"
#include "app/formats/images/row_samples.h"
#include "app/formats/images/tiff_samples.h"

#include <QScopeGuard>

namespace lloyd {
namespace {

ImageHeader readHeader(const TiffFile& file, SampleLayout layout) {
    std::uint32_t profileBytes = 0;
    const char* profile = nullptr;
    TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &profileBytes, &profile);
    return {.width = file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
            .height = file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH),
            .layout = layout,
            .colors = {.profile = QByteArray(profile, profileBytes)},
            .exif = file.exif()};
}

/// The rows in a tile or a strip.
std::int64_t blockHeight(const TiffFile& file, const ImageHeader& header) {
    const auto rows = file.field<std::uint32_t>(TIFFIsTiled(file.get()) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    return std::clamp<std::int64_t>(rows, 1, header.height);
}

/// Reads row by row, so that a file of one huge strip needs no buffer for it.
void readRows(const TiffFile& file, const TiffSamples& samples, const ImageHeader& header, ImageBuilder& builder) {
    Buffer<std::uint8_t> row(TIFFScanlineSize64(file.get()));
    for (int y = 0; y < header.height; ++y) {
        file.check(row.size() > 0 && TIFFReadScanline(file.get(), row.data(), y, 0) > 0);
        samples.convert(std::array{std::as_const(row).data()}, builder.addRow(y), builder.stretch());
    }
}

/// Reads tile by tile, or strip by strip where each channel has strips of its own.
void readBlocks(const TiffFile& file, const TiffSamples& samples, const ImageHeader& header, ImageBuilder& builder) {
    TIFF* const tiff = file.get();
    const bool tiled = TIFFIsTiled(tiff);
    const std::int64_t width = tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : header.width;
    const std::int64_t height = blockHeight(file, header);
    const tmsize_t rowBytes = tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff);
    const tmsize_t blockBytes = tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
    file.check(width > 0 && rowBytes > 0 && blockBytes / height >= rowBytes);
    std::vector<Buffer<std::uint8_t>> planes(samples.planeCount());
    for (Buffer<std::uint8_t>& plane : planes) plane = Buffer<std::uint8_t>(blockBytes);
    std::vector<const std::uint8_t*> rows(planes.size());

    const auto readBlock = [&](int left, int top) {
        const int columns = static_cast<int>(std::min(width, header.width - left));
        const int rowCount = static_cast<int>(std::min(height, header.height - top));
        for (std::size_t p = 0; p < planes.size(); ++p) {
            const tmsize_t got =
                tiled ? TIFFReadTile(tiff, planes[p].data(), left, top, 0, p)
                      : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, p), planes[p].data(), blockBytes);
            file.check(got >= rowCount * rowBytes);
        }
        for (int y = 0; y < rowCount; ++y) {
            for (std::size_t p = 0; p < planes.size(); ++p) rows[p] = &planes[p][y * rowBytes];
            samples.convert(rows, builder.addRun({.x = left, .y = top + y, .count = columns}), builder.stretch());
        }
    };
    for (std::int64_t top = 0; top < header.height; top += height)
        for (std::int64_t left = 0; left < header.width; left += width) readBlock(left, top);
}

LoadedImage decodeSamples(const TiffFile& file, int photometric, const ImageReading& reading, Pacer& pacer) {
    const TiffSamples samples(file, photometric);
    ImageHeader header = readHeader(file, samples.layout());
    header.ownType = samples.type();
    const bool inBlocks = TIFFIsTiled(file.get()) || samples.planeCount() > 1;
    header.workingBytes = inBlocks ? file.blockBytes() * static_cast<double>(samples.planeCount())
                                   : static_cast<double>(TIFFScanlineSize64(file.get()));
    ImageBuilder builder(header, reading, pacer);
    samples.reportLosses(builder);
    if (inBlocks)
        readBlocks(file, samples, header, builder);
    else
        readRows(file, samples, header, builder);
    LoadedImage result = builder.finish();
    if (file.hasBadLines()) result.notes += "The fax has damaged lines, whose pixels were guessed.";
    return result;
}

/// Has libtiff convert YCbCr and other rare models to RGB. That conversion would damage faint alpha, CMYK and Lab.
LoadedImage decodeThroughRgb(const TiffFile& file, const ImageReading& reading, Pacer& pacer) {
    TIFFRGBAImage reader = {};
    char message[1024] = {};
    if (!TIFFRGBAImageBegin(&reader, file.get(), 1, message)) throw ImageFault::unsupported("TIFF", message);
    const auto release = qScopeGuard([&] { TIFFRGBAImageEnd(&reader); });
    reader.req_orientation = reader.orientation;

    ImageHeader header = readHeader(file, {.alpha = true});
    header.workingBytes = 4 * file.blockBytes(); // An estimate for one block of RGBA pixels.
    ImageBuilder builder(header, reading, pacer);
    if (reader.bitspersample > 8 || file.field(TIFFTAG_COMPRESSION) == COMPRESSION_SGILOG) builder.lose(Loss::Bits);
    if (reader.samplesperpixel > 3) builder.lose(Loss::Channels);
    const std::int64_t height = blockHeight(file, header);
    Buffer<std::uint32_t> band(header.width * height);
    for (int top = 0; top < header.height; top += height) {
        const int rows = static_cast<int>(std::min(height, header.height - top));
        reader.row_offset = top;
        file.check(TIFFRGBAImageGet(&reader, band.data(), header.width, rows));
        for (int y = 0; y < rows; ++y)
            fillRgba(builder.addRow(top + y), [&](std::size_t x) {
                const std::uint32_t abgr = band[y * header.width + x];
                return Rgba{static_cast<std::uint8_t>(TIFFGetR(abgr)), static_cast<std::uint8_t>(TIFFGetG(abgr)),
                            static_cast<std::uint8_t>(TIFFGetB(abgr)), 255};
            });
    }
    return builder.finish();
}

/// The photometric interpretation of the samples as libtiff will deliver them.
int choosePhotometric(const TiffFile& file) {
    std::uint16_t photometric = 0;
    if (!TIFFGetField(file.get(), TIFFTAG_PHOTOMETRIC, &photometric)) {
        if (file.field(TIFFTAG_SAMPLESPERPIXEL) >= 3) return PHOTOMETRIC_RGB;
        return file.field(TIFFTAG_BITSPERSAMPLE) == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK;
    }
    const bool jpegConverts = photometric == PHOTOMETRIC_YCBCR && file.field(TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
                              file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG;
    if (!jpegConverts) return photometric;
    file.check(TIFFSetField(file.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB));
    return PHOTOMETRIC_RGB;
}

LoadedImage decodeTiff(QIODevice& device, const ImageReading& reading, Pacer& pacer) {
    TiffFile file(device);
    if (reading.skipsPreview) file.skipPreview();
    const int photometric = choosePhotometric(file);
    LoadedImage result = TiffSamples::handles(photometric) ? decodeSamples(file, photometric, reading, pacer)
                                                           : decodeThroughRgb(file, reading, pacer);
    if (result.image.isNull()) return result;
    file.checkChecksums(pacer);
    const bool preview = file.isAtPreview();
    if (preview || !TIFFLastDirectory(file.get())) {
        result.losses |= Loss::Pages;
        result.notes += preview ? "The file begins with a preview, as camera raw files do. Only that preview was read."
                                : "The file holds several images. Only the first was read.";
    }
    return result;
}

} // namespace

ImageFormat tiffFormat() {
    const auto recognises = [](const QByteArray& start) {
        // Either byte order is followed by 42 for TIFF, or by 43 for BigTIFF.
        return QByteArrayList{"49492a00", "4d4d002a", "49492b00", "4d4d002b"}.contains(start.left(4).toHex());
    };
    return {"TIFF", {"tif", "tiff"}, recognises, decodeTiff};
}

} // namespace lloyd
