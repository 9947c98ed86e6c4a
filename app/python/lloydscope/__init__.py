"""Clustering on the GPU or the CPU, with scikit-learn's interface, and a window to see it in.

The estimators take the numbers as they stand. The same data, parameters and seed give the same bits on either backend,
with any number of threads, and as ``lloydscope-cli cluster --as-is``.
"""

from ._agglomerative import AgglomerativeClustering
from ._dbscan import DBSCAN
from ._distances import pairwise_distances
from ._engine import DeviceError
from ._engine import version as __version__
from ._execution import Device, LloydscopeWarning, Progress, device, using
from ._hdbscan import HDBSCAN
from ._kmeans import KMeans
from ._mixture import GaussianMixture
from ._quantize import Quantized, quantize
from ._umap import UMAP
from ._window import Outcome, Window, show

__all__ = [
    "DBSCAN",
    "HDBSCAN",
    "UMAP",
    "AgglomerativeClustering",
    "Device",
    "DeviceError",
    "GaussianMixture",
    "KMeans",
    "LloydscopeWarning",
    "Outcome",
    "Progress",
    "Quantized",
    "Window",
    "__version__",
    "device",
    "pairwise_distances",
    "quantize",
    "show",
    "using",
]
