#include "app/tables/prepare/prepared_rows.h"

#include "app/tables/column_choice.h"
#include "compute/core/parallel.h"
#include "compute/core/portable.h"
#include "compute/data/row_filters.h"

#include <algorithm>
#include <mutex>

namespace lloyd {
namespace {

using Form = Coding::Form;

/// Sets each gap in a row to NaN, and returns their number. If a latitude or longitude is missing, both are gaps.
std::size_t markGaps(double* row, std::span<const Coding> codings) {
    std::size_t gaps = 0;
    bool placeless = false;
    for (std::size_t j = 0; j < codings.size(); ++j) {
        const Coding& coding = codings[j];
        if (std::isfinite(row[j]) && std::ranges::find(coding.fillValues, row[j]) == coding.fillValues.end()) continue;
        row[j] = NAN;
        ++gaps;
        placeless |= coding.isPlace();
    }
    for (std::size_t j = 0; placeless && j < codings.size(); ++j)
        if (codings[j].isPlace() && !std::isnan(std::exchange(row[j], NAN))) ++gaps;
    return gaps;
}

/// Sets the table's row map and its mask of filled gaps.
GapCounts findGaps(Table& table, const RowSource& values, Pacer& pacer) {
    const std::vector<Coding>& codings = table.preparation.codings;
    const std::size_t width = codings.size(), mostGaps = table.preparation.fillsGaps ? width / 2 : 0;
    GapCounts counts{std::vector<std::size_t>(width), std::vector<std::size_t>(width)};
    std::vector<std::size_t> leftOut;
    std::vector<bool> mask;
    std::mutex mutex;
    parallelFor(values.rows, divideUp(std::size_t{16'384}, width), pacer, [&](std::size_t begin, std::size_t end) {
        Buffer<double> part((end - begin) * width);
        values.read(begin, end - begin, part.data());
        std::vector<std::pair<std::size_t, bool>> faulty;
        for (std::size_t i = 0; i < end - begin; ++i)
            if (const std::size_t gaps = markGaps(&part[i * width], codings)) faulty.emplace_back(i, gaps <= mostGaps);
        const std::scoped_lock lock(mutex);
        for (const auto& [i, kept] : faulty) {
            kept ? mask.resize(values.rows * width) : leftOut.push_back(begin + i);
            for (std::size_t j = 0; j < width; ++j) {
                if (!std::isnan(part[i * width + j])) continue;
                ++(kept ? counts.filled : counts.leftOut)[j];
                if (kept) mask[(begin + i) * width + j] = true;
            }
        }
    });
    std::ranges::sort(leftOut);
    table.rowMap = {values.rows, std::move(leftOut)};
    if (!mask.empty()) table.filledGaps = std::make_shared<const std::vector<bool>>(std::move(mask));
    return counts;
}

RowSource featuresOf(RowSource values, const Table& table) {
    const bool filling = table.filledGaps != nullptr;
    if (!filling && table.features.isPlain()) return values;
    const auto shared =
        std::make_shared<const std::pair<std::vector<Coding>, FeatureMap>>(table.preparation.codings, table.features);
    values.columns = table.features.size();
    values.read = [read = std::move(values.read), shared, filling](std::size_t first, std::size_t count, double* out) {
        const auto& [codings, features] = *shared;
        Buffer<double> part(count * codings.size());
        read(first, count, part.data());
        for (std::size_t i = 0; i < count; ++i, out += features.size()) {
            double* row = &part[i * codings.size()];
            if (filling) markGaps(row, codings);
            for (std::size_t j = 0; j < features.userColumns(); ++j) {
                const auto [index, level] = features[j];
                const double value = std::isnan(row[index]) ? codings[index].gapValue : row[index];
                out[j] = codings[index].form == Form::Levels ? value == static_cast<double>(level) : value;
            }
            features.encode(out);
        }
    };
    return values;
}

} // namespace

GapCounts encodeRows(Table& table, RowSource values, bool complete, Pacer& pacer) {
    const std::vector<Coding>& codings = table.preparation.codings;
    table.features = FeatureMap(table.preparation);
    checkColumnCount(table.features.size());
    table.used.clear();
    for (const Coding& coding : codings) table.used.push_back(coding.column);
    GapCounts counts = complete ? GapCounts() : findGaps(table, values, pacer);
    table.source = featuresOf(withoutRows(std::move(values), table.rowMap.leftOut()), table);

    const std::vector<std::string> names = table.usedNames();
    for (std::size_t j = 0; j < table.features.userColumns(); ++j) {
        const auto [index, level] = table.features[j];
        const Coding& coding = codings[index];
        table.source.columnNames.push_back(names[index] +
                                           (coding.form == Form::Levels ? '=' + coding.levels[level] : ""));
    }
    if (table.preparation.onGlobe()) table.source.columnNames.emplace_back("height");
    return counts;
}

} // namespace lloyd
