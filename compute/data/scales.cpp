#include "compute/data/scales.h"

#include "compute/core/parallel.h"
#include "compute/core/random.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace lloyd {
namespace {

double valueAtRank(std::vector<double>& values, std::size_t rank) {
    const auto position = values.begin() + static_cast<std::ptrdiff_t>(rank);
    std::nth_element(values.begin(), position, values.end());
    return *position;
}

ColumnSample summarize(std::vector<double> values, std::optional<double> shift, bool whole) {
    // Values that are not finite are reported later, with their row, when all rows are read.
    std::erase_if(values, [](double value) { return !std::isfinite(value); });
    ColumnSample sample{shift.value_or(0)};
    if (!shift && !values.empty()) sample.shift = valueAtRank(values, (values.size() - 1) / 2);
    for (double& value : values) value = std::abs(value - sample.shift);
    std::erase(values, 0.0);
    sample.thin = !whole && values.size() < 64;
    if (values.empty()) return sample;
    sample.typical = valueAtRank(values, (values.size() - 1) / 2);
    sample.small = valueAtRank(values, values.size() / 10);
    return sample;
}

double typicalOf(std::span<const ColumnSample> samples) {
    return std::ranges::max(samples, {}, &ColumnSample::typical).typical;
}

} // namespace

std::vector<ColumnSample> sampleColumns(const RowSource& source, IntakePasses& passes, Pacer& pacer) {
    const std::size_t columns = source.columns;
    const std::size_t rows = std::min(source.rows, std::clamp<std::size_t>((1 << 20) / columns, 255, 4095));
    const Random random = Random(0).fork(ForSampling);
    std::vector<std::size_t> indices(rows);
    for (std::size_t i = 0; i < rows; ++i) indices[i] = rows == source.rows ? i : random.bits(i) % source.rows;
    const Buffer<double> cells = passes.givenRows(indices, pacer);

    std::vector<ColumnSample> samples(columns);
    parallelFor(columns, 1, pacer, [&](std::size_t column, std::size_t) {
        std::vector<double> values(rows);
        for (std::size_t i = 0; i < rows; ++i) values[i] = cells[i * columns + column];
        std::optional<double> shift;
        if (source.units || !source.centered) shift = source.units ? source.units->shift[column] : 0;
        samples[column] = summarize(std::move(values), shift, rows == source.rows);
    });
    return samples;
}

int chooseExponent(std::span<const ColumnSample> samples, double largest) {
    constexpr int limit = 1000; // Keeps 2^exponent a normal double.
    const double typical = typicalOf(samples);
    largest = std::max(largest, typical);
    if (largest == 0) return 0;
    const int wanted = -std::ilogb(typical > 0 ? typical : largest);
    return std::clamp(std::min(wanted, largestDataExponent - 1 - std::ilogb(largest)), -limit, limit);
}

void completeThinSamples(std::span<ColumnSample> samples, IntakePasses& passes, int exponent, Pacer& pacer) {
    std::vector<std::size_t> thin;
    for (std::size_t column = 0; column < samples.size(); ++column)
        if (samples[column].thin) thin.push_back(column);
    if (thin.empty()) return;
    for (std::size_t index = 0; const float least : passes.leastMagnitudes(thin, pacer)) {
        ColumnSample& sample = samples[thin[index++]];
        if (!std::isinf(least)) sample.small = std::ldexp(double{least}, -exponent);
        if (sample.typical == 0) sample.typical = sample.small;
    }
}

double reachOf(const PointsInfo& info, std::size_t column) {
    const double shift = info.units.shift[column];
    return std::max(info.userHigh[column] - shift, shift - info.userLow[column]);
}

std::vector<std::size_t> chooseFormats(PointsInfo& info, std::span<const ColumnSample> samples) {
    const auto scaled = [&](double value) { return std::ldexp(value, info.units.exponent); };
    const int bitsPerWord = 62 - static_cast<int>(std::bit_width(info.totalWeight));
    // One huge column can push the differences in all the others below what a float32 can square.
    const double typical = scaled(typicalOf(samples));
    const bool squaresUnderflow = typical > 0 && typical < 0x1p-50;

    std::vector<std::size_t> tooWide;
    info.formats.assign(info.columns, {});
    info.words = 1;
    for (std::size_t column = 0; column < info.columns; ++column) {
        const double reach = scaled(reachOf(info, column));
        if (reach == 0) continue;
        const double coarse = std::ldexp(1.0, std::max(std::ilogb(reach), -149) + 1 - bitsPerWord);
        const double fine = std::ldexp(coarse, -bitsPerWord);
        info.formats[column] = {coarse, fine, 1 / coarse, 1 / fine, scaled(info.units.shift[column])};

        // A value keeps its 24 significant bits if the quantum is at most 2^-24 of it.
        if (coarse > scaled(samples[column].small) * 0x1p-24) info.words = 2;
        if (fine > scaled(samples[column].typical) * 0x1p-24 || (squaresUnderflow && reach > 1))
            tooWide.push_back(column);
    }
    return tooWide;
}

} // namespace lloyd
