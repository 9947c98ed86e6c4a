"""From what a user has to the arrays that the engine reads."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

Data: TypeAlias = Any
"""Anything with rows of numbers: a NumPy array, a frame, nested lists, or a DLPack array in host memory."""
Matrix: TypeAlias = NDArray[np.floating]
Doubles: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.int32]

#: For scikit-learn's `check_array`. The engine itself finds values that are not finite, as it reads them.
CONVERSION = {"dtype": [np.float64, np.float32], "ensure_all_finite": False}

# DLPack's numbers for the CPU's memory, and for that which CUDA or ROCm has pinned.
_HOST_DEVICES = (1, 3, 11)


def from_dlpack(data: Data) -> Data:
    """Returns a NumPy view of another library's array, and anything else as it is."""
    if np.ma.is_masked(data):
        raise ValueError(
            "The array has masked values. Fill them, or leave out their rows."
        )
    if isinstance(data, np.ndarray) or not hasattr(type(data), "__dlpack_device__"):
        return data
    if data.__dlpack_device__()[0] not in _HOST_DEVICES:
        raise TypeError(
            "The array lies on a GPU, and Lloydscope reads only the host's memory. "
            "Pass tensor.cpu() for PyTorch, or array.get() for CuPy."
        )
    return np.from_dlpack(data)


def in_rows(matrix: Matrix) -> Matrix:
    """Copies the matrix only if the engine cannot read it as it lies. It can skip between rows, but not within one."""
    step, size = matrix.strides[0], matrix.itemsize
    readable = matrix.flags.c_contiguous or (
        matrix.strides[1] == size
        and step >= size * matrix.shape[1]
        and step % size == 0
    )
    return matrix if readable and matrix.flags.aligned else matrix.copy(order="C")


def matrix_of(data: Data, name: str) -> Matrix:
    return in_rows(check_array(from_dlpack(data), input_name=name, **CONVERSION))


def doubles_of(name: str, values: Data, shape: tuple[int, ...]) -> Doubles:
    """Converts a parameter that is an array of this shape."""
    array = np.array(from_dlpack(values), dtype=np.float64, order="C")
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity.")
    return array


def weights_of(sample_weight: Data | None, rows: int) -> Doubles | None:
    if sample_weight is None:
        return None
    if np.isscalar(sample_weight):
        sample_weight = np.full(rows, sample_weight)
    weights = doubles_of("sample_weight", sample_weight, (rows,))
    if weights.min() < 0 or not weights.any():
        raise ValueError(
            "Each sample_weight must be zero or more, and some must be above zero."
        )
    return weights


def require_finite(name: str, matrix: Matrix) -> None:
    finite = np.isfinite(matrix)
    if not finite.all():
        row, column = np.unravel_index(finite.argmin(), finite.shape)
        kind = "NaN" if np.isnan(matrix[row, column]) else "infinity"
        raise ValueError(
            f"{name} contains {kind}, first at [{row}, {column}]. Fill such values, or leave out their rows."
        ) from None


@contextmanager
def naming_gaps(**matrices: Matrix) -> Iterator[None]:
    """Where the engine refuses a value that is not finite, says where it is as Python counts, from 0."""
    try:
        yield
    except ValueError:
        for name, matrix in matrices.items():
            require_finite(name, matrix)
        raise


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Divides a pass in NumPy, so that it needs little memory and Ctrl-C need not wait."""
    step = max(1, 2**20 // columns)
    return (slice(first, first + step) for first in range(0, rows, step))
