"""Data goes in as users have it."""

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
    assert_array_equal(
        ls.pairwise_distances(FORMS[form](rows)), ls.pairwise_distances(rows)
    )


def test_one_row_repeated_by_broadcasting():
    assert not ls.pairwise_distances(np.broadcast_to([1.0, 2.0], (5, 2))).any()


def test_rows_that_lie_apart_are_not_copied():
    rows = np.random.default_rng(0).random((100_000, 8))[:, :5]
    tracemalloc.start()
    ls.KMeans(2, max_iter=2).fit(rows)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < rows.nbytes / 10


@pytest.mark.filterwarnings("ignore:No row has enough")
def test_results_are_ordinary_arrays_that_outlive_their_model(blobs):
    labels = ls.DBSCAN(1e-9).fit(blobs).labels_
    labels += 1
    assert type(labels) is np.ndarray and not labels.any()
    assert ls.DBSCAN(1e-9).fit(blobs).components_.shape == (0, 3)


@pytest.mark.parametrize(
    ("data", "error", "cause"),
    [
        (Foreign(np.eye(3), device=2), TypeError, "lies on a GPU"),
        (scipy.sparse.eye(3), TypeError, "[Ss]parse"),
        ([[1, 2], [3, np.nan]], ValueError, r"NaN, first at \[1, 1\]"),
        ([[-np.inf, 2], [3, 4]], ValueError, r"infinity, first at \[0, 0\]"),
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}), ValueError, "NaN"),
        (pd.DataFrame({"a": ["one", "two"]}), ValueError, "'one'"),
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
