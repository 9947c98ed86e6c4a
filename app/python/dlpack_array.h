#pragma once

#include "app/python/arrays.h"
#include "app/python/call.h"

namespace lloyd::python {

/// Another library's array, borrowed through the capsule that its `__dlpack__` gave. It is for what NumPy cannot take:
/// an array on a GPU, and bfloat16. Make and destroy it with the GIL.
class DlpackArray {
public:
    /// Throws an `Error` for a type that holds no real numbers.
    explicit DlpackArray(py::capsule capsule);

    const Shape& shape() const { return m_shape; }

    /// NumPy's name of the type, or "bfloat16".
    const std::string& typeName() const { return m_typeName; }

    /// These two need an array on a GPU, and the first needs two dimensions.
    DeviceMatrix matrix() const;
    py::object download(const Call& call) const;

    /// Copies the bits of an array of bfloat16 in host memory, each into a uint32.
    py::object hostBits() const;

private:
    /// Calls `visit` with each matrix that the last two axes make, in C order.
    void forMatrices(const std::function<void(const DeviceMatrix&)>& visit) const;

    py::capsule m_capsule; ///< It stays unconsumed, so that it frees the array itself.
    const std::byte* m_cells;
    CellType m_type;
    std::string m_typeName;
    py::ssize_t m_cellBytes;
    Shape m_shape, m_steps;
    std::optional<int> m_gpu;
};

void bindDlpackArray(py::module_& module);

} // namespace lloyd::python
