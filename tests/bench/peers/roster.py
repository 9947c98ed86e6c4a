"""Who takes part, and in which rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import Any

from peers import cpu_peers, torch_peers
from peers.ours import Row
from peers.problem import Problem, Run


@dataclass(frozen=True)
class Entrant:
    """One way to call a peer. Where a peer has two, the faster stands for it."""

    peer: str
    packages: tuple[str, ...]
    """The names under which it may have been installed."""
    load: Callable[[], Any]
    takes: Callable[[Row], bool]
    prepare: Callable[[Problem], Run]
    way: str = ""
    can_use_gpu: bool = True

    @property
    def name(self) -> str:
        return f"{self.peer} ({self.way})" if self.way else self.peer

    def on_gpu(self, row: Row) -> bool:
        return self.can_use_gpu and row.backend == "cuda"


def is_gpu_lloyd(row: Row) -> bool:
    return row.is_lloyd and row.backend == "cuda"


def needs_padding(row: Row) -> bool:
    return is_gpu_lloyd(row) and torch_peers.width_for_triton(row.d) != row.d


ENTRANTS = (
    Entrant(
        "flash-kmeans",
        ("flash-kmeans",),
        torch_peers.import_flash_kmeans,
        is_gpu_lloyd,
        torch_peers.flash_kmeans,
    ),
    Entrant(
        "flashlib",
        ("flashlib",),
        torch_peers.import_flashlib,
        is_gpu_lloyd,
        torch_peers.flashlib,
    ),
    Entrant(
        "flashlib",
        ("flashlib",),
        torch_peers.import_flashlib,
        needs_padding,
        torch_peers.flashlib_padded,
        way="padded",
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
    Entrant(
        "scikit-learn",
        ("scikit-learn",),
        partial(import_module, "sklearn.cluster"),
        lambda row: row.is_lloyd or row.job == "seeding",
        cpu_peers.scikit_learn,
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
        can_use_gpu=False,
    ),
)
