#include "compute/backend/row_sample.h"

#include "compute/core/pieces.h"

#include <algorithm>

namespace lloyd {

RowSample::RowSample(const Points& points, std::span<const std::size_t> rows, Pacer& pacer)
    : m_values(paddedRows(rows.size()) * points.info().columns),
      m_view{.values = m_values.data(),
             .rows = rows.size(),
             .stride = paddedRows(rows.size()),
             .columns = static_cast<int>(points.info().columns)} {
    const std::size_t columns = points.info().columns;
    for (std::size_t j = 0; j < columns; ++j)
        std::fill(m_values.data() + j * m_view.stride + rows.size(), m_values.data() + (j + 1) * m_view.stride, 0);
    inPieces(rows.size(), columns, pacer, [&](std::size_t begin, std::size_t end) {
        const std::vector<float> values = points.rows(rows.subspan(begin, end - begin));
        for (std::size_t j = 0; j < columns; ++j)
            for (std::size_t i = begin; i < end; ++i)
                m_values[j * m_view.stride + i] = values[(i - begin) * columns + j];
    });
}

} // namespace lloyd
