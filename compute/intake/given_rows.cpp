#include "compute/intake/given_rows.h"

#include "compute/core/limits.h"
#include "compute/core/pieces.h"
#include "compute/core/text.h"
#include "compute/data/intake.h"
#include "compute/data/row_filters.h"
#include "compute/data/source_passes.h"
#ifdef LLOYD_WITH_CUDA
#include "compute/intake/cuda/device_intake.h"
#endif

namespace lloyd {
namespace {

constexpr auto needsGpu = "The rows lie on a GPU, and only the CUDA backend reads them there.";

/// Downloads the rows at `indices`, or all rows if there are no indices.
template <typename T>
void downloadRows([[maybe_unused]] const DeviceMatrix& matrix, [[maybe_unused]] std::span<const std::size_t> indices,
                  [[maybe_unused]] T* out, [[maybe_unused]] Backend& backend, [[maybe_unused]] Pacer& pacer) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::Context* context = backend.context())
        return cuda::MatrixReader(*context, matrix).read(indices, out, pacer);
#endif
    throw Error(needsGpu);
}

RowSource inForm(RowSource source, const RowForm& form, const std::vector<std::size_t>& zeros) {
    if (form.unitRows) source = unitRows(withoutRows(std::move(source), zeros));
    if (form.units) source.units = form.units;
    return source;
}

LoadedRows loadFromHost(const RowSource& source, const RowForm& form, Backend& backend, Pacer& pacer) {
    std::vector<std::size_t> zeros = form.unitRows ? zeroRowsOf(source, pacer) : std::vector<std::size_t>();
    LoadedRows loaded;
    if (zeros.empty() || zeros.size() < source.rows) loaded = loadRows(backend, inForm(source, form, zeros), pacer);
    loaded.zeros = std::move(zeros);
    return loaded;
}

/// Returns nothing if the GPU has no room.
std::optional<LoadedRows> loadOnDevice([[maybe_unused]] const DeviceMatrix& matrix,
                                       [[maybe_unused]] const RowSource& shape, [[maybe_unused]] const RowForm& form,
                                       [[maybe_unused]] Backend& backend, [[maybe_unused]] Pacer& pacer) {
#ifdef LLOYD_WITH_CUDA
    if (cuda::Context* context = backend.context()) try {
            cuda::MatrixReader reader(*context, matrix);
            std::vector<std::size_t> zeros = form.unitRows ? reader.useUnitRows(pacer) : std::vector<std::size_t>();
            if (zeros.size() == shape.rows) return LoadedRows{nullptr, {}, std::move(zeros)};
            auto taken = cuda::takeInMatrix(*context, inForm(shape, form, zeros), reader, pacer);
            if (!taken) return {};
            return LoadedRows{std::move(taken->points), std::move(taken->notes), std::move(zeros)};
        } catch (const cuda::OutOfDeviceMemory&) {
            return {};
        }
#endif
    throw Error(needsGpu);
}

} // namespace

GivenRows GivenRows::unweighted() const {
    GivenRows rows = *this;
    rows.m_source.weights = {};
    return rows;
}

LoadedRows GivenRows::load(Backend& backend, Pacer& pacer, const RowForm& form) const {
    if (!m_device) return loadFromHost(m_source, form, backend, pacer);
    const RowSource& shape = m_source;
    checkedShapeOf(shape);
    if (auto loaded = loadOnDevice(*m_device, shape, form, backend, pacer)) return std::move(*loaded);

    // Points that do not fit are streamed from the host in every pass.
    const auto throughHost = [&]<typename T>(T) {
        requireHostMemory(static_cast<double>(shape.rows * shape.columns * sizeof(T)),
                          counted(shape.rows, "row") + " of " + counted(shape.columns, "column"));
        Buffer<T> cells(shape.rows * shape.columns);
        download(*m_device, cells.data(), backend, pacer);
        return loadFromHost(rowsOf({std::span<const T>(cells), shape.columns, shape.weights}), form, backend, pacer);
    };
    return fitsFloat(m_device->type) ? throughHost(float{}) : throughHost(double{});
}

std::vector<double> GivenRows::rowsAt(std::span<const std::size_t> indices, Backend& backend, Pacer& pacer) const {
    const std::size_t columns = m_source.columns;
    std::vector<double> cells = roomFor<double>(indices.size() * columns);
    inPieces(indices.size(), columns, pacer, [&](std::size_t begin, std::size_t end) {
        cells.resize(end * columns);
        const std::span some = indices.subspan(begin, end - begin);
        if (m_device)
            downloadRows(*m_device, some, &cells[begin * columns], backend, pacer);
        else
            readRows(m_source, some, &cells[begin * columns], pacer);
    });
    return cells;
}

bool fitsFloat(CellType type) {
    using enum CellType;
    return type != Float64 && type != Int32 && type != Int64 && type != UInt32 && type != UInt64;
}

void download(const DeviceMatrix& matrix, float* out, Backend& backend, Pacer& pacer) {
    downloadRows(matrix, {}, out, backend, pacer);
}

void download(const DeviceMatrix& matrix, double* out, Backend& backend, Pacer& pacer) {
    downloadRows(matrix, {}, out, backend, pacer);
}

} // namespace lloyd
