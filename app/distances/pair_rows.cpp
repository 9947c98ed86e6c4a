#include "app/distances/pair_rows.h"

#include <cmath>

namespace lloyd {

RowSource pairRows(const Subject& subject, Metric metric, Pacer& pacer) {
    const bool differences = metric == Metric::L1 || metric == Metric::Euclidean;
    // A table is read from its source, because the engine's float32 copy has lost digits.
    if (const Table* table = subject.tableFile()) {
        RowSource rows = table->source.read ? table->source : subject.fileRows(pacer);
        rows.centered = false;
        if (differences) rows.units = subject.info.units;
        return rows;
    }
    const auto read = [dataset = subject.hostPoints(pacer)](std::size_t first, std::size_t count, double* out) {
        const PointsView points = dataset->view();
        const Units& units = dataset->info().units;
        const double unit = std::ldexp(1.0, -units.exponent);
        for (std::size_t row = first; row < first + count; ++row)
            for (int j = 0; j < points.columns; ++j) *out++ = units.shift[j] + unit * points.at(row, j);
    };
    return {.rows = subject.info.rows,
            .columns = subject.info.columns,
            .read = read,
            .centered = false,
            .units = differences ? std::optional(subject.info.units) : std::nullopt};
}

RowSource rowRange(RowSource source, std::size_t first, std::size_t count) {
    source.rows = count;
    source.read = [read = std::move(source.read), first](std::size_t row, std::size_t rows, double* out) {
        read(first + row, rows, out);
    };
    return source;
}

RowSource pickedRows(RowSource source, std::vector<std::size_t> rows) {
    source.rows = rows.size();
    source.read = [read = std::move(source.read), picked = std::move(rows),
                   columns = source.columns](std::size_t first, std::size_t count, double* out) {
        for (std::size_t i = 0; i < count; ++i) read(picked[first + i], 1, out + i * columns);
    };
    return source;
}

} // namespace lloyd
