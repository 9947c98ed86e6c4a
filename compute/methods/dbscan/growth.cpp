#include "compute/methods/dbscan/growth.h"

#include "compute/core/pieces.h"
#include "compute/methods/dbscan/scanner.h"

#include <numeric>

namespace lloyd::dbscan {
namespace {

void forCoreRows(const Scan& scan, Pacer& pacer, auto visit) {
    inPieces(scan.core.size(), 4, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row)
            if (scan.core[row]) visit(row);
    });
}

Buffer<std::uint16_t> wavesOf(const Scan& scan, const Points& points, Pacer& pacer) {
    auto marks = Buffer<WaveMark>::zeros(scan.core.size());
    std::vector<bool> seeded(scan.count());
    forCoreRows(scan, pacer, [&](std::size_t row) {
        marks[row] = seeded[scan.labels[row]] ? WaveMark::Core : WaveMark::Seed;
        seeded[scan.labels[row]] = true;
    });
    Buffer<std::uint16_t> waves;
    const auto search = scan.search ? scan.search : std::make_shared<NeighborSearch>(points, pacer);
    Scanner::with(*search, points, pacer,
                  [&](Scanner& scanner) { waves = scanner.spreadWaves(scan.rule.limit, marks); });
    return waves;
}

} // namespace

const Buffer<std::uint32_t>& growthRanks(const Scan& scan, const Points& points, Pacer& pacer) {
    if (scan.ranks) return *scan.ranks;
    const Buffer<std::uint16_t> waves = wavesOf(scan, points, pacer);

    // A counting sort puts the rows in the order of their waves.
    std::vector<std::size_t> next(ScanJob::lastWave + 2);
    forCoreRows(scan, pacer, [&](std::size_t row) { ++next[waves[row] + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    Buffer<std::uint32_t> order(next.back());
    forCoreRows(scan, pacer, [&](std::size_t row) { order[next[waves[row]]++] = static_cast<std::uint32_t>(row); });

    auto ranks = std::make_shared<Buffer<std::uint32_t>>(scan.core.size());
    std::vector<std::uint32_t> reached(scan.count());
    inPieces(order.size(), 8, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) (*ranks)[order[i]] = reached[scan.labels[order[i]]]++;
    });
    if (!scan.ranks) scan.ranks = std::move(ranks); // A job that ran within a poll may have made them too.
    return *scan.ranks;
}

} // namespace lloyd::dbscan
