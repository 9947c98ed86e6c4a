"""Data goes in as users have it."""

import ctypes
import tracemalloc

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_array_equal

import lloydscope as ls


class Foreign:
    """Another library's array, which offers nothing but DLPack."""

    def __init__(self, array, device=1):
        self.array, self.device = array, device

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)

    def __dlpack_device__(self):
        return self.device, 0


class BFloat16(Foreign):
    """The upper halves of float32 values, which NumPy exports as integers and this relabels."""

    def __init__(self, rows):
        super().__init__((rows.astype("f4").view("u4") >> 16).astype("u2"))

    def __dlpack__(self, **options):
        capsule = self.array.__dlpack__()
        address_of = ctypes.PYFUNCTYPE(
            ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p
        )(("PyCapsule_GetPointer", ctypes.pythonapi))
        kind_offset, bfloat_kind = 20, 4
        ctypes.c_uint8.from_address(
            address_of(capsule, b"dltensor") + kind_offset
        ).value = bfloat_kind
        return capsule


def unaligned(rows):
    return np.frombuffer(b"." + rows.tobytes(), offset=1).reshape(rows.shape)


def in_records(rows):
    records = np.zeros(len(rows), [("values", "f8", 3), ("flag", "u1")])
    records["values"] = rows
    return records["values"]


def mapped(rows):
    np.save("rows.npy", rows)
    return np.load("rows.npy", mmap_mode="r")


FORMS = {
    "Fortran order": np.asfortranarray,
    "some columns": lambda rows: np.hstack([rows, np.full_like(rows, np.nan)])[:, :3],
    "every other row": lambda rows: rows.repeat(2, axis=0)[::2],
    "every other column": lambda rows: rows.repeat(2, axis=1)[:, ::2],
    "backwards": lambda rows: rows[::-1, ::-1].copy()[::-1, ::-1],
    "big-endian": lambda rows: rows.astype(">f8"),
    "float32": lambda rows: rows.astype("f4"),
    "float16": lambda rows: rows.astype("f2"),
    "int16": lambda rows: rows.astype("i2"),
    "objects": lambda rows: rows.astype(object),
    "unaligned": unaligned,
    "records": in_records,
    "read-only file": mapped,
    "lists": np.ndarray.tolist,
    "frame": pd.DataFrame,
    "frame of mixed types": lambda rows: pd.DataFrame(rows).astype(
        {0: "Int64", 1: "f4"}
    ),
    "DLPack": Foreign,
    "DLPack, transposed": lambda rows: Foreign(np.asfortranarray(rows)),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_bits(form, blobs):
    rows = blobs.round()
    expected = ls.KMeans(random_state=0).fit(rows)
    found = ls.KMeans(random_state=0).fit(FORMS[form](rows))
    assert_array_equal(found.cluster_centers_, expected.cluster_centers_)
    assert_array_equal(found.labels_, expected.labels_)
    assert_array_equal(found.predict(FORMS[form](rows)), expected.labels_)
    assert found.score(FORMS[form](rows)) == expected.score(rows)
    assert_array_equal(
        ls.pairwise_distances(FORMS[form](rows)), ls.pairwise_distances(rows)
    )


def test_bfloat16_is_read_as_float32():
    rows = np.array([[1.5, -2, 300], [0, 2.0**100, -0.125]], np.float32).T
    assert_array_equal(
        ls.pairwise_distances(BFloat16(rows), metric="manhattan"),
        ls.pairwise_distances(rows, metric="manhattan"),
        strict=True,
    )


def test_one_row_repeated_by_broadcasting():
    assert not ls.pairwise_distances(np.broadcast_to([1.0, 2.0], (5, 2))).any()


@pytest.mark.parametrize(
    "form", ["some columns", "every other column", "Fortran order", "frame"]
)
def test_floats_are_not_copied(form):
    rows = np.random.default_rng(0).random((200_000, 3))
    data = FORMS[form](rows)
    tracemalloc.start()
    ls.KMeans(2, max_iter=2).fit(data)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < rows.nbytes / 10


@pytest.mark.filterwarnings("ignore:No row has enough")
def test_results_are_ordinary_arrays_that_outlive_their_model(blobs):
    labels = ls.DBSCAN(1e-3).fit(blobs).labels_
    labels += 1
    assert type(labels) is np.ndarray and not labels.any()
    assert ls.DBSCAN(1e-3).fit(blobs).components_.shape == (0, 3)


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (Foreign(np.eye(3), device=8), TypeError, "not an NVIDIA GPU"),
        (scipy.sparse.eye(3), TypeError, "[Ss]parse"),
        ([[1, 2], [3, np.nan]], ValueError, r"NaN, first at \[1, 1\]"),
        ([[-np.inf, 2], [3, 4]], ValueError, r"infinity, first at \[0, 0\]"),
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}), ValueError, "NaN"),
        (pd.DataFrame({"a": ["one", "two"], "b": 1}), ValueError, r"numbers: \['a'\]"),
        (
            pd.DataFrame({"a": [1.5], "day": pd.Timestamp("2020")}),
            ValueError,
            r"numbers: \['day'\]",
        ),
        (np.ma.masked_equal(np.eye(3), 1), ValueError, "masked"),
        (np.zeros(3), ValueError, "2D"),
        (np.zeros((0, 3)), ValueError, "0 sample"),
        (np.zeros((2, 16_385)), ValueError, "16,384"),
    ],
)
def test_bad_data_is_refused_with_its_cause(data, error, cause):
    for call in (
        ls.KMeans(1).fit,
        ls.HDBSCAN().fit,
        ls.UMAP().fit,
        ls.pairwise_distances,
    ):
        with pytest.raises(error, match=cause):
            call(data)


@pytest.mark.parametrize("unit", ["datetime64[s]", "timedelta64[s]"])
def test_refuses_times_without_other_columns(unit):
    times = np.array([[1], [0], [5], [9]]).astype(unit)
    times[1] = "NaT"
    with pytest.raises(ValueError, match="dates or durations"):
        ls.KMeans(2).fit(times)
    with pytest.raises(ValueError, match=r"do not hold numbers: \['when'\]"):
        ls.pairwise_distances(pd.DataFrame(times, columns=["when"]))
