"""Writes a user's data as a file for the window, and says how that is to be read."""

import csv
import dataclasses
import sys
from typing import IO, Any

import numpy as np
from sklearn.utils import check_array

from ._arrays import CONVERSION, Data, array_of, matrix_of, require_finite
from ._base import Estimator, WindowSetup

#: How `_write_frame` writes, so that the window guesses none of it.
_DIALECT = {
    "delimiter": "comma",
    "decimal": "point",
    "encoding": "utf-8",
    "quotes": "double",
    "header": True,
    "header_lines": 1,
    "skip_rows": 0,
    "keep_totals": True,
}


@dataclasses.dataclass(frozen=True)
class Table:
    file_name: str
    rows: int
    reading: dict[str, Any]
    """The keys of a scene's ``data``, but for its path."""
    setup: WindowSetup


def write_table(file: IO[bytes], data: Data, estimator: Estimator | None) -> Table:
    """With an estimator the window takes the numbers as they stand, and otherwise prepares them as it would a file's."""
    reading = {
        "kind": "table",
        "treatment": "automatic" if estimator is None else "as-is",
    }
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(data, pandas.DataFrame):
        return _write_frame(file, data, estimator, reading)
    rows = check_array(array_of(data), input_name="data", **CONVERSION)
    np.save(file, rows)
    if estimator is None:
        return Table("data.npy", len(rows), reading, WindowSetup())
    columns = {"columns": [f"1-{rows.shape[1]}"]}
    return Table("data.npy", len(rows), reading | columns, _setup_for(estimator, rows))


def _write_frame(
    file: IO[bytes], frame: Any, estimator: Estimator | None, reading: dict[str, Any]
) -> Table:
    if frame.empty:
        raise ValueError("The frame has no rows, or no columns.")
    # A float32 would be written with the digits that tell it from its neighbours, which make another float64.
    narrow = [
        place
        for place, kind in enumerate(frame.dtypes)
        if kind.kind == "f" and kind.itemsize < 8
    ]
    frame = frame.copy(deep=False)
    for place in narrow:
        frame.isetitem(place, frame.iloc[:, place].astype("float64"))
    places = [] if estimator is None else _clustered_places(frame, estimator)
    setup = (
        WindowSetup()
        if estimator is None
        else _setup_for(estimator, frame.iloc[:, places])
    )

    # The index comes first. It names the rows, and keeps one that is all gaps from being passed over as a blank line.
    frame.index = frame.index.to_flat_index().rename(frame.index.name or "index")
    frame.columns = frame.columns.to_flat_index().map(str)
    frame.to_csv(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    # With a leading 0, a column's number is not taken for another's name.
    choice = (
        {"columns": [f"0{place + 2}" for place in places]}
        if places
        else {"exclude": ["01"]}
    )
    return Table("data.csv", len(frame), reading | _DIALECT | choice, setup)


def _clustered_places(frame: Any, estimator: Estimator) -> list[int]:
    """Those of the columns that the estimator was fitted on, or else of all that hold numbers."""
    names = list(frame.columns)
    if hasattr(estimator, "feature_names_in_"):
        if missing := [
            name for name in estimator.feature_names_in_ if name not in names
        ]:
            raise ValueError(
                f"The frame lacks columns that the estimator was fitted on: {missing}."
            )
        return [names.index(name) for name in estimator.feature_names_in_]
    places = [place for place, kind in enumerate(frame.dtypes) if kind.kind in "biuf"]
    if not places:
        raise ValueError("The frame has no column of numbers.")
    return places


def _setup_for(estimator: Estimator, data: Data) -> WindowSetup:
    rows = matrix_of(data, "data")
    require_finite("data", rows)
    return estimator._window_setup(rows)
