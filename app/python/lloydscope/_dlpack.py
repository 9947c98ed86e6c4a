"""Takes the arrays of other libraries, such as PyTorch, CuPy and JAX, through DLPack."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _engine
from ._execution import call, device

GpuMatrix: TypeAlias = _engine.DlpackArray
"""Rows that stay on their GPU. The object keeps them alive."""

# DLPack's numbers for the CPU's memory and that which CUDA or ROCm has pinned; and for CUDA's own and managed memory.
_HOST_DEVICES = (1, 3, 11)
_CUDA_DEVICES = (2, 13)

#: DLPack's number for CUDA's legacy default stream, which the engine waits for.
_DEFAULT_STREAM = 1


def gpu_matrix_of(data: Any) -> GpuMatrix | None:
    """Borrows a matrix on a GPU, if the engine is to run there. For anything else, `from_dlpack` is the way."""
    if _device_of(data) not in _CUDA_DEVICES or device().backend != "cuda":
        return None
    array = _borrow(data)
    return array if len(array.shape) == 2 and all(array.shape) else None


def from_dlpack(data: Any) -> Any:
    """Returns another library's array as NumPy's, which is a view where that can be, and anything else as it is."""
    place = _device_of(data)
    if place is None:
        return data
    if place in _CUDA_DEVICES:
        array = _borrow(data)
        return to_host(array, array.type_name.replace("bfloat16", "float32"))
    if place not in _HOST_DEVICES:
        raise TypeError(
            "The array lies on a device that is not an NVIDIA GPU. Copy it to the host, as with tensor.cpu()."
        )
    try:
        return np.from_dlpack(data)
    except (BufferError, RuntimeError):
        array = _engine.DlpackArray(data.__dlpack__())
        if array.type_name != "bfloat16":
            raise
    # NumPy has no bfloat16, which is the upper half of a float32.
    bits = array.host_bits()
    bits <<= 16
    return bits.view(np.float32)


def to_host(array: _engine.DlpackArray, dtype: str) -> NDArray[Any]:
    """Downloads an array from its GPU."""
    try:
        values = array.download(call())
    except _engine.DeviceError as error:
        error.add_note(
            "The array lies on a GPU. Pass tensor.cpu() or array.get() to do without it."
        )
        raise
    if dtype.endswith("int64") and values.size and values.max() >= 2.0**63:
        return (
            values  # Rounded up on its way through float64, it might not fit any more.
        )
    return values.astype(dtype, copy=False)


def _device_of(data: Any) -> int | None:
    if isinstance(data, np.ndarray) or not hasattr(type(data), "__dlpack_device__"):
        return None
    return int(data.__dlpack_device__()[0])


def _borrow(data: Any) -> _engine.DlpackArray:
    # The library makes that stream wait for the work that it has queued on its current one.
    return _engine.DlpackArray(data.__dlpack__(stream=_DEFAULT_STREAM))
