"""The compiled module, from the C++ files beside this folder. It is private: see bindings.h."""

from collections.abc import Callable
from typing import ClassVar, TypeAlias, TypedDict, type_check_only

import numpy as np
from numpy.typing import NDArray

_Matrix: TypeAlias = NDArray[np.floating]
_Doubles: TypeAlias = NDArray[np.float64]
_Units: TypeAlias = tuple[list[float], int]

version: str

class DeviceError(RuntimeError): ...

class Backend:
    auto: ClassVar[Backend]
    cuda: ClassVar[Backend]
    cpu: ClassVar[Backend]

class Call:
    def __init__(
        self,
        backend: Backend,
        threads: int,
        progress: Callable[[str, float, int, int], object] | None,
    ) -> None: ...

def describe_device(backend: Backend, /) -> tuple[str, str]: ...

class DlpackArray:
    def __init__(self, capsule: object, /) -> None: ...
    @property
    def shape(self) -> tuple[int, ...]: ...
    @property
    def type_name(self) -> str: ...
    def __len__(self) -> int: ...
    def download(self, call: Call, /) -> _Matrix: ...
    def host_bits(self) -> NDArray[np.uint32]: ...

_Rows: TypeAlias = _Matrix | DlpackArray

@type_check_only
class _Result(TypedDict):
    notes: list[str]
    milliseconds: float

@type_check_only
class _Clustering(_Result):
    labels: NDArray[np.int32]
    clusters: int

class Seeding:
    plus_plus: ClassVar[Seeding]
    random: ClassVar[Seeding]
    textbook: ClassVar[Seeding]

@type_check_only
class _KMeans(_Clustering):
    centers: _Doubles
    units: _Units
    inertia: float
    iterations: int

def fit_kmeans(
    call: Call,
    data: _Rows,
    weights: _Doubles | None,
    k: int,
    seeding: Seeding,
    start: _Doubles | None,
    seed: int,
    restarts: int,
    max_iter: int,
    tol: float,
    refine: bool,
    cosine: bool,
) -> _KMeans: ...
def predict_kmeans(
    call: Call, data: _Rows, centers: _Doubles, units: _Units, cosine: bool, /
) -> NDArray[np.int32]: ...

class Covariance:
    full: ClassVar[Covariance]
    diag: ClassVar[Covariance]
    tied: ClassVar[Covariance]
    spherical: ClassVar[Covariance]

class MixtureStart:
    kmeans: ClassVar[MixtureStart]
    plus_plus: ClassVar[MixtureStart]
    random: ClassVar[MixtureStart]
    mixed: ClassVar[MixtureStart]

class Mixture:
    def __init__(
        self,
        covariance: Covariance,
        weights: _Doubles,
        means: _Doubles,
        covariances: _Doubles,
        units: _Units,
        /,
    ) -> None: ...

@type_check_only
class _Mixture(_Clustering):
    weights: _Doubles
    means: _Doubles
    covariances: _Doubles
    precision_factors: _Doubles
    units: _Units
    lower_bounds: list[float]
    free_parameters: int
    iterations: int
    converged: bool

def fit_mixture(
    call: Call,
    data: _Rows,
    k: int,
    covariance: Covariance,
    start: MixtureStart,
    means: _Doubles | None,
    weights: _Doubles | None,
    covariances: _Doubles | None,
    precisions: _Doubles | None,
    previous_bound: float,
    seed: int,
    restarts: int,
    max_iter: int,
    tol: float,
    reg_covar: float,
) -> _Mixture: ...
def predict_mixture(
    call: Call, data: _Rows, model: Mixture, /
) -> NDArray[np.int32]: ...
def score_mixture(
    call: Call, data: _Matrix, model: Mixture, with_shares: bool
) -> tuple[_Doubles, NDArray[np.float32]]: ...

@type_check_only
class _Dbscan(_Clustering):
    core_rows: NDArray[np.intp]
    cores: _Doubles
    eps: float

def fit_dbscan(
    call: Call, data: _Rows, weights: _Doubles | None, eps: float, min_samples: int
) -> _Dbscan: ...

@type_check_only
class _Hdbscan(_Clustering):
    strengths: NDArray[np.float32]
    min_cluster_size: int
    min_samples: int

def fit_hdbscan(
    call: Call,
    data: _Rows,
    min_cluster_size: int,
    min_samples: int,
    leaves: bool = False,
    allow_single_cluster: bool = False,
    selection_epsilon: float = 0.0,
    cut_distance: float = 0.0,
) -> _Hdbscan: ...

class Linkage:
    ward: ClassVar[Linkage]
    single: ClassVar[Linkage]
    complete: ClassVar[Linkage]
    average: ClassVar[Linkage]

@type_check_only
class _Hierarchy(_Clustering):
    children: NDArray[np.int64]
    distances: _Doubles

def fit_hierarchy(
    call: Call, data: _Rows, k: int, linkage: Linkage, threshold: float | None
) -> _Hierarchy: ...

class Metric:
    l1: ClassVar[Metric]
    l2: ClassVar[Metric]
    cosine: ClassVar[Metric]
    dot: ClassVar[Metric]

def fill_distances(
    call: Call, data: _Matrix, other: _Matrix | None, metric: Metric, out: _Matrix, /
) -> None: ...
def find_nearest(
    call: Call, data: _Matrix, other: _Matrix, metric: Metric, count: int, /
) -> tuple[NDArray[np.intp], _Doubles]: ...

@type_check_only
class _Map(_Result):
    places: NDArray[np.float32]

def make_map(
    call: Call,
    data: _Rows,
    neighbors: int,
    min_dist: float,
    cosine: bool,
    seed: int,
    on_line: bool,
) -> _Map: ...

class ColorSpace:
    srgb: ClassVar[ColorSpace]
    lab: ClassVar[ColorSpace]
    oklab: ClassVar[ColorSpace]

class Dither:
    none: ClassVar[Dither]
    floyd_steinberg: ClassVar[Dither]
    ordered: ClassVar[Dither]
    auto: ClassVar[Dither]

class QuantizeSettings:
    def __init__(
        self,
        k: int,
        seed: int,
        space: ColorSpace,
        dither: Dither,
        dither_strength: float,
        locked: list[int],
        only_locked: bool,
        own_colors: bool,
        accents: bool,
        matte: int | None,
        fit_within: tuple[int, int],
        despeckle: int,
        psnr: float | None,
        srgb: bool,
    ) -> None: ...

@type_check_only
class _Quantized(TypedDict):
    labels: NDArray[np.uint8 | np.uint16]
    palette: NDArray[np.uint32]
    profile: bytes
    psnr: float
    notes: list[str]

def quantize(
    call: Call,
    samples: NDArray[np.uint8],
    cmyk: bool,
    profile: bytes,
    settings: QuantizeSettings,
    /,
) -> _Quantized: ...
