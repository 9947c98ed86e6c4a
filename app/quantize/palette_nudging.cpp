#include "app/quantize/palette_nudging.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

// A mean knows neither that CIEDE2000 weighs chroma, hue and lightness differently, nor that a pixel's error jumps
// where it passes to another entry. Trying steps and measuring each takes in both, and the rounding too.

namespace lloyd {
namespace {

constexpr int mostSweeps = 8;

/// In CIELAB. A step is about a level of 8-bit colour at the least, and rounding may add about two to it.
constexpr double leastStep = 0.4, roundingReach = 1;

using Lab = std::array<double, 3>;

std::vector<Lab> labsOf(std::span<const double> rows) {
    std::vector<Lab> labs;
    for (std::size_t i = 0; i < rows.size(); i += 3) labs.push_back({rows[i], rows[i + 1], rows[i + 2]});
    return labs;
}

Lab rounded(const Lab& lab) {
    constexpr double scale = 1 << exponentOf(ColorSpace::Lab);
    std::array<float, 3> exact{};
    std::ranges::transform(lab, exact.begin(), [](double value) { return static_cast<float>(value * scale); });
    const ColorPoint point = pointOf(colorAt(exact.data(), 3, ColorSpace::Lab), ColorSpace::Lab);
    return {point.at[0] / scale, point.at[1] / scale, point.at[2] / scale};
}

double squaredDistance(const Lab& from, const Lab& to) {
    const double lightness = from[0] - to[0], a = from[1] - to[1], b = from[2] - to[2];
    return lightness * lightness + a * a + b * b;
}

double errorOf(const Lab& pixel, const Lab& entry) {
    const auto from = std::bit_cast<cmsCIELab>(pixel), to = std::bit_cast<cmsCIELab>(entry);
    return cmsCIE2000DeltaE(&from, &to, 1, 1, 1);
}

/// An entry as one pixel sees it.
struct Choice {
    std::size_t entry = 0;
    double distance = INFINITY; ///< In CIELAB.
    double error = 0;           ///< CIEDE2000.
};

/// A pixel, with its nearest entry and the next.
struct Pixel {
    Lab color;
    Choice first, second;

    void choose(std::span<const Lab> entries) {
        first = second = {};
        for (std::size_t entry = 0; entry < entries.size(); ++entry) {
            const Choice choice{entry, squaredDistance(color, entries[entry])};
            if (choice.distance < second.distance)
                second = choice.distance < first.distance ? std::exchange(first, choice) : choice;
        }
        for (Choice* choice : {&first, &second})
            *choice = {choice->entry, std::sqrt(choice->distance), errorOf(color, entries[choice->entry])};
    }

    /// Its error if that entry alone went to `place`.
    double errorWith(std::size_t entry, const Lab& place) const {
        const Choice& other = first.entry == entry ? second : first;
        return squaredDistance(color, place) < other.distance * other.distance ? errorOf(color, place) : other.error;
    }
};

/// Gives each pixel its entries, and returns the sum of the errors.
double assign(std::span<Pixel> pixels, std::span<const Lab> entries, Pacer& pacer) {
    parallelFor(pixels.size(), 512, pacer, [&](std::size_t begin, std::size_t end) {
        for (Pixel& pixel : pixels.subspan(begin, end - begin)) pixel.choose(entries);
    });
    double total = 0;
    for (const Pixel& pixel : pixels) total += pixel.first.error;
    return total;
}

/// Half the mean distance from each entry's pixels.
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

/// The best place for an entry while the others stay: `here`, a step either way along an axis, or where those steps
/// point to together.
Lab bestPlace(std::span<const Pixel> pixels, std::size_t entry, const Lab& here, double step) {
    std::vector<const Pixel*> inReach;
    for (const Pixel& pixel : pixels) {
        const double reach = pixel.first.distance + 2 * step + roundingReach;
        if (squaredDistance(pixel.color, here) < reach * reach) inReach.push_back(&pixel);
    }
    double present = 0;
    for (const Pixel* pixel : inReach) present += pixel->first.error;

    Lab best = here;
    double least = present;
    const auto attempt = [&](const Lab& wanted) {
        const Lab place = rounded(wanted);
        if (place == here) return present;
        double total = 0;
        for (const Pixel* pixel : inReach) total += pixel->errorWith(entry, place);
        if (total < least) std::tie(best, least) = std::pair(place, total);
        return total;
    };
    Lab together = here;
    for (std::size_t axis = 0; axis < here.size(); ++axis) {
        Lab below = here, above = here;
        below[axis] -= step;
        above[axis] += step;
        const double down = attempt(below), up = attempt(above), bend = down + up - 2 * present;
        together[axis] += step * std::clamp((down - up) / std::max(2 * bend, 1e-9), -1.0, 1.0);
    }
    attempt(together);
    return best;
}

} // namespace

std::vector<double> nudgedPalette(std::span<const double> pixels, std::span<const double> entries, int locked,
                                  Pacer& pacer) {
    std::vector<Pixel> sample;
    for (const Lab& color : labsOf(pixels)) sample.push_back({color, {}, {}});
    std::vector<Lab> places = labsOf(entries);
    std::transform(places.begin() + locked, places.end(), places.begin() + locked, rounded);
    std::vector<Lab> best = places;
    double least = assign(sample, places, pacer);
    std::vector<double> steps = firstSteps(sample, places.size());
    std::fill_n(steps.begin(), locked, 0);

    // All entries move at once, so a sweep can make things worse, and steps must shrink or neighbours would dance.
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        parallelFor(places.size(), 1, pacer, [&](std::size_t entry, std::size_t) {
            double& step = steps[entry];
            if (step == 0) return;
            const Lab before = std::exchange(places[entry], bestPlace(sample, entry, places[entry], step));
            const bool stayed = places[entry] == before;
            step = stayed && step == leastStep ? 0 : std::max(leastStep, step * (stayed ? 0.5 : 0.7));
        });
        if (const double total = assign(sample, places, pacer); total < least)
            std::tie(best, least) = std::tie(places, total);
    }
    std::vector<double> rows;
    for (const Lab& entry : best) rows.insert(rows.end(), entry.begin(), entry.end());
    return rows;
}

} // namespace lloyd
