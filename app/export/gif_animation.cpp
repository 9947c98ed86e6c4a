#include "app/export/gif_animation.h"

#include "compute/methods/kmeans/quantize.h"

#include <algorithm>
#include <map>

namespace lloyd {
namespace {

/// The pixels of a picture that differ from the one before, in reading order.
struct Changes {
    std::vector<QPoint> places;
    std::vector<Argb> colors;
    QRect bounds;
};

Changes changesBetween(const QImage& before, const QImage& after) {
    const auto line = [](const QImage& image, int y) { return reinterpret_cast<const Argb*>(image.constScanLine(y)); };
    Changes changes;
    for (int y = 0; y < after.height(); ++y) {
        const std::size_t first = changes.places.size();
        const Argb *now = line(after, y), *then = before.isNull() ? nullptr : line(before, y);
        for (int x = 0; x < after.width(); ++x) {
            if (then && then[x] == now[x]) continue;
            changes.places.emplace_back(x, y);
            changes.colors.push_back(now[x]);
        }
        if (changes.places.size() > first) changes.bounds |= QRect(changes.places[first], changes.places.back());
    }
    // A GIF frame needs at least one pixel, even if nothing changed.
    if (changes.places.empty()) return {{QPoint()}, {after.pixel(0, 0)}, QRect(0, 0, 1, 1)};
    return changes;
}

/// The colours that fill the most area in long runs. An error of even one level there would show as a ghost of
/// whatever had passed over it.
std::vector<Argb> flatColorsOf(const QImage& picture) {
    constexpr std::ptrdiff_t leastRun = 8;
    constexpr std::size_t most = 64;
    const std::span pixels(reinterpret_cast<const Argb*>(picture.constBits()), picture.sizeInBytes() / sizeof(Argb));
    std::map<Argb, std::ptrdiff_t> areas;
    for (auto run = pixels.begin(); run != pixels.end();) {
        const auto end = std::find_if(run, pixels.end(), [&](Argb color) { return color != *run; });
        if (end - run >= leastRun) areas[*run] += end - run;
        run = end;
    }
    std::vector<Argb> colors;
    colors.reserve(areas.size());
    for (const auto& entry : areas) colors.push_back(entry.first);
    std::ranges::stable_sort(colors, std::greater(), [&](Argb color) { return areas[color]; });
    colors.resize(std::min(colors.size(), most));
    return colors;
}

} // namespace

void GifAnimation::add(const QImage& picture, std::chrono::milliseconds delay, Backend& backend, Pacer& pacer) {
    constexpr int mostColors = 255; // The 256th entry is transparent.
    const QImage opaque = picture.convertToFormat(QImage::Format_RGB32);
    const Changes changes = changesBetween(std::exchange(m_before, opaque), opaque);
    const std::vector<Argb> flat = flatColorsOf(opaque);
    const std::unique_ptr<Points> colors = backend.loadImage(changes.colors, pacer);
    // A plot has far fewer colours than a photograph, and a small palette compresses better.
    const int k =
        std::clamp(static_cast<int>(colors->info().rows / 32), 63, mostColors - static_cast<int>(flat.size()));
    const Quantization result = quantize(*colors, {.k = k, .maxIterations = 8}, pacer);
    const Labels labels = result.assignment->pixelLabels(pacer);

    const QRect& bounds = changes.bounds;
    IndexedImage patch{bounds.size(), Labels(static_cast<std::size_t>(bounds.width()) * bounds.height(), mostColors),
                       flat};
    patch.palette.insert(patch.palette.end(), result.palette.begin(), result.palette.end());
    const LabelsView indices = patch.labels.view();
    std::fill_n(indices.bytes, patch.labels.size(), static_cast<std::uint8_t>(patch.palette.size()));
    patch.palette.push_back(0);
    for (std::size_t i = 0; i < changes.places.size(); ++i) {
        const QPoint place = changes.places[i] - bounds.topLeft();
        const auto exact = std::ranges::find(flat, changes.colors[i]);
        const int entry = static_cast<int>(exact - flat.begin()) + (exact == flat.end() ? labels[i] : 0);
        indices.set(static_cast<std::size_t>(place.y()) * bounds.width() + place.x(), entry);
    }
    m_encoder.add(patch, pacer, delay, bounds.topLeft());
}

} // namespace lloyd
