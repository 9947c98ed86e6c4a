"""Checks of parameters. Each returns the value as the engine takes it, or raises a `ValueError` that names it."""

import math
from collections.abc import Mapping
from numbers import Integral, Real
from typing import TypeAlias, TypeVar

import numpy as np
from sklearn.utils import check_random_state

T = TypeVar("T")
RandomState: TypeAlias = int | np.random.RandomState | None

MOST_CLUSTERS = 65_535

#: The names of the two metrics of k-means and of the map, and whether each is the cosine.
IS_COSINE = {"euclidean": False, "l2": False, "cosine": True}


def refusal(name: str, value: object, wanted: str) -> ValueError:
    return ValueError(f"The {name!r} parameter must be {wanted}, not {value!r}.")


def whole(name: str, value: object, least: int, most: int = 10**9) -> int:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise refusal(name, value, f"a whole number from {least:,} to {most:,}")
    return int(value)


def real(name: str, value: object, most: float = math.inf) -> float:
    """Accepts a finite number that is not negative."""
    if not (
        isinstance(value, Real) and math.isfinite(value) and 0 <= float(value) <= most
    ):
        span = "of 0 or more" if most == math.inf else f"from 0 to {most:g}"
        raise refusal(name, value, f"a finite number {span}")
    return float(value)


def positive(name: str, value: object) -> float:
    if not (isinstance(value, Real) and 0 < float(value) < math.inf):
        raise refusal(name, value, "a finite number above 0")
    return float(value)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise refusal(name, value, "True or False")
    return bool(value)


def choice(name: str, value: object, meanings: Mapping[str, T]) -> T:
    if not isinstance(value, str) or value not in meanings:
        raise refusal(name, value, "one of " + ", ".join(map(repr, meanings)))
    return meanings[value]


def is_auto(value: object) -> bool:
    return isinstance(value, str) and value == "auto"


def only(name: str, value: object, *supported: str | float | None) -> None:
    """Refuses those values of a scikit-learn parameter that the engine has no counterpart for."""
    if not (isinstance(value, str | Real | None) and value in supported):
        shown = (
            repr(value)
            if isinstance(value, str | Real)
            else f"<{type(value).__name__}>"
        )
        raise ValueError(
            f"Lloydscope does not support {name}={shown}. "
            f"It must be {' or '.join(map(repr, supported))}."
        )


def one_start(n_init: object, given: str) -> None:
    """Refuses several starts from the same given centres."""
    if not (is_auto(n_init) or (isinstance(n_init, Integral) and int(n_init) == 1)):
        raise ValueError(
            f"Lloydscope does not support n_init={n_init!r} with {given}, which makes one start. Set n_init=1."
        )


def seed_of(random_state: RandomState) -> int:
    """A number is the engine's seed itself, as in ``--seed``. Otherwise one is drawn, as scikit-learn would."""
    if random_state is None or isinstance(random_state, np.random.RandomState):
        return int(check_random_state(random_state).random_sample() * 2**32)
    if not isinstance(random_state, Integral):
        raise refusal(
            "random_state",
            random_state,
            "a whole number, a numpy.random.RandomState or None",
        )
    return whole("random_state", random_state, 0, 2**64 - 1)
