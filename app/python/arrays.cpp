#include "app/python/arrays.h"

#include "app/python/dlpack_array.h"

#include <pybind11/stl.h>

namespace lloyd::python {
namespace {

/// Returns nothing unless each row's values lie side by side, and the rows in order.
template <typename T>
std::optional<DataView> viewOf(const py::buffer_info& matrix) {
    constexpr py::ssize_t size = sizeof(T);
    if (matrix.format != py::format_descriptor<T>::format())
        throw py::type_error("The engine was given a matrix of the wrong type.");
    const py::ssize_t rows = matrix.shape[0], columns = matrix.shape[1];
    // The stride along an axis of length 1 means nothing.
    const py::ssize_t stride = rows > 1 ? matrix.strides[0] : columns * size;
    if ((columns > 1 && matrix.strides[1] != size) || stride < columns * size || stride % size != 0) return {};
    const std::size_t count = rows == 0 ? 0 : (rows - 1) * (stride / size) + columns;
    return DataView{.values = std::span(static_cast<const T*>(matrix.ptr), count),
                    .columns = static_cast<std::size_t>(columns),
                    .rowStride = static_cast<std::size_t>(stride / size)};
}

/// Reads any other layout. That is mostly a frame's, which lies column after column.
template <typename T>
RowSource stridedRows(const py::buffer_info& matrix) {
    const auto read = [cells = static_cast<const std::byte*>(matrix.ptr), columns = matrix.shape[1],
                       rowStride = matrix.strides[0],
                       columnStride = matrix.strides[1]](std::size_t first, std::size_t count, double* out) {
        for (py::ssize_t column = 0; column < columns; ++column) {
            const std::byte* top = cells + static_cast<py::ssize_t>(first) * rowStride + column * columnStride;
            for (py::ssize_t row = 0; row < static_cast<py::ssize_t>(count); ++row)
                out[row * columns + column] = *reinterpret_cast<const T*>(top + row * rowStride);
        }
    };
    return {static_cast<std::size_t>(matrix.shape[0]), static_cast<std::size_t>(matrix.shape[1]), read};
}

} // namespace

Rows::Rows(const py::object& values, const py::object& weights) : m_owner(values) {
    if (!weights.is_none()) m_weights = py::buffer(weights).request();
    const auto rowWeights = weights.is_none() ? std::span<const double>() : valuesOf<const double>(m_weights);
    if (py::isinstance<DlpackArray>(values)) {
        const auto& array = values.cast<const DlpackArray&>();
        m_given = GivenRows(array.matrix(), rowWeights);
        m_shape = array.shape();
        return;
    }
    m_values = py::buffer(values).request();
    if (m_values.ndim != 2) throw py::type_error("The engine was given an array that is no matrix.");
    m_shape = m_values.shape;
    const bool narrow = m_values.itemsize == sizeof(float);
    m_view = narrow ? viewOf<float>(m_values) : viewOf<double>(m_values);
    RowSource source = m_view ? rowsOf(*m_view) : (narrow ? stridedRows<float> : stridedRows<double>)(m_values);
    source.weights = rowWeights;
    m_given = GivenRows(std::move(source));
}

const DataView& Rows::view() const {
    if (!m_view) throw py::type_error("The engine was given a matrix in the wrong order, or on a GPU.");
    return *m_view;
}

std::vector<double> numbersOf(const py::object& array) {
    if (array.is_none()) return {};
    const py::buffer_info buffer = py::buffer(array).request();
    const std::span numbers = valuesOf<const double>(buffer);
    return {numbers.begin(), numbers.end()};
}

void bindOwnedBytes(py::module_& module) {
    py::class_<OwnedBytes>(module, "OwnedBytes", py::buffer_protocol()).def_buffer([](OwnedBytes& memory) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(memory.bytes.data()), std::ssize(memory.bytes));
    });
}

py::object arrayOver(OwnedBytes memory, const std::string& type, const Shape& shape) {
    const py::module_ numpy = py::module_::import("numpy");
    // By its character alone, int64 would be NumPy's longlong, which prints otherwise and is another class.
    const py::object dtype = numpy.attr("dtype")(type).attr("str");
    const py::object flat =
        memory.bytes.empty() ? numpy.attr("empty")(0, dtype) : numpy.attr("frombuffer")(std::move(memory), dtype);
    return flat.attr("reshape")(shape);
}

} // namespace lloyd::python
