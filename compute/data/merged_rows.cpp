#include "compute/data/merged_rows.h"

#include "compute/core/float_bits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <bit>

namespace lloyd {
namespace {

std::vector<std::size_t> coarseRows(IntakePasses& passes, const PointsInfo& info, std::span<const ColumnSample> samples,
                                    Pacer& pacer) {
    const std::size_t most = std::clamp<std::size_t>((1 << 21) / info.columns, 512, 32'768);
    std::vector<std::size_t> rows;
    for (std::size_t j = 0; j < info.columns && rows.size() < most; ++j) {
        const double limit = 256 * samples[j].small;
        if (reachOf(info, j) <= limit) continue;
        std::ranges::copy(passes.rowsBeyond(j, std::ldexp(limit, info.units.exponent), most - rows.size(), pacer),
                          std::back_inserter(rows));
    }
    return rows;
}

} // namespace

std::size_t countMergedRows(IntakePasses& passes, const PointsInfo& info, std::span<const ColumnSample> samples,
                            Pacer& pacer) {
    // Each row is hashed after and before narrowing. A row that is listed twice agrees in both, so it is not counted.
    const std::vector<std::size_t> rows = coarseRows(passes, info, samples, pacer);
    std::vector<std::pair<std::uint64_t, std::uint64_t>> hashes(rows.size());
    const std::size_t columns = info.columns, batch = divideUp(std::size_t{1} << 18, columns);
    for (std::size_t first = 0; first < rows.size(); first += batch) {
        const std::span some = std::span(rows).subspan(first, std::min(batch, rows.size() - first));
        const Buffer<double> given = passes.givenRows(some, pacer);
        const std::vector<float> narrowed = passes.narrowedRows(some);
        parallelFor(some.size(), divideUp(std::size_t{4096}, columns), [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                auto& [after, before] = hashes[first + i];
                for (std::size_t cell = i * columns; cell < (i + 1) * columns; ++cell) {
                    // Adding 0 makes -0 into 0.
                    after = mixBits(after + 1) ^ floatBits(narrowed[cell] + 0.0F);
                    before = mixBits(before + 1) ^ std::bit_cast<std::uint64_t>(given[cell] + 0.0);
                }
            }
        });
    }
    std::ranges::sort(hashes);
    std::size_t merged = 0;
    for (std::size_t i = 1; i < hashes.size(); ++i)
        merged += hashes[i].first == hashes[i - 1].first && hashes[i].second != hashes[i - 1].second;
    return merged;
}

} // namespace lloyd
