#pragma once

#include "compute/intake/given_rows.h"

#include <pybind11/pybind11.h>

// Arrays cross in both directions by Python's buffer protocol and with no copy, so a build suits every NumPy.

namespace lloyd::python {

namespace py = pybind11;

using Shape = std::vector<py::ssize_t>;

/// Keeps a matrix, and perhaps its rows' weights, in place for the engine to read. Make and destroy it with the GIL.
class Rows {
public:
    /// `values` is a `DlpackArray` on a GPU, or holds float32 or float64 with any strides. `weights` is `None` or holds
    /// float64.
    explicit Rows(const py::object& values, const py::object& weights = py::none());

    const GivenRows& given() const { return m_given; }

    /// For the calls that take nothing else. Throws unless the rows are on the host, each with its values side by side.
    const DataView& view() const;

    py::ssize_t count() const { return m_shape[0]; }
    py::ssize_t columns() const { return m_shape[1]; }

private:
    py::object m_owner;
    py::buffer_info m_values, m_weights;
    Shape m_shape;
    std::optional<DataView> m_view;
    GivenRows m_given{RowSource()};
};

/// Throws unless the buffer has values of type `T` in C order, with no gaps.
template <typename T>
std::span<T> valuesOf(const py::buffer_info& buffer) {
    using Value = std::remove_const_t<T>;
    if (buffer.format != py::format_descriptor<Value>::format() || PyBuffer_IsContiguous(buffer.view(), 'C') == 0)
        throw py::type_error("The engine was given an array of the wrong type or order.");
    return {static_cast<T*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

/// Copies a small array of float64. `None` gives no values.
std::vector<double> numbersOf(const py::object& array);

/// Memory that a NumPy array has taken over from C++.
struct OwnedBytes {
    std::shared_ptr<void> owner;
    std::span<std::byte> bytes;
};

void bindOwnedBytes(py::module_& module);

/// Returns a NumPy array over `memory`. One length of `shape` may be -1.
py::object arrayOver(OwnedBytes memory, const std::string& type, const Shape& shape);

/// Returns a NumPy array that owns `values`. Each of those is one `Element`, or several side by side.
template <typename Element, typename Stored>
py::object arrayOf(std::vector<Stored> values, const Shape& shape = {-1}) {
    const auto owner = std::make_shared<std::vector<Stored>>(std::move(values));
    return arrayOver({owner, std::as_writable_bytes(std::span(*owner))}, py::format_descriptor<Element>::format(),
                     shape);
}

} // namespace lloyd::python
