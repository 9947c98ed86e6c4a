#include "compute/validation/valley.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lloyd {
namespace {

/// The bins cover the segment and half of its length on each side.
constexpr int bins = 64;

/// The number of rows before each bin, and after the last.
using Totals = std::array<double, bins + 1>;

/// The signed root of the likelihood ratio statistic against the valley being nearly as dense as the peak. Asking for
/// a real drop keeps ripples in a large sample from counting.
double evidence(double peak, int peakWidth, double valley, int valleyWidth) {
    constexpr double nearly = 0.85;
    const double expected = (peak + valley) * peakWidth / (peakWidth + nearly * valleyWidth);
    if (peak <= expected) return 0;
    const double ofValley = valley > 0 ? valley * std::log(valley / (peak + valley - expected)) : 0;
    return std::sqrt(2 * std::max(peak * std::log(peak / expected) + ofValley, 0.0));
}

double deepestValley(const Totals& totals) {
    constexpr std::array peakWidths{2, 4, 8, 12, 20};
    // For each width, these hold the fullest window that ends by a bin, and the fullest that starts from it.
    std::array<Totals, peakWidths.size()> before{}, after{};
    for (std::size_t w = 0; w < peakWidths.size(); ++w)
        for (int width = peakWidths[w], end = width; end <= bins; ++end) {
            before[w][end] = std::max(before[w][end - 1], totals[end] - totals[end - width]);
            const int start = bins - end;
            after[w][start] = std::max(after[w][start + 1], totals[start + width] - totals[start]);
        }
    double deepest = 0;
    for (const int width : {2, 4, 7, 11, 16, 24})
        for (int start = bins / 4; start + width <= 3 * bins / 4; ++start) {
            const double valley = totals[start + width] - totals[start];
            double left = 0, right = 0;
            for (std::size_t w = 0; w < peakWidths.size(); ++w) {
                left = std::max(left, evidence(before[w][start], peakWidths[w], valley, width));
                right = std::max(right, evidence(after[w][start + width], peakWidths[w], valley, width));
            }
            // There are more narrow windows than wide ones in which chance can make a valley.
            deepest = std::max(deepest, std::min(left, right) - 0.4 * std::log(24.0 / width));
        }
    return deepest;
}

} // namespace

double valleyBetween(std::span<const double> rows, std::span<const double> from, std::span<const double> to,
                     std::size_t near) {
    double length = 0;
    for (std::size_t j = 0; j < from.size(); ++j) length += (to[j] - from[j]) * (to[j] - from[j]);
    std::vector<std::pair<double, int>> placed; // A row's squared distance from the line, and its bin.
    for (std::size_t first = 0; first < rows.size() && length > 0; first += from.size()) {
        double along = 0, squared = 0;
        for (std::size_t j = 0; j < from.size(); ++j) {
            const double offset = rows[first + j] - from[j];
            along += offset * (to[j] - from[j]);
            squared += offset * offset;
        }
        // In one column every row is on the line, and rounding must not choose among them.
        if (const double bin = (along / length + 0.5) * bins / 2; bin >= 0 && bin < bins)
            placed.emplace_back(std::max(squared - along * along / length, 1e-9 * length), static_cast<int>(bin));
    }
    if (placed.empty()) return 0;
    std::ranges::sort(placed);
    double deepest = 0;
    for (const std::size_t count : {near / 2, near}) {
        const double width = placed[std::min(count, placed.size() - 1)].first;
        Totals totals{};
        for (const auto& [distance, bin] : placed) totals[bin + 1] += distance <= width ? 1 : 0;
        for (int bin = 0; bin < bins; ++bin) totals[bin + 1] += totals[bin];
        deepest = std::max(deepest, deepestValley(totals));
    }
    return deepest;
}

} // namespace lloyd
