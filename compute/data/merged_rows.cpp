#include "compute/data/merged_rows.h"

#include "compute/core/float_bits.h"
#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <bit>

namespace lloyd {

std::size_t countMergedRows(const RowSource& source, const PointsView& narrowed) {
    constexpr std::size_t runRows = 64;
    const std::size_t allRuns = divideUp(source.rows, runRows);
    const std::size_t runs = std::min(allRuns, std::clamp<std::size_t>((1 << 15) / source.columns, 8, 512));

    // Each row's hash after narrowing and before. The slots past the last row stay (0, 0), which merges with nothing.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> hashes(runs * runRows);
    parallelFor(runs, 1, [&](std::size_t run, std::size_t) {
        const std::size_t first = run * allRuns / runs * runRows;
        const std::size_t count = std::min(runRows, source.rows - first);
        std::vector<double> cells(count * source.columns);
        source.read(first, count, cells.data());
        for (std::size_t i = 0; i < count; ++i) {
            auto& [after, before] = hashes[run * runRows + i];
            for (int j = 0; j < narrowed.columns; ++j) {
                // Adding 0 makes -0 into 0.
                after = mixBits(after + 1) ^ floatBits(narrowed.at(first + i, j) + 0.0F);
                before = mixBits(before + 1) ^ std::bit_cast<std::uint64_t>(cells[i * source.columns + j] + 0.0);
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
