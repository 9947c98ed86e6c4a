"""From what a user has to the arrays that the engine reads."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array

from ._dlpack import GpuMatrix, from_dlpack, to_host

Data: TypeAlias = Any
"""Anything with rows of numbers: a NumPy array, a frame, nested lists, or a DLPack array such as a tensor."""
Matrix: TypeAlias = NDArray[np.floating]
Rows: TypeAlias = Matrix | GpuMatrix
"""What the engine clusters."""
Doubles: TypeAlias = NDArray[np.float64]
Labels: TypeAlias = NDArray[np.int32]

#: For scikit-learn's `check_array`. The engine itself finds values that are not finite, as it reads them.
CONVERSION = {"dtype": [np.float64, np.float32], "ensure_all_finite": False}

_FLOATS = {np.dtype(np.float64), np.dtype(np.float32)}


def array_of(data: Data) -> Data:
    """Returns a NumPy array for another library's, and anything else as it is."""
    if np.ma.is_masked(data):
        raise ValueError(
            "The array has masked values. Fill them, or leave out their rows."
        )
    # scikit-learn's conversion would count nanoseconds, and take a missing date for -9e18.
    if _is_frame(data) and any(kind.kind in "mM" for kind in data.dtypes):
        raise _refusal_of_columns(_columns_without_numbers(data))
    if getattr(getattr(data, "dtype", None), "kind", None) in ("m", "M"):
        raise ValueError(
            "The array holds dates or durations. Convert them to numbers, such as days."
        )
    return from_dlpack(data)


def on_host(rows: Rows) -> Matrix:
    """Downloads rows that lie on a GPU, into the type that `CONVERSION` would give them."""
    if not isinstance(rows, GpuMatrix):
        return rows
    narrow = rows.type_name in ("float32", "bfloat16")
    return to_host(rows, "float32" if narrow else "float64")


def plain_matrix_of(data: Data) -> Matrix | None:
    """Returns the values of an array or a frame of floats, which need none of scikit-learn's slow checks."""
    if _is_frame(data) and set(data.dtypes) <= _FLOATS:
        data = data.to_numpy()
    plain = type(data) is np.ndarray and data.ndim == 2 and data.dtype in _FLOATS
    return aligned(data) if plain and data.size > 0 else None


def _is_frame(data: Data) -> bool:
    pandas = sys.modules.get("pandas")  # Whoever has a frame has imported it.
    return pandas is not None and isinstance(data, pandas.DataFrame)


def aligned(matrix: Matrix) -> Matrix:
    """For a fit or a prediction, which reads any strides."""
    return matrix if matrix.flags.aligned else matrix.copy()


def in_rows(matrix: Matrix) -> Matrix:
    """For distances and scores, which can skip between rows but not within one. It copies only where it must."""
    step, size = matrix.strides[0], matrix.itemsize
    readable = matrix.flags.c_contiguous or (
        matrix.strides[1] == size
        and step >= size * matrix.shape[1]
        and step % size == 0
    )
    return matrix if readable and matrix.flags.aligned else matrix.copy(order="C")


def matrix_of(data: Data, name: str) -> Matrix:
    """Returns the rows in host memory."""
    with naming_columns(data):
        return in_rows(check_array(array_of(data), input_name=name, **CONVERSION))


def doubles_of(name: str, values: Data, shape: tuple[int, ...]) -> Doubles:
    """Converts a parameter that is an array of this shape."""
    array = np.array(array_of(values), dtype=np.float64, order="C")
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
def naming_gaps(**matrices: Rows) -> Iterator[None]:
    """Where the engine refuses a value that is not finite, says where it is as Python counts, from 0."""
    try:
        yield
    except ValueError:
        for name, matrix in matrices.items():
            require_finite(name, on_host(matrix))
        raise


@contextmanager
def naming_columns(data: Data) -> Iterator[None]:
    """Where a pandas frame cannot be converted, says which of its columns hold no numbers."""
    try:
        yield
    except (TypeError, ValueError) as error:
        if not _is_frame(data):
            raise
        others = _columns_without_numbers(data)
        if not others:
            raise
        raise _refusal_of_columns(others) from error


def _refusal_of_columns(names: list[Any]) -> ValueError:
    return ValueError(
        f"These columns do not hold numbers: {names}. Encode them, or leave them out with select_dtypes('number')."
    )


def _columns_without_numbers(frame: Any) -> list[Any]:
    return [name for name, column in frame.items() if not _holds_numbers(column)]


def _holds_numbers(column: Any) -> bool:
    try:
        column.astype(np.float64)
    except (TypeError, ValueError):
        return False
    return column.dtype.kind not in "mM"


def row_blocks(rows: int, columns: int) -> Iterator[slice]:
    """Divides a pass in NumPy, so that it needs little memory and Ctrl-C need not wait."""
    step = max(1, 2**20 // columns)
    return (slice(first, first + step) for first in range(0, rows, step))
