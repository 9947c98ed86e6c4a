"""The peers that are built on PyTorch. Each function prepares what is not timed, and returns what is."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from peers.problem import CHECKED_MATRIX_ROWS, Problem, Run

Tensor = Any

# From points and a start, which it may overwrite, to labels and centroids after so many updates.
Lloyd = Callable[[Tensor, Tensor, int], tuple[Tensor, Tensor]]


def finished(result: Tensor) -> Tensor:
    if result.is_cuda:
        import_module("torch").cuda.synchronize()
    return result


def lloyd_run(
    problem: Problem, lloyd: Lloyd, columns: int, dtype: str = "float32"
) -> Run:
    """Zeros fill the points up to `columns`. That is timed only for a photo, which starts in host memory."""
    torch = import_module("torch")
    row = problem.row

    def placed(array: Any) -> Tensor:
        values = torch.from_numpy(array).to(row.backend).to(getattr(torch, dtype))
        if columns == row.d:
            return values
        return torch.nn.functional.pad(values, (0, columns - row.d))

    start = placed(problem.start)
    resident = None if row.job == "photo" else placed(problem.points)

    def run() -> Tensor:
        points = placed(problem.points) if resident is None else resident
        labels, centroids = lloyd(points, start.clone(), row.updates)
        if resident is None:
            labels.to(torch.uint8).cpu()
        return finished(centroids[:, : row.d])

    return run


def width_for_triton(columns: int) -> int:
    """Triton works on a power of two, 16 or more. Data of that width spares the kernels their masks."""
    return max(16, 1 << (columns - 1).bit_length())


def batch_of_one(function: Callable[..., Any]) -> Lloyd:
    def lloyd(points: Tensor, start: Tensor, updates: int) -> tuple[Tensor, Tensor]:
        labels, centroids, made = function(
            points[None],
            len(start),
            max_iters=updates,
            tol=0.0,
            init_centroids=start[None],
        )
        if made != updates:
            raise RuntimeError(f"it made {made} updates, not {updates}")
        return labels[0], centroids[0]

    return lloyd


def import_flash_kmeans() -> Any:
    # The package's own name for this function silently falls back to plain PyTorch.
    return import_module("flash_kmeans.kmeans_triton_impl").batch_kmeans_Euclid


def import_flashlib() -> Any:
    return import_module("flashlib.primitives.kmeans.triton.kmeans").batch_kmeans_Euclid


def flash(
    problem: Problem,
    load: Callable[[], Any],
    padded: bool = False,
    dtype: str = "float32",
) -> Run:
    """flash-kmeans or flashlib, whichever `load` imports."""
    columns = width_for_triton(problem.row.d) if padded else problem.row.d
    return lloyd_run(problem, batch_of_one(load()), columns, dtype)


def plain_lloyd(points: Tensor, start: Tensor, updates: int) -> tuple[Tensor, Tensor]:
    torch = import_module("torch")
    centroids, k = start, len(start)
    parts = points.split(2**28 // k)
    for _ in range(updates):
        squares = (centroids**2).sum(1)
        found = [
            torch.addmm(squares, part, centroids.T, alpha=-2).argmin(1)
            for part in parts
        ]
        labels = found[0] if len(found) == 1 else torch.cat(found)
        sums = torch.zeros_like(centroids).index_add_(0, labels, points)
        sizes = torch.bincount(labels, minlength=k)[:, None]
        centroids = torch.where(sizes > 0, sums / sizes, centroids)
    return labels, centroids


def pytorch(problem: Problem) -> Run:
    return lloyd_run(problem, plain_lloyd, problem.row.d)


def cdist(problem: Problem, mode: str = "use_mm_for_euclid_dist_if_necessary") -> Run:
    torch = import_module("torch")
    torch.set_num_threads(problem.threads)
    row = problem.row
    first = torch.from_numpy(problem.points).to(row.backend)
    second = torch.from_numpy(problem.whole).to(row.backend)
    host = None
    if row.job == "distances_to_host":
        host = torch.empty((len(first), len(second)), pin_memory=True)

    def run() -> Tensor:
        power = 1.0 if row.metric == "l1" else 2.0
        matrix = torch.cdist(first, second, p=power, compute_mode=mode)
        if host is not None:
            matrix = host.copy_(matrix)
        return finished(matrix[-CHECKED_MATRIX_ROWS:])

    return run


def exact_cdist(problem: Problem) -> Run:
    return cdist(problem, "donot_use_mm_for_euclid_dist")
