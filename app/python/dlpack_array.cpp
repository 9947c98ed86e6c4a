#include "app/python/dlpack_array.h"

#include "compute/core/limits.h"
#include "compute/execution.h"

#include <pybind11/stl.h>

#include <array>

namespace lloyd::python {
namespace {

/// The start of what a capsule named "dltensor" points to, as the DLPack standard lays it out.
struct Tensor {
    void* data;
    std::int32_t deviceKind, deviceNumber;
    std::int32_t dimensions;
    std::uint8_t typeKind, bits;
    std::uint16_t lanes;
    const std::int64_t* shape;
    const std::int64_t* steps; ///< In cells. Null means C order.
    std::uint64_t byteOffset;
};

constexpr std::int32_t cudaMemory = 2, managedMemory = 13;

struct KnownType {
    enum Kind : std::uint8_t { Signed = 0, Unsigned = 1, Float = 2, BFloat = 4, Boolean = 6 } kind;
    std::uint8_t bits;
    CellType type;
    const char* name;
};

const KnownType& typeOf(const Tensor& tensor) {
    using enum KnownType::Kind;
    using enum CellType;
    static constexpr auto known = std::to_array<KnownType>({{Float, 16, Float16, "float16"},
                                                            {Float, 32, Float32, "float32"},
                                                            {Float, 64, Float64, "float64"},
                                                            {BFloat, 16, BFloat16, "bfloat16"},
                                                            {Signed, 8, Int8, "int8"},
                                                            {Signed, 16, Int16, "int16"},
                                                            {Signed, 32, Int32, "int32"},
                                                            {Signed, 64, Int64, "int64"},
                                                            {Unsigned, 8, UInt8, "uint8"},
                                                            {Unsigned, 16, UInt16, "uint16"},
                                                            {Unsigned, 32, UInt32, "uint32"},
                                                            {Unsigned, 64, UInt64, "uint64"},
                                                            {Boolean, 8, UInt8, "bool"}});
    for (const KnownType& each : known)
        if (each.kind == tensor.typeKind && each.bits == tensor.bits && tensor.lanes == 1) return each;
    throw Error("The array must hold integers, booleans, or real numbers of 16 to 64 bits. Convert it to float32.");
}

} // namespace

DlpackArray::DlpackArray(py::capsule capsule) : m_capsule(std::move(capsule)) {
    const auto* tensor = static_cast<const Tensor*>(PyCapsule_GetPointer(m_capsule.ptr(), "dltensor"));
    if (!tensor) throw py::error_already_set();
    const KnownType& known = typeOf(*tensor);
    m_type = known.type;
    m_typeName = known.name;
    m_cellBytes = known.bits / 8;
    m_cells = static_cast<const std::byte*>(tensor->data) + tensor->byteOffset;
    if (reinterpret_cast<std::uintptr_t>(m_cells) % m_cellBytes != 0)
        throw Error("The array's values are not aligned in memory. Pass a copy of it.");
    if (tensor->deviceKind == cudaMemory || tensor->deviceKind == managedMemory) m_gpu = tensor->deviceNumber;
    m_shape.assign(tensor->shape, tensor->shape + tensor->dimensions);
    m_steps.resize(m_shape.size());
    for (py::ssize_t axis = tensor->dimensions - 1, step = 1; axis >= 0; step *= m_shape[axis--])
        m_steps[axis] = tensor->steps ? tensor->steps[axis] : step;
}

DeviceMatrix DlpackArray::matrix() const {
    if (m_shape.size() != 2 || !m_gpu)
        throw py::type_error("The engine was given an array that is no matrix on a GPU.");
    DeviceMatrix only;
    forMatrices([&](const DeviceMatrix& each) { only = each; });
    return only;
}

void DlpackArray::forMatrices(const std::function<void(const DeviceMatrix&)>& visit) const {
    Shape shape = m_shape, steps = m_steps;
    shape.resize(std::max<std::size_t>(shape.size(), 2), 1);
    steps.resize(shape.size());
    const std::function<void(const std::byte*, std::size_t)> walk = [&](const std::byte* cells, std::size_t axis) {
        if (axis + 2 == shape.size())
            return visit({cells, m_type, static_cast<std::size_t>(shape[axis]), static_cast<std::size_t>(shape.back()),
                          steps[axis], steps.back(), m_gpu.value()});
        for (py::ssize_t index = 0; index < shape[axis]; ++index)
            walk(cells + index * steps[axis] * m_cellBytes, axis + 1);
    };
    walk(m_cells, 0);
}

py::object DlpackArray::download(const Call& call) const {
    const bool narrow = fitsFloat(m_type);
    double bytes = narrow ? sizeof(float) : sizeof(double);
    for (const py::ssize_t length : m_shape) bytes *= static_cast<double>(length);
    requireHostMemory(bytes, "a copy of the array");
    const py::object copy = py::module_::import("numpy").attr("empty")(m_shape, narrow ? "float32" : "float64");
    const py::buffer_info buffer = py::buffer(copy).request(true);
    const auto fill = [&](auto* out) {
        Call{BackendChoice::Cuda, call.threads, call.progress}.run(
            [&](const Execution& execution, const ProgressCallback& progress) {
                execute(execution, progress, [&](Backend& backend, Pacer& pacer) {
                    forMatrices([&](const DeviceMatrix& matrix) {
                        pacer.report(Phase::Download);
                        lloyd::download(matrix, out, backend, pacer);
                        out += matrix.rows * matrix.columns;
                    });
                });
            });
    };
    narrow ? fill(static_cast<float*>(buffer.ptr)) : fill(static_cast<double*>(buffer.ptr));
    return copy;
}

py::object DlpackArray::hostBits() const {
    if (m_gpu || m_type != CellType::BFloat16) throw py::type_error("The array is not one of bfloat16 in host memory.");
    Shape strides = m_steps;
    for (py::ssize_t& stride : strides) stride *= m_cellBytes;
    const auto view = py::memoryview::from_buffer(reinterpret_cast<const std::uint16_t*>(m_cells), m_shape, strides);
    return py::module_::import("numpy").attr("array")(view, "uint32");
}

void bindDlpackArray(py::module_& module) {
    py::class_<DlpackArray>(module, "DlpackArray")
        .def(py::init<py::capsule>())
        .def_property_readonly("shape", [](const DlpackArray& array) { return py::tuple(py::cast(array.shape())); })
        .def_property_readonly("type_name", &DlpackArray::typeName)
        .def("__len__", [](const DlpackArray& array) { return array.shape().at(0); })
        .def("download", &DlpackArray::download)
        .def("host_bits", &DlpackArray::hostBits);
}

} // namespace lloyd::python
