#include "app/subjects/pixel_grid.h"

#include "app/tables/currency.h"
#include "app/tables/prepare/column_values.h"
#include "app/tables/prepare/name_hints.h"

#include <algorithm>
#include <cmath>

namespace lloyd {
namespace {

using Layout = PixelGrid::Layout;
using Rows = std::vector<std::vector<double>>;

std::vector<double> numbersOf(const Table& table, std::span<const std::size_t> columns, std::size_t first,
                              std::size_t count) {
    std::vector<double> values(count * columns.size());
    if (const auto* numbers = dynamic_cast<const NumberCells*>(table.cells.get())) {
        numbers->read(first, count, columns, values.data());
        return values;
    }
    table.cells->visit(first, count, [&](std::size_t inputRow, const TableRow& row) {
        double* out = &values[(inputRow - first) * columns.size()];
        for (const std::size_t column : columns)
            *out++ = amountIn(row.cells[column], table.columns[column].decimal, table.columns[column].currency);
    });
    return values;
}

/// Reads rows from all over the table, with 0 for a gap.
Rows sampleOf(const Table& table, std::span<const std::size_t> columns, Pacer& pacer) {
    const std::size_t all = table.rowMap.inputRows(), count = std::min<std::size_t>(all, 200);
    Rows rows;
    for (std::size_t i = 0; i < count; ++i) {
        pacer.poll();
        rows.push_back(numbersOf(table, columns, i * all / count, 1));
        std::ranges::replace_if(rows.back(), [](double value) { return !std::isfinite(value); }, 0.0);
    }
    return rows;
}

/// Returns the largest family of number columns with one stem, or all three where r1, g1 and b1 make three such.
std::vector<std::size_t> largestFamily(const Table& table) {
    std::map<std::string, std::vector<std::size_t>> families;
    for (const std::size_t column : table.numberColumns())
        families[stemOf(table.columns[column].name)].push_back(column);
    std::size_t largest = 0;
    for (const auto& [stem, members] : families) largest = std::max(largest, members.size());
    std::vector<std::size_t> columns;
    for (const auto& [stem, members] : families)
        if (members.size() == largest) columns.insert(columns.end(), members.begin(), members.end());
    if (columns.size() != 3 * largest) columns.resize(largest);
    std::ranges::sort(columns);
    return columns;
}

/// Returns the side of a picture with this many samples, or 0.
int sideOf(std::size_t samples) {
    for (const std::size_t channels : {1, 3})
        if (const auto side = static_cast<std::size_t>(std::sqrt(samples / channels));
            side * side * channels == samples)
            return static_cast<int>(side);
    return 0;
}

/// Of the first and the last column, one is a class and the other a corner of the picture. A corner either has mostly
/// one value, as a background does, or has more different values than a class.
bool hasClassFirst(const Rows& rows) {
    const auto unlikeAClass = [&](std::size_t column) {
        std::map<double, std::size_t> counts;
        std::size_t commonest = 0;
        for (const std::vector<double>& row : rows) commonest = std::max(commonest, ++counts[row[column]]);
        return std::pair(3 * commonest > 2 * rows.size() ? commonest : 0, counts.size());
    };
    return unlikeAClass(0) <= unlikeAClass(rows.front().size() - 1);
}

/// The mean squared difference between samples that are `lag` columns apart.
double roughness(const Rows& rows, std::size_t lag) {
    double sum = 0;
    for (const std::vector<double>& row : rows)
        for (std::size_t j = lag; j < row.size(); ++j) sum += std::pow(row[j] - row[j - lag], 2);
    return sum / static_cast<double>(rows.front().size() - lag);
}

/// The roughness towards the next pixel across or down, whichever is greater. `step` is the columns to a pixel.
double localRoughness(const Rows& rows, std::size_t side, std::size_t step) {
    return std::max(roughness(rows, step), roughness(rows, step * side));
}

} // namespace

std::vector<std::uint8_t> PixelGrid::levels(const Table& table, std::size_t first, std::size_t count) const {
    const std::vector<double> values = numbersOf(table, columns, first, count);
    std::vector<std::uint8_t> result(values.size());
    std::ranges::transform(values, result.begin(), [this, scale = 255 / (white - black)](double value) {
        const double level = (value - black) * scale + 0.5;
        return static_cast<std::uint8_t>(level > 0 ? std::min(level, 255.0) : 0);
    });
    return result;
}

QImage PixelGrid::picture(std::span<const std::uint8_t> levels) const {
    const std::size_t toPixel = layout == Layout::Interleaved ? 3 : 1;
    const std::size_t toChannel = layout == Layout::Planar ? levels.size() / 3 : toPixel / 3;
    QImage image(side, side, QImage::Format_RGB32);
    for (int pixel = 0; pixel < side * side; ++pixel) {
        const std::uint8_t* red = &levels[pixel * toPixel];
        image.setPixel(pixel % side, pixel / side, qRgb(red[0], red[toChannel], red[2 * toChannel]));
    }
    return image;
}

std::optional<PixelGrid> findPixelGrid(const Table& table, Pacer& pacer) {
    PixelGrid grid{largestFamily(table)};
    std::vector<std::size_t>& columns = grid.columns;
    if (columns.empty()) return {};
    const bool named = QString::fromStdString(table.columns[columns.front()].name).contains("pix", Qt::CaseInsensitive);
    const bool withClass = sideOf(columns.size()) == 0; // In a file with no names, a class joins the family.
    grid.side = sideOf(columns.size() - (withClass ? 1 : 0));
    if (grid.side < (named ? 3 : 8) || (named && withClass)) return {};
    if (withClass) columns.erase(hasClassFirst(sampleOf(table, columns, pacer)) ? columns.begin() : columns.end() - 1);

    const Rows rows = sampleOf(table, columns, pacer);
    const auto side = static_cast<std::size_t>(grid.side);
    if (columns.size() > side * side)
        grid.layout =
            localRoughness(rows, side, 1) < localRoughness(rows, side, 3) ? Layout::Planar : Layout::Interleaved;
    double low = 0, high = 0;
    for (const std::vector<double>& row : rows) {
        low = std::min(low, std::ranges::min(row));
        high = std::max(high, std::ranges::max(row));
    }
    const std::size_t step = grid.layout == Layout::Interleaved ? 3 : 1;
    const bool smooth = localRoughness(rows, side, step) < 0.85 * roughness(rows, side / 2 * step);
    if (!named && (!smooth || low < -4 || high > 256)) return {};
    grid.black = low;
    grid.white = high == low ? low + 1 : high > 100 ? std::max(high, 255.0) : high;
    return grid;
}

} // namespace lloyd
