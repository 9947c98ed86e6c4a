#include "compute/data/merged_rows.h"

#include "compute/core/float_bits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

std::vector<std::size_t> coarseRows(const PointsInfo& info, const PointsView& narrowed,
                                    std::span<const ColumnSample> samples) {
    const std::size_t most = std::clamp<std::size_t>((1 << 21) / info.columns, 512, 32'768);
    std::vector<std::size_t> rows;
    for (std::size_t j = 0; j < info.columns && rows.size() < most; ++j) {
        const double limit = 256 * samples[j].small;
        if (reachOf(info, j) <= limit) continue;
        const double scaledLimit = std::ldexp(limit, info.units.exponent);
        for (std::size_t row = 0; row < info.rows && rows.size() < most; ++row)
            if (std::abs(narrowed.at(row, static_cast<int>(j))) > scaledLimit) rows.push_back(row);
    }
    return rows;
}

} // namespace

std::size_t countMergedRows(const RowSource& source, const PointsInfo& info, const PointsView& narrowed,
                            std::span<const ColumnSample> samples, Pacer& pacer) {
    // Each row is hashed after and before narrowing. A row that is listed twice agrees in both, so it is not counted.
    const std::vector<std::size_t> rows = coarseRows(info, narrowed, samples);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> hashes(rows.size());
    parallelFor(rows.size(), divideUp(std::size_t{4096}, info.columns), pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<double> cells(source.columns);
        for (std::size_t i = begin; i < end; ++i) {
            source.read(rows[i], 1, cells.data());
            auto& [after, before] = hashes[i];
            for (int j = 0; j < narrowed.columns; ++j) {
                // Adding 0 makes -0 into 0.
                after = mixBits(after + 1) ^ floatBits(narrowed.at(rows[i], j) + 0.0F);
                before = mixBits(before + 1) ^ std::bit_cast<std::uint64_t>(cells[j] + 0.0);
            }
        }
    });
    std::ranges::sort(hashes);
    std::size_t merged = 0;
    for (std::size_t i = 1; i < hashes.size(); ++i)
        merged += hashes[i].first == hashes[i - 1].first && hashes[i].second != hashes[i - 1].second;
    return merged;
}

} // namespace lloyd
