"""Who takes part, and in which rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any

from peers import (
    analysis_peers,
    cpu_peers,
    label_peers,
    map_peers,
    mixture,
    torch_peers,
)
from peers.ours import Row
from peers.problem import Problem, Run


@dataclass(frozen=True)
class Entrant:
    """One way to call a peer. Where a peer has several, the fastest stands for it."""

    peer: str
    packages: tuple[str, ...]
    """The names under which it may have been installed."""
    load: Callable[[], Any]
    takes: Callable[[Row], bool]
    prepare: Callable[[Problem], Run]
    way: str = ""
    can_use_gpu: bool = True
    can_sample: bool = True
    """Whether its time on a part of the rows can be scaled up to all of them."""
    spins: bool = False
    """Whether its threads go on using the CPU after a run, so that its process must end before anything else is timed."""

    @property
    def name(self) -> str:
        return f"{self.peer} ({self.way})" if self.way else self.peer

    def on_gpu(self, row: Row) -> bool:
        return self.can_use_gpu and row.backend == "cuda"


def is_gpu_lloyd(row: Row) -> bool:
    return row.is_lloyd and row.backend == "cuda"


def is_cpu_matrix(row: Row) -> bool:
    return row.is_matrix and row.backend == "cpu"


def needs_padding(row: Row) -> bool:
    return is_gpu_lloyd(row) and torch_peers.width_for_triton(row.d) != row.d


def flash(peer: str, load: Callable[[], Any]) -> tuple[Entrant, Entrant]:
    """A k-means in Triton, on the data as it is and padded."""
    prepare = partial(torch_peers.flash, load=load)
    plain = Entrant(peer, (peer,), load, is_gpu_lloyd, prepare)
    return plain, replace(
        plain, takes=needs_padding, prepare=partial(prepare, padded=True), way="padded"
    )


def scikit_learn(
    way: str,
    takes: Callable[[Row], bool],
    prepare: Callable[[Problem], Run],
    can_sample: bool = True,
) -> Entrant:
    return Entrant(
        "scikit-learn",
        ("scikit-learn",),
        partial(import_module, "sklearn.cluster"),
        takes,
        prepare,
        way,
        can_use_gpu=False,
        can_sample=can_sample,
    )


def of_method(
    method: str,
    backend: str,
    peer: str,
    prepare: Callable[[Problem], Run],
    way: str = "",
    module: str = "",
    package: str = "",
    suits: Callable[[Row], bool] = lambda row: True,
) -> Entrant:
    """A peer for one method's rows on one backend. Its module and package are called like it, unless they are named."""
    return Entrant(
        peer,
        (package or peer,),
        partial(import_module, module or peer),
        lambda row: (row.method, row.backend) == (method, backend) and suits(row),
        prepare,
        way,
    )


cpu_map = partial(of_method, "umap", "cpu", "umap-learn", module="umap")
gpu_mixture = partial(of_method, "gmm", "cuda", module="torch", package="torch")
cpu_mixture = partial(of_method, "gmm", "cpu", "scikit-learn", module="sklearn.mixture")
gpu_hdbscan = partial(
    of_method, "hdbscan", "cuda", "flashlib", module="flashlib.primitives.hdbscan"
)
cpu_ward = partial(of_method, "agglomerative", "cpu", "fastcluster")

