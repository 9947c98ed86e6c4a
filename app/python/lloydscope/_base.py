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
    Rows,
    aligned,
    array_of,
    in_rows,
    naming_columns,
    naming_gaps,
    on_host,
    plain_matrix_of,
)
from ._dlpack import gpu_matrix_of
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
    def _reading(self, X: Data, *, fitting: bool) -> Iterator[Rows]:
        """Gives the rows for a call of the engine. Their columns are noted if `fitting`, and checked otherwise."""
        if not fitting:
            check_is_fitted(self)
        with self._keeping_columns_on_failure():
            rows = self._checked(X, fitting)
            with naming_gaps(X=rows):
                yield rows

    @contextmanager
    def _reading_on_host(self, X: Data) -> Iterator[Matrix]:
        """The same for a fitted estimator's work that runs on the host."""
        with self._reading(array_of(X), fitting=False) as rows:
            yield in_rows(on_host(rows))

    def _checked(self, X: Data, fitting: bool) -> Rows:
        rows = gpu_matrix_of(X) or plain_matrix_of(X)
        if rows is None:
            with naming_columns(X):
                return aligned(
                    validate_data(self, array_of(X), reset=fitting, **CONVERSION)
                )
        if fitting and not hasattr(X, "columns"):
            # `validate_data` does no more, but its search for names is slow beside a short fit on the GPU.
            self.n_features_in_ = rows.shape[1]
            self.__dict__.pop("feature_names_in_", None)
        else:
            validate_data(
                self,
                X if hasattr(X, "columns") else rows,
                reset=fitting,
                skip_check_array=True,
            )
        return rows

    @contextmanager
    def _keeping_columns_on_failure(self) -> Iterator[None]:
        """A fit that fails or is interrupted leaves the last one's result, so it must leave its columns too."""
        names = ("n_features_in_", "feature_names_in_")
        before = {name: self.__dict__[name] for name in names if name in self.__dict__}
        try:
            yield
        except BaseException:
            for name in set(names) - set(before):
                self.__dict__.pop(name, None)
            self.__dict__.update(before)
            raise

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_milliseconds")

    def _seed_to_repeat(self) -> int:
        """That of the last fit, unless `random_state` names one."""
        drawn = not isinstance(self.random_state, Integral) and hasattr(self, "_seed")
        return self._seed if drawn else seed_of(self.random_state)

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        """Says how the window gets what `fit` gives, or gave, on these rows."""
        raise NotImplementedError


def require_rows(rows: Rows, least: int, name: str) -> None:
    if len(rows) < least:
        raise ValueError(f"n_samples={len(rows)} is less than {name}={least}.")
