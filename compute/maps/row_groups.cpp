#include "compute/maps/row_groups.h"

#include "compute/core/parallel.h"

#include <algorithm>
#include <numeric>

namespace lloyd::maps {

RowGroups groupRows(std::span<const std::uint16_t> labels, std::size_t count, Pacer& pacer) {
    const std::size_t grain = std::max<std::size_t>(1 << 14, 32 * count), blocks = divideUp(labels.size(), grain);
    std::vector<std::uint32_t> places(blocks * count);
    const auto forPlaces = [&](const auto& visit) {
        parallelFor(labels.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
            std::uint32_t* own = &places[begin / grain * count];
            for (std::size_t row = begin; row < end; ++row) visit(row, own[labels[row]]++);
        });
    };
    forPlaces([](std::size_t, std::uint32_t) {});

    RowGroups groups{Buffer<std::uint32_t>(labels.size()), {0}};
    for (std::uint32_t group = 0, total = 0; group < count; ++group) {
        for (std::size_t block = 0; block < blocks; ++block)
            total += std::exchange(places[block * count + group], total);
        groups.starts.push_back(total);
    }
    forPlaces([&](std::size_t row, std::uint32_t place) { groups.members[place] = static_cast<std::uint32_t>(row); });
    return groups;
}

Rows meansOf(MapPasses& passes, const Rows& rows, RowGroups groups) {
    groups.starts.erase(std::ranges::unique(groups.starts).begin(), groups.starts.end());
    const auto members = passes.upload(groups.members), starts = passes.upload(groups.starts);
    const std::size_t values = groups.count() * rows.pitch;
    Rows means{passes.allocate<float>(values), groups.count(), rows.pitch};
    passes.run(AverageRows{rows.values.get(), rows.pitch, members.get(), starts.get(), means.values.get()}, values,
               100 + 20.0 * groups.starts.back() / static_cast<double>(groups.count()));
    return means;
}

Rows sampleOf(MapPasses& passes, const Rows& rows, std::size_t count, Random random) {
    RowGroups singles{Buffer<std::uint32_t>(count), std::vector<std::uint32_t>(count + 1)};
    std::iota(singles.starts.begin(), singles.starts.end(), 0);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t begin = i * rows.count / count, stretch = (i + 1) * rows.count / count - begin;
        singles.members[i] = static_cast<std::uint32_t>(begin + random.bits(i) % stretch);
    }
    return meansOf(passes, rows, std::move(singles));
}

} // namespace lloyd::maps