ENTRANTS = (
    gpu_mixture("pytorch", mixture.pytorch),
    gpu_mixture("pytorch-moments", mixture.pytorch_by_moments),
    cpu_mixture(mixture.scikit_learn),
    cpu_mixture(mixture.scikit_learn_on_one_thread, way="one thread"),
    of_method(
        "dbscan",
        "cuda",
        "flashlib",
        label_peers.flashlib_dbscan,
        module="flashlib.primitives.dbscan",
    ),
    replace(of_method("dbscan", "cpu", "dbscan", label_peers.dbscan), spins=True),
    gpu_hdbscan(label_peers.flashlib_hdbscan),
    gpu_hdbscan(
        label_peers.flashlib_sparse_hdbscan,
        way="sparse",
        suits=lambda row: row.n < 150_000,
    ),
    of_method("hdbscan", "cpu", "fast_hdbscan", label_peers.fast_hdbscan),
    cpu_ward(label_peers.fastcluster_on_vectors, way="vectors"),
    cpu_ward(label_peers.fastcluster_on_matrix, way="matrix"),
    of_method(
        "umap",
        "cuda",
        "flashlib",
        map_peers.flashlib,
        module="flashlib.primitives.umap",
    ),
    cpu_map(partial(map_peers.umap_learn, legacy=True), way="default"),
    cpu_map(partial(map_peers.umap_learn, legacy=False), way="adam"),
    *flash("flash-kmeans", torch_peers.import_flash_kmeans),
    *flash("flashlib", torch_peers.import_flashlib),
    Entrant(
        "flashlib",
        ("flashlib",),
        partial(import_module, "flashlib.primitives.knn"),
        lambda row: (row.job, row.backend) == ("neighbors", "cuda"),
        analysis_peers.flashlib_neighbors,
    ),
    Entrant(
        "flashlib",
        ("flashlib",),
        partial(import_module, "flashlib.primitives.pca"),
        lambda row: (row.job, row.backend) == ("components", "cuda"),
        analysis_peers.flashlib_components,
    ),
    scikit_learn(
        "PCA",
        lambda row: (row.job, row.backend) == ("components", "cpu"),
        analysis_peers.scikit_learn_components,
        can_sample=False,
    ),
    Entrant(
        "flashlib-float16",
        ("flashlib",),
        torch_peers.import_flashlib,
        lambda row: is_gpu_lloyd(row) and "embeddings" in row.name,
        partial(torch_peers.flash, load=torch_peers.import_flashlib, dtype="float16"),
    ),
    Entrant(
        "pytorch",
        ("torch",),
        partial(import_module, "torch"),
        is_gpu_lloyd,
        torch_peers.pytorch,
    ),
    Entrant(
        "torch.cdist",
        ("torch",),
        partial(import_module, "torch"),
        lambda row: row.is_matrix,
        torch_peers.cdist,
    ),
    Entrant(
        "torch.cdist",
        ("torch",),
        partial(import_module, "torch"),
        lambda row: row.metric == "l2",
        torch_peers.exact_cdist,
        way="exact",
    ),
    scikit_learn("Lloyd", lambda row: row.is_lloyd, cpu_peers.scikit_learn_lloyd),
    scikit_learn(
        "Lloyd, one thread",
        lambda row: row.is_lloyd and row.backend == "cpu",
        cpu_peers.scikit_learn_lloyd_on_one_thread,
    ),
    scikit_learn("Elkan", lambda row: row.is_lloyd, cpu_peers.scikit_learn_elkan),
    scikit_learn(
        "k-means++", lambda row: row.job == "seeding", cpu_peers.scikit_learn_seeding
    ),
    scikit_learn(
        "pairwise",
        lambda row: is_cpu_matrix(row) and row.metric == "l2",
        cpu_peers.scikit_learn_distances,
        can_sample=False,
    ),
    Entrant(
        "faiss",
        ("faiss-cpu",),
        partial(import_module, "faiss"),
        lambda row: row.is_lloyd and row.backend == "cpu",
        cpu_peers.faiss,
        can_use_gpu=False,
    ),
    Entrant(
        "opencv",
        ("opencv-python-headless", "opencv-python"),
        partial(import_module, "cv2"),
        lambda row: row.is_lloyd,
        cpu_peers.opencv,
        can_use_gpu=False,
    ),
    Entrant(
        "scipy",
        ("scipy",),
        partial(import_module, "scipy.spatial.distance"),
        lambda row: row.is_matrix,
        cpu_peers.scipy_cdist,
        way="cdist",
        can_use_gpu=False,
    ),
    Entrant(
        "scipy",
        ("scipy",),
        partial(import_module, "scipy.spatial.distance"),
        is_cpu_matrix,
        cpu_peers.scipy_pdist,
        way="pdist",
        can_use_gpu=False,
        can_sample=False,
    ),
)
