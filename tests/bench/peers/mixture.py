"""A Gaussian mixture with full covariances, and the peers that fit one. Each peer's function prepares what is not timed."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from peers.problem import Array, Problem, Run
from peers.torch_peers import Tensor, finished

# Added to each variance, as scikit-learn does by default.
RIDGE = 1e-6


@dataclass(frozen=True)
class Mixture:
    """Its parts are all NumPy arrays, or all tensors."""

    means: Any
    covariances: Any
    weights: Any

    @staticmethod
    def of(table: Any, columns: int) -> "Mixture":
        """From the form that `bench --export` writes: a row for each component, with the three parts in order."""
        covariances = table[:, columns:-1].reshape(-1, columns, columns)
        return Mixture(table[:, :columns], covariances, table[:, -1])

    def table(self, arrays: Any) -> Any:
        """The reverse of `of`. `arrays` is NumPy or PyTorch."""
        flat = self.covariances.reshape(len(self.means), -1)
        return arrays.hstack([self.means, flat, self.weights[:, None]])

    def whitening(self) -> Array:
        """For each component, the matrix that takes rows less its mean to unit covariance."""
        return np.linalg.inv(np.linalg.cholesky(self.covariances)).mT


def mean_log_likelihood(points: Array, model: Mixture) -> float:
    """In float64."""
    whitening, columns = model.whitening(), points.shape[1]
    heights = np.log(model.weights) + np.linalg.slogdet(whitening)[1]
    total = 0.0
    for part in np.array_split(points, 1 + points.size * len(heights) // 2**20):
        white = (part.astype(np.float64) - model.means[:, None]) @ whitening
        logs = heights[:, None] - np.einsum("knd,knd->kn", white, white) / 2
        top = logs.max(axis=0)
        total += float((top + np.log(np.exp(logs - top).sum(axis=0))).sum())
    return total / len(points) - columns * math.log(2 * math.pi) / 2


def scikit_learn(problem: Problem) -> Run:
    """`fit` would add an E step for its labels, so the steps are called directly."""
    points = problem.points.copy()
    start = Mixture.of(problem.start, problem.row.d)
    whitening = start.whitening()
    model = import_module("sklearn.mixture").GaussianMixture(problem.row.k)

    def run() -> Any:
        model.means_, model.weights_ = start.means, start.weights
        model.precisions_cholesky_ = whitening
        for _ in range(problem.row.updates):
            model._m_step(points, model._e_step(points)[1])
        return Mixture(model.means_, model.covariances_, model.weights_).table(np)

    return run


def scikit_learn_on_one_thread(problem: Problem) -> Run:
    """Its products are so thin that a second thread can cost more than it gains."""
    import_module("threadpoolctl").threadpool_limits(1)
    return scikit_learn(problem)


def torch_run(problem: Problem, stepper: Callable[[Tensor], Any]) -> Run:
    torch = import_module("torch")
    step = stepper(torch.from_numpy(problem.points).cuda())
    start = Mixture.of(torch.from_numpy(problem.start).cuda(), problem.row.d)

    def run() -> Tensor:
        model = start
        for _ in range(problem.row.updates):
            model = step(model)
        return finished(model.table(torch))

    return run


def inverse_roots(model: Mixture) -> tuple[Tensor, Tensor]:
    """The inverse of each covariance's Cholesky factor, and the log density at each mean, up to a constant."""
    linalg = import_module("torch").linalg
    inverses = linalg.inv_ex(linalg.cholesky_ex(model.covariances)[0])[0]
    return inverses, model.weights.log() + inverses.diagonal(0, 1, 2).log().sum(1)


def plain_stepper(points: Tensor) -> Callable[[Mixture], Mixture]:
    """The textbook's step, batched over the components."""
    ridge = RIDGE * import_module("torch").eye(points.shape[1], device=points.device)

    def step(model: Mixture) -> Mixture:
        inverses, heights = inverse_roots(model)
        white = (points - model.means[:, None]) @ inverses.mT
        shares = (heights[:, None] - white.square().sum(2) / 2).softmax(0)
        sizes = shares.sum(1)
        means = shares @ points / sizes[:, None]
        offsets = points - means[:, None]
        scatter = (shares[:, :, None] * offsets).mT @ offsets
        covariances = scatter / sizes[:, None, None] + ridge
        return Mixture(means, covariances, sizes / len(points))

    return step


def moments_stepper(points: Tensor) -> Callable[[Mixture], Mixture]:
    """The step as two products with each row's 1, x and xxᵀ, which are stored. Raw moments need float64."""
    torch = import_module("torch")
    rows, columns = points.shape
    wide = points.double()
    products = (wide[:, :, None] * wide[:, None]).flatten(1)
    features = torch.hstack([wide, products, torch.ones_like(wide[:, :1])])
    ridge = RIDGE * torch.eye(columns, device=points.device)

    def step(given: Mixture) -> Mixture:
        model = Mixture.of(given.table(torch).double(), columns)
        inverses, heights = inverse_roots(model)
        precisions = inverses.mT @ inverses
        linear = (precisions @ model.means[:, :, None])[:, :, 0]
        constant = heights - (linear * model.means).sum(1) / 2
        terms = Mixture(linear, -precisions / 2, constant).table(torch)
        sums = (features @ terms.T).softmax(1).T @ features
        raw = Mixture.of(sums / sums[:, -1:], columns)
        outer = raw.means[:, :, None] * raw.means[:, None]
        return Mixture(raw.means, raw.covariances - outer + ridge, sums[:, -1] / rows)

    return step


def pytorch(problem: Problem) -> Run:
    return torch_run(problem, plain_stepper)


def pytorch_by_moments(problem: Problem) -> Run:
    return torch_run(problem, moments_stepper)
