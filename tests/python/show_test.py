"""`show` with the real window, offscreen. tests/gui/shell/hosted_window_test.cpp has what a user does in it."""

import os
import signal
import stat
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sklearn.cluster
from numpy.testing import assert_array_equal

import lloydscope as ls


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """The folder for temporary files, which must be empty in the end."""
    folder = tmp_path / "temporary"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert not list(folder.iterdir())


@pytest.mark.parametrize(
    "model",
    [
        ls.KMeans(9, init="random", n_init=2, refine=True),
        ls.KMeans(4, metric="cosine", random_state=2**64 - 1),
        ls.KMeans(3, init=[[1000, 0, -7], [1001, 9, -7], [1002, -9, -7]]),
        ls.GaussianMixture(6, covariance_type="diag", init_params="k-means++"),
        ls.DBSCAN(1.5, min_samples=8),
        ls.HDBSCAN(9, 4, 1.3, cluster_selection_method="leaf"),
        ls.AgglomerativeClustering(None, linkage="average", distance_threshold=8),
    ],
    ids=repr,
)
def test_the_window_repeats_the_fit(model, blobs):
    labels = model.fit_predict(blobs)
    outcome = ls.show(blobs, model, wait=False).close()
    assert_array_equal(outcome.labels, labels)
    assert_array_equal(outcome.selection, np.zeros(len(blobs), bool))


def test_an_awkward_frame_keeps_its_rows_and_numbers(blobs):
    frame = pd.DataFrame(blobs, columns=["3", "latitude", 'a "b",\nc']).astype(
        {"3": "f4"}
    )
    frame["id"] = range(len(frame))
    frame["date"] = 20240101 + frame["id"] % 28
    frame["flag"] = frame["id"] % 2 == 0
    frame["same"] = -999
    numbers = frame.copy()
    frame.insert(1, "note", ["# one", "Total", None, "two\nlines", "é;\t"] * 120)
    frame.index = pd.MultiIndex.from_product([["# a", "Total"], range(300)])
    before = frame.copy()
    model = ls.KMeans(40, random_state=0)
    assert_array_equal(
        ls.show(frame, model, wait=False).close().labels, model.fit_predict(numbers)
    )
    model.fit(numbers[["flag", "3"]])
    assert_array_equal(ls.show(frame, model, wait=False).close().labels, model.labels_)
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame])
def test_without_an_estimator_the_window_chooses(form, blobs):
    blobs[[0, 5, -1]] = np.nan
    labels = ls.show(form(blobs), wait=False).close().labels
    assert_array_equal(np.flatnonzero(labels < 0), [0, 5, len(blobs) - 1])
    assert labels.max() > 0


def test_a_map(blobs):
    assert len(ls.show(blobs, ls.UMAP(), wait=False).close().labels) == len(blobs)


def test_the_data_is_private_and_has_no_name(temporary, blobs, tmp_path):
    window = ls.show(blobs, wait=False)
    [folder] = temporary.iterdir()
    [link] = folder.iterdir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o500
    assert (stat.S_IMODE(link.stat().st_mode), link.stat().st_nlink) == (0o600, 0)
    assert window.close().labels is not None
    assert str(folder) not in (tmp_path / "config/lloydscope/window.conf").read_text()


def test_ctrl_c_closes_the_window(blobs):
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        ls.show(blobs)
    signal.signal(signal.SIGINT, before)


def test_the_window_ends_with_python(temporary):
    script = """if True:
        import numpy, lloydscope
        endless = lloydscope.KMeans(n_init=10**9)
        print(lloydscope.show(numpy.random.rand(1000, 2), endless, wait=False)._process.pid)
    """
    pid = int(
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"TMPDIR": str(temporary)}
        )
    )
    for _ in range(600):
        try:
            if "zombie" in Path(f"/proc/{pid}/status").read_text():
                return
        except OSError:
            return
        time.sleep(0.1)
    os.kill(pid, signal.SIGKILL)
    pytest.fail("The window is still open.")


def test_says_how_to_get_the_window(monkeypatch, blobs):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(FileNotFoundError, match="dev package"):
        ls.show(blobs)


def test_says_why_the_window_failed(monkeypatch, blobs):
    with pytest.raises(RuntimeError, match="column"):
        ls.show(pd.DataFrame({"words": ["a b c", "d e f"]}), wait=False).close()
    monkeypatch.setenv("QT_QPA_PLATFORM", "missing")
    with pytest.raises(RuntimeError, match="platform plugin"):
        ls.show(blobs)


def test_refuses_what_the_window_could_not_repeat(blobs):
    with pytest.raises(TypeError, match="sklearn"):
        ls.show(blobs, sklearn.cluster.KMeans())
    with pytest.raises(ValueError, match="weights_init"):
        ls.show(blobs, ls.GaussianMixture(weights_init=[1]))
    with pytest.raises(ValueError, match="NaN"):
        ls.show([[0], [np.nan]], ls.DBSCAN())
