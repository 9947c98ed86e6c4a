import math
from numbers import Integral
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import DensityMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from . import _engine
from . import _parameters as check
from ._arrays import Data, Doubles, Labels, Matrix, Rows, doubles_of
from ._base import Estimator, WindowSetup, require_rows
from ._execution import call, warn

_COVARIANCES = {
    "full": _engine.Covariance.full,
    "tied": _engine.Covariance.tied,
    "diag": _engine.Covariance.diag,
    "spherical": _engine.Covariance.spherical,
}
_STARTS = {
    "kmeans": _engine.MixtureStart.kmeans,
    "k-means++": _engine.MixtureStart.plus_plus,
    "random_from_data": _engine.MixtureStart.random,
    "mixed": _engine.MixtureStart.mixed,
}


def _shape_of(form: str, k: int, d: int) -> tuple[int, ...]:
    """That of the covariances, and of the precisions."""
    return {"full": (k, d, d), "tied": (d, d), "diag": (k, d), "spherical": (k,)}[form]


def _has_matrices(form: str) -> bool:
    return form in ("full", "tied")


class GaussianMixture(DensityMixin, Estimator):  # type: ignore[misc]
    """A mixture of Gaussians by expectation-maximization, in the place of `sklearn.mixture.GaussianMixture`.

    Parameters
    ----------
    n_components : int, default=1
    covariance_type : {"full", "tied", "diag", "spherical"}, default="full"
    tol : float, default=1e-3
        Stop once the mean log-likelihood changes by less than this.
    reg_covar : float, default=1e-6
        Added to every variance.
    max_iter : int, default=100
    n_init : int, default=1
        How many starts to run; the highest likelihood wins. It must be 1 with `means_init`.
    init_params : {"kmeans", "k-means++", "random_from_data", "mixed"}, default="kmeans"
        Where the first means come from. "mixed" tries the other three in turn, as the command line does by default.
    weights_init, means_init, precisions_init : array, optional
        Shaped like the attributes. What is not given comes from the rows that are nearest to each first mean.
    random_state : int, RandomState or None, default=None
        A number is the command line's ``--seed``.
    warm_start : bool, default=False
        Whether a further `fit` goes on from the last one's result, in one start.
    verbose : int, default=0
        Above 0, progress is printed.
    verbose_interval : 10
        Progress goes by the clock, so no other value is supported.

    Attributes
    ----------
    weights_ : ndarray of shape (n_components,)
    means_ : ndarray of shape (n_components, n_features)
    covariances_, precisions_, precisions_cholesky_ : ndarray
        For k components and d columns: (k, d, d) if "full", (d, d) if "tied", (k, d) if "diag", and otherwise (k,).
    converged_ : bool
    n_iter_ : int
    lower_bounds_ : list of float
        The mean log-likelihood of the model with which each iteration began.
    lower_bound_ : float
        The last of those.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    weights_: Doubles
    means_: Doubles
    covariances_: Doubles
    precisions_: Doubles
    precisions_cholesky_: Doubles
    converged_: bool
    n_iter_: int
    lower_bound_: float
    lower_bounds_: list[float]

    def __init__(
        self,
        n_components: int = 1,
        *,
        covariance_type: Literal["full", "tied", "diag", "spherical"] = "full",
        tol: float = 1e-3,
        reg_covar: float = 1e-6,
        max_iter: int = 100,
        n_init: int = 1,
        init_params: Literal[
            "kmeans", "k-means++", "random_from_data", "mixed"
        ] = "kmeans",
        weights_init: Data | None = None,
        means_init: Data | None = None,
        precisions_init: Data | None = None,
        random_state: check.RandomState = None,
        warm_start: bool = False,
        verbose: int = 0,
        verbose_interval: Literal[10] = 10,
    ) -> None:
        self.n_components = n_components
        self.covariance_type = covariance_type
        self.tol = tol
        self.reg_covar = reg_covar
        self.max_iter = max_iter
        self.n_init = n_init
        self.init_params = init_params
        self.weights_init = weights_init
        self.means_init = means_init
        self.precisions_init = precisions_init
        self.random_state = random_state
        self.warm_start = warm_start
        self.verbose = verbose
        self.verbose_interval = verbose_interval

    def fit(self, X: Data, y: object = None) -> Self:
        """Fits the mixture to the rows of `X`."""
        self._fit(X)
        return self

    def fit_predict(self, X: Data, y: object = None) -> Labels:
        """Fits the mixture, and returns the likeliest component of each row."""
        return self._fit(X)

    def predict(self, X: Data) -> Labels:
        """Returns the likeliest component of each row."""
        with self._reading(X, fitting=False) as rows:
            return _engine.predict_mixture(call(), rows, self._model())

    def predict_proba(self, X: Data) -> Doubles:
        """Returns each component's probability for each row."""
        with self._reading_on_host(X) as rows:
            _, narrow = _engine.score_mixture(
                call(), rows, self._model(), with_shares=True
            )
        # NumPy's samplers refuse probabilities whose sum is off by float32's rounding.
        shares = narrow.astype(np.float64)
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def score_samples(self, X: Data) -> Doubles:
        """Returns the logarithm of the mixture's density at each row."""
        with self._reading_on_host(X) as rows:
            return _engine.score_mixture(
                call(), rows, self._model(), with_shares=False
            )[0]

    def score(self, X: Data, y: object = None) -> float:
        """Returns the mean of `score_samples`."""
        return float(self.score_samples(X).mean())

    def bic(self, X: Data) -> float:
        """Returns the Bayesian information criterion on these rows. Lower is better."""
        logs = self.score_samples(X)
        return -2 * float(logs.sum()) + self._free_parameters * math.log(len(logs))

    def aic(self, X: Data) -> float:
        """Returns Akaike's information criterion on these rows. Lower is better."""
        return -2 * float(self.score_samples(X).sum()) + 2 * self._free_parameters

    def sample(self, n_samples: int = 1) -> tuple[Doubles, NDArray[np.intp]]:
        """Draws rows from the mixture. Returns them and the component of each, in the components' order."""
        check_is_fitted(self)
        state = self.random_state  # A seed may have 64 bits, and NumPy's only 32.
        random = check_random_state(
            int(state) % 2**32 if isinstance(state, Integral) else state
        )
        counts = random.multinomial(
            check.whole("n_samples", n_samples, 1), self.weights_
        )
        drawn = []
        for index, mean in enumerate(self.means_):
            spread = (
                self.covariances_ if self._form == "tied" else self.covariances_[index]
            )
            if _has_matrices(self._form):
                drawn.append(random.multivariate_normal(mean, spread, counts[index]))
            else:
                drawn.append(
                    random.normal(mean, np.sqrt(spread), (counts[index], len(mean)))
                )
        return np.vstack(drawn), np.repeat(np.arange(len(counts)), counts)

    def _fit(self, X: Data) -> Labels:
        seed = check.seed_of(self.random_state)
        with self._reading(X, fitting=True) as rows:
            options = self._options(rows, seed)
            result = _engine.fit_mixture(call(verbose=self.verbose), rows, **options)
        self._form: str = self.covariance_type
        self._asked: int = self.n_components
        shape = _shape_of(self._form, *result["means"].shape)
        factors = result["precision_factors"].reshape(shape)
        self.weights_, self.means_ = result["weights"], result["means"]
        self.covariances_ = result["covariances"].reshape(shape)
        self.precisions_cholesky_ = factors
        self.precisions_ = (
            factors @ factors.swapaxes(-1, -2)
            if _has_matrices(self._form)
            else factors**2
        )
        self.converged_, self.n_iter_ = result["converged"], result["iterations"]
        self.lower_bounds_ = result["lower_bounds"]
        self.lower_bound_ = self.lower_bounds_[-1]
        self._units, self._free_parameters = result["units"], result["free_parameters"]
        self._seed, self._milliseconds = seed, result["milliseconds"]
        warn(result["notes"])
        if not self.converged_:
            note = f"The mixture did not converge within max_iter={self.max_iter}. Raise that, or tol."
            warn([note], ConvergenceWarning)
        return result["labels"]

    def _model(self) -> _engine.Mixture:
        k, d = len(self.weights_), self.n_features_in_
        return _engine.Mixture(
            _COVARIANCES[self._form], *self._parameters(self._form, k, d), self._units
        )

    def _parameters(
        self, form: str, k: int, d: int
    ) -> tuple[Doubles, Doubles, Doubles]:
        return (
            doubles_of("weights_", self.weights_, (k,)),
            doubles_of("means_", self.means_, (k, d)),
            doubles_of("covariances_", self.covariances_, _shape_of(form, k, d)),
        )

    def _options(self, rows: Rows, seed: int) -> dict[str, Any]:
        k = check.whole("n_components", self.n_components, 1, check.MOST_CLUSTERS)
        require_rows(rows, k, "n_components")
        check.only("verbose_interval", self.verbose_interval, 10)
        options = {
            "covariance": check.choice(
                "covariance_type", self.covariance_type, _COVARIANCES
            ),
            "start": check.choice("init_params", self.init_params, _STARTS),
            "seed": seed,
            "restarts": check.whole("n_init", self.n_init, 1),
            "max_iter": check.whole("max_iter", self.max_iter, 1),
            "tol": check.real("tol", self.tol),
            "reg_covar": check.real("reg_covar", self.reg_covar),
        }
        return options | self._start(k, rows.shape[1])

    def _start(self, k: int, d: int) -> dict[str, Any]:
        form = self.covariance_type
        weights = means = covariances = precisions = None
        previous_bound = -math.inf
        if check.flag("warm_start", self.warm_start) and self.__sklearn_is_fitted__():
            if k == self._asked:  # Too few distinct rows may have left fewer.
                k = len(self.weights_)
            weights, means, covariances = self._parameters(form, k, d)
            previous_bound = self.lower_bound_
        else:
            if self.weights_init is not None:
                weights = doubles_of("weights_init", self.weights_init, (k,))
            if self.means_init is not None:
                means = doubles_of("means_init", self.means_init, (k, d))
                check.one_start(self.n_init, "means_init")
            if self.precisions_init is not None:
                precisions = doubles_of(
                    "precisions_init", self.precisions_init, _shape_of(form, k, d)
                )
        return {
            "k": k,
            "previous_bound": previous_bound,
            "weights": weights,
            "means": means,
            "covariances": covariances,
            "precisions": precisions,
        }

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        options = self._options(rows, self._seed_to_repeat())
        del options["previous_bound"]
        means = options.pop("means")
        others = [options.pop(key) for key in ("weights", "covariances", "precisions")]
        if any(given is not None for given in others):
            raise ValueError(
                "The window cannot start from weights_init, precisions_init or a warm start."
            )
        options["init"] = options.pop("start").name.replace("plus_plus", "kmeans++")
        options["covariance"] = self.covariance_type
        return WindowSetup({"method": "gmm", **options}, means)
