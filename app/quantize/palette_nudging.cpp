#include "app/quantize/palette_nudging.h"

#include "compute/core/parallel.h"
#include "compute/image/color_point.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <bit>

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

/// The entry that a pixel takes.
struct Choice {
    std::size_t entry = 0;
    double distance = INFINITY; ///< In CIELAB.
    double error = 0;           ///< CIEDE2000.
};

/// A pixel that a step could give to the moving entry, and what it takes otherwise.
struct Contested {
    std::size_t pixel;
    Choice otherwise;
};

class Nudger {
public:
    Nudger(std::vector<Lab> pixels, std::vector<Lab> entries, Pacer& pacer)
        : m_pixels(std::move(pixels)), m_entries(std::move(entries)), m_choices(m_pixels.size()), m_pacer(pacer) {
        parallelFor(m_pixels.size(), grain, pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                m_choices[i] = nearestBut(i, m_entries.size());
                m_choices[i].error = errorOf(i, m_entries[m_choices[i].entry]);
            }
        });
    }

    std::vector<double> meanDistances() const {
        std::vector<double> sums(m_entries.size()), counts(m_entries.size(), 1);
        for (const Choice& choice : m_choices) {
            sums[choice.entry] += choice.distance;
            ++counts[choice.entry];
        }
        std::ranges::transform(sums, counts, sums.begin(), std::divides());
        return sums;
    }

    /// Tries a step each way along each axis, and then the good ones together. Returns whether the entry moved.
    bool nudge(std::size_t entry, double step) {
        const Lab here = m_entries[entry];
        std::vector<Lab> trials{here};
        for (std::size_t axis = 0; axis < here.size(); ++axis) {
            for (const double way : {-step, step}) {
                Lab there = here;
                there[axis] += way;
                trials.push_back(rounded(there));
            }
        }
        const std::vector<Contested> contested = contestedBy(entry, 2 * step + roundingReach);
        std::vector<double> totals = totalsFor(trials, entry, contested);

        Lab there = here;
        for (std::size_t axis = 0; axis < here.size(); ++axis) {
            const double down = totals[1 + 2 * axis], up = totals[2 + 2 * axis], bend = down + up - 2 * totals[0];
            there[axis] += step * std::clamp((down - up) / std::max(2 * bend, 1e-9), -1.0, 1.0);
        }
        trials.push_back(rounded(there));
        totals.push_back(totalsFor({&trials.back(), 1}, entry, contested).front());

        const auto best = static_cast<std::size_t>(std::ranges::min_element(totals) - totals.begin());
        if (trials[best] == here) return false;
        m_entries[entry] = trials[best];
        parallelFor(contested.size(), grain, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i)
                m_choices[contested[i].pixel] = choiceOf(contested[i], entry, m_entries[entry]);
        });
        return true;
    }

    const std::vector<Lab>& entries() const { return m_entries; }

private:
    static constexpr std::size_t grain = 128;

    double errorOf(std::size_t pixel, const Lab& entry) const {
        const auto from = std::bit_cast<cmsCIELab>(m_pixels[pixel]), to = std::bit_cast<cmsCIELab>(entry);
        return cmsCIE2000DeltaE(&from, &to, 1, 1, 1);
    }

    Choice nearestBut(std::size_t pixel, std::size_t leftOut) const {
        Choice nearest;
        for (std::size_t entry = 0; entry < m_entries.size(); ++entry) {
            const double squared = squaredDistance(m_pixels[pixel], m_entries[entry]);
            if (squared < nearest.distance && entry != leftOut) nearest = {entry, squared};
        }
        nearest.distance = std::sqrt(nearest.distance);
        return nearest;
    }

    std::vector<Contested> contestedBy(std::size_t entry, double reach) const {
        std::vector<Contested> contested;
        for (std::size_t i = 0; i < m_pixels.size(); ++i) {
            const double within = m_choices[i].distance + reach;
            if (squaredDistance(m_pixels[i], m_entries[entry]) < within * within)
                contested.push_back({i, m_choices[i]});
        }
        parallelFor(contested.size(), grain, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (auto& [pixel, otherwise] : std::span(contested).subspan(begin, end - begin)) {
                if (otherwise.entry != entry) continue;
                otherwise = nearestBut(pixel, entry);
                otherwise.error = errorOf(pixel, m_entries[otherwise.entry]);
            }
        });
        return contested;
    }

    Choice choiceOf(const Contested& contested, std::size_t entry, const Lab& place) const {
        const double distance = std::sqrt(squaredDistance(m_pixels[contested.pixel], place));
        if (distance >= contested.otherwise.distance) return contested.otherwise;
        return {entry, distance, errorOf(contested.pixel, place)};
    }

    /// The error of the contested pixels, were the entry each of `trials`.
    std::vector<double> totalsFor(std::span<const Lab> trials, std::size_t entry,
                                  std::span<const Contested> contested) const {
        const std::size_t pieces = divideUp(contested.size(), grain);
        std::vector<double> parts(trials.size() * pieces), totals(trials.size());
        parallelFor(contested.size(), grain, m_pacer, [&](std::size_t begin, std::size_t end) {
            for (std::size_t trial = 0; trial < trials.size(); ++trial) {
                double sum = 0;
                for (std::size_t i = begin; i < end; ++i) sum += choiceOf(contested[i], entry, trials[trial]).error;
                parts[trial * pieces + begin / grain] = sum;
            }
        });
        for (std::size_t i = 0; i < parts.size(); ++i) totals[i / pieces] += parts[i];
        return totals;
    }

    std::vector<Lab> m_pixels, m_entries;
    std::vector<Choice> m_choices;
    Pacer& m_pacer;
};

} // namespace

std::vector<double> nudgedPalette(std::span<const double> pixels, std::span<const double> entries, int locked,
                                  Pacer& pacer) {
    std::vector<Lab> start = labsOf(entries);
    std::transform(start.begin() + locked, start.end(), start.begin() + locked, rounded);
    Nudger nudger(labsOf(pixels), std::move(start), pacer);
    std::vector<double> steps = nudger.meanDistances();
    for (double& step : steps) step = std::max(leastStep, step / 2);
    for (int sweep = 0; sweep < mostSweeps; ++sweep) {
        for (auto entry = static_cast<std::size_t>(locked); entry < steps.size(); ++entry) {
            double& step = steps[entry];
            if (step == 0 || nudger.nudge(entry, step)) continue;
            step = step == leastStep ? 0 : std::max(leastStep, step / 2);
        }
    }
    std::vector<double> rows;
    for (const Lab& entry : nudger.entries()) rows.insert(rows.end(), entry.begin(), entry.end());
    return rows;
}

} // namespace lloyd
