"""Calls release the GIL, stop on request, report their progress, and run where they are told to."""

import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import lloydscope as ls

NOISE = np.random.default_rng(0).random((20_000, 4))
CALLS = {
    "KMeans": lambda: ls.KMeans().fit(NOISE),
    "GaussianMixture": lambda: ls.GaussianMixture(3).fit(NOISE),
    "DBSCAN": lambda: ls.DBSCAN(0.1).fit(NOISE),
    "HDBSCAN": lambda: ls.HDBSCAN().fit(NOISE),
    "AgglomerativeClustering": lambda: ls.AgglomerativeClustering().fit(NOISE),
    "UMAP": lambda: ls.UMAP().fit(NOISE),
    "pairwise_distances": lambda: ls.pairwise_distances(NOISE, NOISE[:50]),
    "quantize": lambda: ls.quantize(NOISE.reshape(100, 200, 4), 8),
}


def test_another_thread_runs_and_stops_a_call_with_ctrl_c():
    """The call would take days, and runs no Python code that could hand over the GIL or notice the signal."""
    script = """if True:
        import os, signal, threading, numpy, lloydscope
        rows = numpy.random.default_rng(0).random((20_000, 4))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            lloydscope.KMeans(n_init=10**9).fit(rows)
        except KeyboardInterrupt:
            print(lloydscope.KMeans(3).fit(rows).cluster_centers_.shape)
    """
    assert (
        subprocess.check_output([sys.executable, "-c", script], timeout=120)
        == b"(3, 4)\n"
    )


def test_python_ends_cleanly_while_a_daemon_thread_is_in_a_call():
    script = """if True:
        import threading, time, numpy, lloydscope
        rows = numpy.random.default_rng(0).random((20_000, 4))
        def work():
            with lloydscope.using(progress=lambda progress: None):
                lloydscope.KMeans(n_init=10**9).fit(rows)
        threading.Thread(target=work, daemon=True).start()
        time.sleep(0.3)
    """
    assert subprocess.call([sys.executable, "-c", script], timeout=120) == 0


@pytest.mark.parametrize("name", CALLS)
def test_an_exception_from_progress_stops_the_call(name):
    seen = []

    def stop(progress):
        seen.append((progress, threading.current_thread()))
        raise LookupError("enough")

    with ls.using(progress=stop), pytest.raises(LookupError, match="enough"):
        CALLS[name]()
    [(progress, thread)] = seen
    assert progress.stage and 0 <= progress.fraction <= 1
    assert thread is threading.current_thread()


def test_progress_names_each_stage_and_ends_with_the_block():
    seen = []
    with ls.using(progress=seen.append), ls.using(threads=1):
        ls.KMeans(n_init=3).fit(NOISE)
    assert {"Seeding", "Iterations"} <= {each.stage for each in seen}
    assert {each.start for each in seen} == {0, 1, 2}
    seen.clear()
    ls.KMeans().fit(NOISE)
    assert not seen


def test_verbose_prints_the_progress(capsys):
    ls.KMeans(verbose=1).fit(NOISE)
    assert "Iterations" in capsys.readouterr().out


def test_threads_and_backends_give_the_same_bits():
    def centers(backend, threads):
        with ls.using(backend=backend, threads=threads):
            return ls.KMeans(random_state=1).fit(NOISE).cluster_centers_

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(centers, ["cpu", "cpu", "auto", "auto"], [1, 0, 1, 2])
    for other in others:
        assert_array_equal(other, first)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_cluster_on_the_cpu():
    with ls.using(backend="cpu"):
        inertia = ls.KMeans(random_state=1).fit(NOISE).inertia_
        if (child := os.fork()) == 0:
            signal.alarm(60)
            try:
                os._exit(ls.KMeans(random_state=1).fit(NOISE).inertia_ != inertia)
            finally:
                os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_the_gpu_is_used_or_its_absence_explained(cli):
    devices = cli("devices")
    assert ls.device().backend == devices["backend"]
    [gpu] = (each for each in devices["devices"] if each["backend"] == "cuda")
    with ls.using(backend="cuda"):
        if gpu["available"]:
            assert ls.device() == ("cuda", gpu["device"])
            return
        with pytest.raises(ls.DeviceError) as failure:
            ls.KMeans().fit(NOISE)
    assert str(failure.value) == gpu["reason"]


def test_a_note_is_a_warning_at_the_users_line():
    model = ls.KMeans(3)
    with pytest.warns(ls.LloydscopeWarning, match="only 2 distinct") as caught:
        model.fit_transform([[0], [0], [1]])
    assert caught[0].filename == __file__
    assert len(model.cluster_centers_) == 2
