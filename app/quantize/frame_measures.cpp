#include "app/quantize/frame_measures.h"

#include "compute/image/color_point.h"
#include "compute/image/colors.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

/// Calls `visit(frame, y, repeats)` once for each stretch of frames in which a row of `frames` stays the same.
void forEachDistinctRow(const Animation& frames, Pacer& pacer, const auto& visit) {
    for (std::size_t frame = 0; frame < frames.frameCount(); ++frame) {
        pacer.poll();
        for (int y = 0; y < frames.size().height(); ++y) {
            if (!frames.changes(frame, y)) continue;
            std::size_t end = frame + 1;
            while (end < frames.frameCount() && !frames.changes(end, y)) ++end;
            visit(frame, y, static_cast<double>(end - frame));
        }
    }
}

} // namespace

double psnrOfFrames(const Animation& colors, const Animation& labels, std::span<const Argb> palette, Pacer& pacer) {
    const Labels row(colors.size().width(), static_cast<int>(palette.size()));
    Pacer unwatched;
    double samples = 0, error = 0;
    // A row's labels change only where its colours do.
    forEachDistinctRow(colors, pacer, [&](std::size_t frame, int y, double repeats) {
        const Pixels pixels = colors.colors(frame, y);
        std::copy_n(labels.labels(frame, y).bytes, row.byteCount(), row.view().bytes);
        const auto alphas = std::ranges::count_if(pixels, [](Argb pixel) { return alphaOf(pixel) != 255; });
        const double weight = repeats * static_cast<double>(3 * std::ssize(pixels) + alphas);
        samples += weight;
        error += weight * std::pow(10, -psnr(pixels, row, palette, unwatched) / 10);
    });
    return error == 0 ? INFINITY : 10 * std::log10(samples / error);
}

std::vector<double> pixelCountsOfFrames(const Animation& labels, std::size_t entries, Pacer& pacer) {
    std::vector<double> counts(entries);
    forEachDistinctRow(labels, pacer, [&](std::size_t frame, int y, double repeats) {
        const LabelsView row = labels.labels(frame, y);
        for (int x = 0; x < labels.size().width(); ++x) counts[row[x]] += repeats;
    });
    return counts;
}

} // namespace lloyd
