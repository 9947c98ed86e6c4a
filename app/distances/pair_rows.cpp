#include "app/distances/pair_rows.h"

#include <cmath>

namespace lloyd {

RowSource pairRows(const Subject& subject, Metric metric, Pacer& pacer) {
    RowSource rows = subject.exactRows(pacer);
    rows.centered = false;
    if (metric == Metric::L1 || metric == Metric::Euclidean) rows.units = subject.info.units;
    return rows;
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
