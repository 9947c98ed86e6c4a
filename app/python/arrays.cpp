#include "app/python/arrays.h"

#include <pybind11/stl.h>

namespace lloyd::python {
namespace {

template <typename T>
DataView viewOf(const py::buffer_info& matrix) {
    constexpr py::ssize_t size = sizeof(T);
    const py::ssize_t rows = matrix.shape[0], columns = matrix.shape[1];
    // The stride along an axis of length 1 means nothing.
    const py::ssize_t stride = rows > 1 ? matrix.strides[0] : columns * size;
    if (matrix.format != py::format_descriptor<T>::format() || (columns > 1 && matrix.strides[1] != size) ||
        stride < columns * size || stride % size != 0)
        throw py::type_error("The engine was given a matrix of the wrong type or order.");
    const std::size_t count = rows == 0 ? 0 : (rows - 1) * (stride / size) + columns;
    return {.values = std::span(static_cast<const T*>(matrix.ptr), count),
            .columns = static_cast<std::size_t>(columns),
            .rowStride = static_cast<std::size_t>(stride / size)};
}

} // namespace

Rows::Rows(const py::buffer& values, const py::object& weights) : m_values(values.request()) {
    if (m_values.ndim != 2) throw py::type_error("The engine was given an array that is no matrix.");
    m_view = m_values.itemsize == sizeof(float) ? viewOf<float>(m_values) : viewOf<double>(m_values);
    if (weights.is_none()) return;
    m_weights = py::buffer(weights).request();
    m_view.weights = valuesOf<const double>(m_weights);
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
