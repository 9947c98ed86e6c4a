#include "compute/validation/row_subset.h"

namespace lloyd {

std::vector<std::size_t> drawRows(std::size_t rows, std::size_t count, const Random& random) {
    // Knuth's selection sampling gives every subset the same chance, whatever order the table is in.
    std::vector<std::size_t> drawn;
    drawn.reserve(count);
    for (std::size_t row = 0; drawn.size() < count; ++row)
        if (random.uniform(row) * static_cast<double>(rows - row) < static_cast<double>(count - drawn.size()))
            drawn.push_back(row);
    return drawn;
}

std::shared_ptr<const Dataset> subsetOf(const Dataset& all, std::span<const std::size_t> rows, Pacer& pacer) {
    const Units& units = all.info().units;
    const auto read = [&, view = all.view()](std::size_t first, std::size_t count, double* out) {
        const double unit = std::ldexp(1.0, -units.exponent);
        for (const std::size_t row : rows.subspan(first, count))
            for (int j = 0; j < view.columns; ++j) *out++ = units.shift[j] + unit * view.at(row, j);
    };
    return std::make_shared<const Dataset>(
        RowSource{.rows = rows.size(), .columns = all.info().columns, .read = read, .units = units}, pacer);
}

} // namespace lloyd
