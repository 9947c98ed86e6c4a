"""What the estimators share."""

import dataclasses
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted, validate_data

from ._arrays import (
    CONVERSION,
    Data,
    Doubles,
    Matrix,
    from_dlpack,
    in_rows,
    naming_gaps,
)
from ._parameters import seed_of


@dataclasses.dataclass(frozen=True)
class WindowSetup:
    """An estimator in the terms of a scene: see docs/scenes.md."""

    settings: dict[str, Any] | None = None
    start: Doubles | None = None
    map: dict[str, Any] | None = None


class Estimator(BaseEstimator):  # type: ignore[misc]
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]

    #: The seed of the last fit, with which the window repeats it.
    _seed: int
    #: The engine's own time for the last fit, which the benchmark sets beside that of the whole call.
    _milliseconds: float

    @contextmanager
    def _reading(self, X: Data, *, fitting: bool) -> Iterator[Matrix]:
        """Gives the rows for a call of the engine. Their columns are noted if `fitting`, and checked otherwise."""
        if not fitting:
            check_is_fitted(self)
        rows = in_rows(validate_data(self, from_dlpack(X), reset=fitting, **CONVERSION))
        with naming_gaps(X=rows):
            yield rows

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_milliseconds")

    def _seed_to_repeat(self) -> int:
        """That of the last fit, unless `random_state` names one."""
        drawn = not isinstance(self.random_state, Integral) and hasattr(self, "_seed")
        return self._seed if drawn else seed_of(self.random_state)

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        """Says how the window gets what `fit` gives, or gave, on these rows."""
        raise NotImplementedError


def require_rows(rows: Matrix, least: int, name: str) -> None:
    if len(rows) < least:
        raise ValueError(f"n_samples={len(rows)} is less than {name}={least}.")
