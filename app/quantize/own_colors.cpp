#include "app/quantize/own_colors.h"

#include "compute/image/colors.h"
#include "compute/methods/kmeans/backends.h"

#include <numeric>

namespace lloyd {

void snapToOwnColors(const Points& colors, std::span<Argb> palette, int locked, Pacer& pacer) {
    constexpr std::size_t sliceLength = 1 << 17;
    const PointsInfo& info = colors.info();
    const std::vector<float> entries = pointsOf(palette, info);
    const auto assignment = makeAssignment(colors, static_cast<int>(palette.size()));
    assignment->relabel(entries, pacer);
    const Labels labels = assignment->rowLabels(pacer);

    std::vector<float> least(palette.size(), INFINITY);
    for (std::size_t first = 0; first < info.rows; first += sliceLength) {
        pacer.poll();
        std::vector<std::size_t> rows(std::min(sliceLength, info.rows - first));
        std::iota(rows.begin(), rows.end(), first);
        const std::vector<float> points = colors.rows(rows);
        for (const std::size_t row : rows) {
            const int entry = labels[row];
            const auto point = std::span(points).subspan((row - first) * info.columns, info.columns);
            float distance = 0;
            for (std::size_t j = 0; j < info.columns; ++j) {
                const float gap = point[j] - entries[entry * info.columns + j];
                distance += gap * gap;
            }
            if (entry < locked || distance >= least[entry]) continue;
            least[entry] = distance;
            palette[entry] = colorsOf(point, info).front();
        }
    }
}

} // namespace lloyd
