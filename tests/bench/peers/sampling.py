"""Times a slow peer on a part of the points, without holding its fixed costs against it."""

from collections.abc import Callable
from dataclasses import dataclass

from peers.problem import CHECKED_MATRIX_ROWS, Problem, Run, time_once


@dataclass(frozen=True)
class Sample:
    """The part to time, and what the smallest part took."""

    part: Problem
    least_count: int = 0
    least_seconds: float = 0

    @property
    def share(self) -> float:
        return len(self.part.points) / len(self.part.whole)

    def seconds_for_all(self, seconds: float) -> float:
        """On the line through the smallest part's time and this part's."""
        count, total = len(self.part.points), len(self.part.whole)
        if count == total:
            return seconds
        each = max(0, seconds - self.least_seconds) / (count - self.least_count)
        return seconds + each * (total - count)


def affordable_sample(
    problem: Problem, prepare: Callable[[Problem], Run], budget: float
) -> Sample:
    """Warms the peer up on ever larger parts, until the time clearly grows with them.

    The sample is then the whole if one run fits in `budget` seconds, and otherwise about what three runs can do.
    """
    row, total = problem.row, len(problem.whole)
    part = problem.part(CHECKED_MATRIX_ROWS if row.is_matrix else max(1024, 2 * row.k))
    run = prepare(part)
    least = len(part.points), min(time_once(run).seconds for _ in range(2))
    while len(part.points) < total:
        part = problem.part(4 * len(part.points))
        run, telling = prepare(part), max(3 * least[1], budget / 20)
        seconds = time_once(run).seconds
        if telling <= seconds < budget:  # One slow run may be chance.
            seconds = min(seconds, time_once(run).seconds)
        if seconds < telling:
            continue
        estimate = Sample(part, *least).seconds_for_all(seconds)
        count = total if estimate <= budget else int(total * budget / 3 / estimate)
        return Sample(problem.part(max(count, len(part.points))), *least)
    return Sample(part)
