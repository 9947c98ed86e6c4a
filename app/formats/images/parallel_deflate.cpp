#include "app/formats/images/parallel_deflate.h"

#include "compute/core/parallel.h"

#include <QScopeGuard>
#include <QtEndian>

#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

namespace lloyd {
namespace {

QByteArray deflate(const std::vector<std::uint8_t>& bytes, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    QByteArray room(libdeflate_deflate_compress_bound(compressor.get(), bytes.size()), Qt::Uninitialized);
    return room.first(
        libdeflate_deflate_compress(compressor.get(), bytes.data(), bytes.size(), room.data(), room.size()));
}

struct BitRange {
    qsizetype begin = 0;
    qsizetype end = 0;
};

/// Blocks have no stored length, so finding one takes a decoder. zlib's can pause at the end of each.
BitRange findLastBlock(QByteArray& deflated) {
    constexpr int unusedBits = 7;
    constexpr int inLastBlock = 64;
    constexpr int atEndOfBlock = 128;

    z_stream stream = {};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const auto release = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<Bytef*>(deflated.data());
    stream.avail_in = deflated.size();
    std::vector<Bytef> discarded(1 << 18);
    for (qsizetype begin = 0;;) {
        stream.next_out = discarded.data();
        stream.avail_out = discarded.size();
        if (inflate(&stream, Z_BLOCK) != Z_OK) throw std::runtime_error("zlib cannot read what libdeflate wrote.");
        if (!(stream.data_type & atEndOfBlock)) continue;
        const qsizetype bit = 8 * stream.total_in - (stream.data_type & unusedBits);
        if (stream.data_type & inLastBlock) return {begin, bit};
        begin = bit;
    }
}

/// Lets another piece follow, which libdeflate has no option for: unmarks the last block, then reaches a whole byte
/// with an empty stored block, which is three zero bits, padding, and a length of 0 with its complement.
void leaveOpen(QByteArray& deflated) {
    const auto [begin, end] = findLastBlock(deflated);
    deflated[begin / 8] &= ~(1 << (begin % 8));
    deflated.append(2, '\0');
    deflated[end / 8] &= (1 << (end % 8)) - 1;
    deflated.truncate((end + 3 + 7) / 8);
    deflated.append("\0\0\xff\xff", 4);
}

} // namespace

std::vector<QByteArray> deflateInParallel(std::size_t count, const PieceFunction& piece, int level, Pacer& pacer) {
    std::vector<QByteArray> results(count);
    std::vector<std::pair<uLong, z_off_t>> checksumsAndSizes(count);
    // A piece takes about as long as a pacer's slice, which is too coarse a grain for the paced `parallelFor`.
    const std::size_t wave = threadCount();
    for (std::size_t first = 0; first < count; first += wave) {
        pacer.poll();
        parallelFor(std::min(wave, count - first), 1, [&](std::size_t offset, std::size_t) {
            const std::size_t index = first + offset;
            const std::vector<std::uint8_t> bytes = piece(index);
            checksumsAndSizes[index] = {libdeflate_adler32(1, bytes.data(), bytes.size()), bytes.size()};
            results[index] = deflate(bytes, level);
            if (index + 1 < count) leaveOpen(results[index]);
        });
    }

    uLong checksum = 1;
    for (const auto& [part, size] : checksumsAndSizes) checksum = adler32_combine(checksum, part, size);
    const quint32_be trailer(checksum);
    results.front().prepend("\x78\xda"); // Deflate with a 32 KiB window.
    results.back().append(reinterpret_cast<const char*>(&trailer), sizeof trailer);
    return results;
}

} // namespace lloyd
