#include "compute/backend/row_sample.h"

#include "compute/core/parallel.h"
#include "compute/core/pieces.h"

#include <algorithm>

namespace lloyd {

RowSample::RowSample(std::size_t rows, std::size_t columns)
    : m_values(paddedRows(rows) * columns),
      m_view{
          .values = m_values.data(), .rows = rows, .stride = paddedRows(rows), .columns = static_cast<int>(columns)} {
    for (std::size_t j = 0; j < columns; ++j)
        std::fill(m_values.data() + j * m_view.stride + rows, m_values.data() + (j + 1) * m_view.stride, 0);
}

RowSample::RowSample(const PointsView& points, std::span<const std::size_t> rows, Pacer& pacer)
    : RowSample(rows.size(), points.columns) {
    parallelFor(rows.size() * points.columns, 1 << 15, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t j = begin / rows.size(); j * rows.size() < end; ++j) {
            const float* column = points.column(static_cast<int>(j));
            const std::size_t start = j * rows.size();
            for (std::size_t i = std::max(begin, start) - start; i < std::min(rows.size(), end - start); ++i)
                m_values[j * m_view.stride + i] = column[rows[i]];
        }
    });
}

RowSample::RowSample(const Points& points, std::span<const std::size_t> rows, Pacer& pacer)
    : RowSample(rows.size(), points.info().columns) {
    const std::size_t columns = points.info().columns;
    inPieces(rows.size(), columns, pacer, [&](std::size_t begin, std::size_t end) {
        const std::vector<float> values = points.rows(rows.subspan(begin, end - begin));
        for (std::size_t j = 0; j < columns; ++j)
            for (std::size_t i = begin; i < end; ++i)
                m_values[j * m_view.stride + i] = values[(i - begin) * columns + j];
    });
}

} // namespace lloyd
