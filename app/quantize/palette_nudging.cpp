#include "app/quantize/palette_nudging.h"

#include "app/quantize/quick_ciede2000.h"
#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <algorithm>
#include <array>

// A centroid update ignores that CIEDE2000 weighs chroma, hue and lightness differently, and that a pixel's error jumps
// when it changes entry. This local search measures each trial step, so it accounts for both and for rounding.

namespace lloyd {
namespace {

constexpr int mostSweeps = 10;
constexpr std::size_t grain = 512;

/// Both are CIELAB distances. The least step is about one 8-bit level, and rounding may add about two levels to it.
constexpr double leastStep = 0.4, roundingReach = 1;

std::vector<LabColor> labsOf(std::span<const double> rows) {
    std::vector<LabColor> labs;
    for (std::size_t i = 0; i < rows.size(); i += 3) labs.push_back({rows[i], rows[i + 1], rows[i + 2]});
    return labs;
}

LabColor rounded(const LabColor& lab) {
    constexpr double scale = 1 << exponentOf(ColorSpace::Lab);
    std::array<float, 3> exact{};
    std::ranges::transform(lab, exact.begin(), [](double value) { return static_cast<float>(value * scale); });
    const ColorPoint point = pointOf(colorAt(exact.data(), 3, ColorSpace::Lab), ColorSpace::Lab);
    return {point.at[0] / scale, point.at[1] / scale, point.at[2] / scale};
}

double squaredDistance(const LabColor& from, const LabColor& to) {
    const double lightness = from[0] - to[0], a = from[1] - to[1], b = from[2] - to[2];
    return lightness * lightness + a * a + b * b;
}

/// A palette entry and its distances from one pixel.
struct Choice {
    std::size_t entry = 0;
    double distance = INFINITY; ///< In CIELAB.
    double error = 0;           ///< CIEDE2000.
};

/// A pixel, with its nearest entry and the next.
struct Pixel {
    LabColor color;
    Choice first, second;

    void choose(std::span<const LabColor> entries) {
        first = second = {};
        for (std::size_t entry = 0; entry < entries.size(); ++entry) {
            const Choice choice{entry, squaredDistance(color, entries[entry])};
            if (choice.distance < second.distance)
                second = choice.distance < first.distance ? std::exchange(first, choice) : choice;
        }
        for (Choice* choice : {&first, &second})
            *choice = {choice->entry, std::sqrt(choice->distance), quickCiede2000(color, entries[choice->entry])};
    }

    bool isTouchedBy(std::size_t entry, const LabColor& place) const {
        return first.entry == entry || second.entry == entry ||
               squaredDistance(color, place) < second.distance * second.distance;
    }

    /// Returns the pixel's error if `entry` moved to `place` and all other entries stayed.
    double errorWith(std::size_t entry, const LabColor& place) const {
        const Choice& other = first.entry == entry ? second : first;
        return squaredDistance(color, place) < other.distance * other.distance ? quickCiede2000(color, place)
                                                                               : other.error;
    }
};

/// Finds the two nearest entries again for each pixel for which `isStale` holds.
void assign(std::span<Pixel> pixels, std::span<const LabColor> entries, Pacer& pacer, auto isStale) {
    parallelFor(pixels.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        for (Pixel& pixel : pixels.subspan(begin, end - begin))
            if (isStale(pixel)) pixel.choose(entries);
    });
}

/// Returns each entry's first step length: half the mean distance from its pixels.
std::vector<double> firstSteps(std::span<const Pixel> pixels, std::size_t entries) {
    std::vector<double> steps(entries), counts(entries, 1);
    for (const Pixel& pixel : pixels) {
        steps[pixel.first.entry] += pixel.first.distance;
        ++counts[pixel.first.entry];
    }
    for (std::size_t entry = 0; entry < entries; ++entry)
        steps[entry] = std::max(leastStep, steps[entry] / counts[entry] / 2);
    return steps;
}

/// Returns the change in total error if the entry moved to each of `places`, all within `reach` of `here`.
std::vector<double> changesAt(std::span<const LabColor> places, std::span<const Pixel> pixels, std::size_t entry,
                              const LabColor& here, double reach, Pacer& pacer) {
    const std::size_t pieces = divideUp(pixels.size(), grain);
    std::vector<double> parts(pieces * places.size()), changes(places.size());
    parallelFor(pixels.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
        std::vector<double> part(places.size());
        for (const Pixel& pixel : pixels.subspan(begin, end - begin)) {
            const double within = pixel.first.distance + reach;
            if (squaredDistance(pixel.color, here) >= within * within) continue;
            for (std::size_t i = 0; i < places.size(); ++i)
                if (places[i] != here) part[i] += pixel.errorWith(entry, places[i]) - pixel.first.error;
        }
        std::ranges::copy(part, &parts[begin / grain * places.size()]);
    });
    for (std::size_t i = 0; i < parts.size(); ++i) changes[i % places.size()] += parts[i];
    return changes;
}

/// Returns the best place for an entry while the others stay: `here`, a step either way along an axis, or a combination
/// of those steps.
LabColor bestPlace(std::span<const Pixel> pixels, std::size_t entry, const LabColor& here, double step, Pacer& pacer) {
    std::vector<LabColor> places;
    for (std::size_t axis = 0; axis < here.size(); ++axis) {
        for (const double way : {-step, step}) {
            LabColor place = here;
            place[axis] += way;
            places.push_back(rounded(place));
        }
    }
    const double reach = 2 * step + roundingReach;
    std::vector<double> changes = changesAt(places, pixels, entry, here, reach, pacer);

    LabColor together = here; // This moves to the minimum of a parabola fitted along each axis.
    for (std::size_t axis = 0; axis < here.size(); ++axis) {
        const double down = changes[2 * axis], up = changes[2 * axis + 1];
        together[axis] += step * std::clamp((down - up) / std::max(2 * (down + up), 1e-9), -1.0, 1.0);
    }
    places.push_back(rounded(together));
    changes.push_back(changesAt({&places.back(), 1}, pixels, entry, here, reach, pacer).front());
    const auto least = std::ranges::min_element(changes);
    return *least < 0 ? places[least - changes.begin()] : here;
}

} // namespace

std::vector<double> nudgedPalette(std::span<const double> pixels, std::span<const double> entries, int locked,
                                  Pacer& pacer) {
    std::vector<Pixel> sample;
    for (const LabColor& color : labsOf(pixels)) sample.push_back({color, {}, {}});
    std::vector<LabColor> places = labsOf(entries);
    std::transform(places.begin() + locked, places.end(), places.begin() + locked, rounded);
    assign(sample, places, pacer, [](const Pixel&) { return true; });

    std::vector<double> steps = firstSteps(sample, places.size());
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        for (auto entry = static_cast<std::size_t>(locked); entry < places.size(); ++entry) {
            double& step = steps[entry];
            if (step == 0) continue;
            const LabColor place = bestPlace(sample, entry, places[entry], step, pacer);
            if (std::exchange(places[entry], place) == place)
                step = step == leastStep ? 0 : std::max(leastStep, step / 2);
            else
                assign(sample, places, pacer, [&](const Pixel& pixel) { return pixel.isTouchedBy(entry, place); });
        }
    }
    std::vector<double> rows;
    for (const LabColor& entry : places) rows.insert(rows.end(), entry.begin(), entry.end());
    return rows;
}

} // namespace lloyd
