#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"
#include "compute/data/points_info.h"
#include "compute/data/points_view.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace lloyd {

/// A reader of rows in user units, which hides how they are stored.
struct RowSource {
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// Writes `count` rows from `first` on, row-major. Called from many threads at once, and for some rows twice.
    std::function<void(std::size_t first, std::size_t count, double* out)> read;
    std::span<const double> weights = {};      ///< As in `DataView`.
    std::vector<std::string> columnNames = {}; ///< For messages. Without them, columns are numbered from 1.
    /// Whether to take each column's median off before narrowing to float32, so that timestamps and map coordinates
    /// keep their digits. Not needed for values that are float32 already and lie around the origin.
    bool centered = true;
    std::optional<Units> units = {}; ///< A fitted model's units, to use instead of choosing them.
};

/// Reads from `data`, which must outlive the source. Throws an `Error` if its sizes disagree.
RowSource rowsOf(const DataView& data);

/// Copies some rows, row-major, out of points in host memory.
std::vector<float> rowsAt(const PointsView& points, std::span<const std::size_t> indices);
std::vector<float> allRowsOf(const PointsView& points);

/// Points in the engine's form, in host memory: float32 columns stored apart, and integer weights. Immutable, so any
/// thread may read it.
class Dataset {
public:
    /// Throws an `Error` for no rows, a value that is not finite, bad weights, or a size past a limit or free memory.
    Dataset(const RowSource& source, Pacer& pacer);

    const PointsInfo& info() const { return m_info; }
    PointsView view() const;

    /// Warnings about precision lost on the way in.
    const std::vector<std::string>& notes() const { return m_notes; }

    double preparationMilliseconds() const { return m_milliseconds; }

private:
    PointsInfo m_info;
    Buffer<float> m_values;
    Buffer<std::uint32_t> m_weights;
    std::vector<std::string> m_notes;
    double m_milliseconds = 0;
};

} // namespace lloyd
