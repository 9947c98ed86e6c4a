#pragma once

#include "compute/data/device_matrix.h"
#include "compute/intake/load_rows.h"

namespace lloyd {

/// How a call takes its rows.
struct RowForm {
    bool unitRows = false;           ///< Brings each row to length 1, and leaves out those that are all zeros.
    std::optional<Units> units = {}; ///< As in `RowSource`.
};

/// The rows that a call of the library is given, in the host's memory or in a GPU's. Both give the same bits, notes and
/// errors. Rows on a GPU need the CUDA backend of that card, and go to the host only if it has no room for their copy.
class GivenRows {
public:
    explicit GivenRows(RowSource source) : m_source(std::move(source)) {}
    explicit GivenRows(const DataView& data) : m_source(rowsOf(data)) {}

    /// The weights are in host memory.
    explicit GivenRows(const DeviceMatrix& matrix, std::span<const double> weights = {})
        : m_source{matrix.rows, matrix.columns, nullptr, weights}, m_device(matrix) {}

    GivenRows unweighted() const;

    LoadedRows load(Backend& backend, Pacer& pacer, const RowForm& form = {}) const;

    /// Copies some rows as they were given, row-major.
    std::vector<double> rowsAt(std::span<const std::size_t> indices, Backend& backend, Pacer& pacer) const;

private:
    RowSource m_source; ///< For rows on a GPU it has no `read`.
    std::optional<DeviceMatrix> m_device;
};

/// Whether float32 holds every value of the type.
bool fitsFloat(CellType type);

/// Copies a whole matrix to the host, row-major. These throw an `Error` unless `backend` is that of the matrix's card.
void download(const DeviceMatrix& matrix, float* out, Backend& backend, Pacer& pacer);
void download(const DeviceMatrix& matrix, double* out, Backend& backend, Pacer& pacer);

} // namespace lloyd
