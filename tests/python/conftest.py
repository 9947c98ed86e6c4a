"""The tests import the package as Python finds it, and take Lloydscope's two programs from the PATH."""

import json
import subprocess

import pytest
from sklearn.datasets import make_blobs


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test has a folder to itself, and a window leaves the user's screen and settings alone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path))
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")


@pytest.fixture
def blobs():
    """Overlapping groups, far from the origin and in columns of unequal scale."""
    rows, _ = make_blobs(600, 3, centers=5, cluster_std=1.6, random_state=3)
    return rows * [1, 2, 0.5] + [1000, 0, -7]


@pytest.fixture
def cli():
    def run(*arguments):
        command = ["lloydscope-cli", *map(str, arguments), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run
