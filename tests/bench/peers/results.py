"""What a row came to, and whether that meets its targets."""

from dataclasses import dataclass, field

from peers.ours import Json, Row

# How far a result may be off. Peers round more coarsely, and differ on empty clusters, so their runs drift apart.
OUR_TOLERANCE = 1e-6
PEER_TOLERANCE = 1e-2


@dataclass
class Figure:
    """One program's time for a row, or why it has none."""

    name: str
    peer: str = ""
    seconds: float | None = None
    runs: str = ""
    """Which of its runs gave the time, as "best of 3"."""
    share: float = 1
    """Of the points, where a CPU peer was timed on a part and the time scaled up."""
    deviation: float | None = None
    """See `referee.deviations`, and agreement.py."""
    tolerance: float | None = None
    """For the deviation, in place of the usual one."""
    found: str = ""
    """Its result in a few words, such as "30 clusters and 512 noise"."""
    miscounts: bool = False
    """Whether it found another number of clusters than we did."""
    remark: str = ""

    @property
    def agrees(self) -> bool | None:
        if self.deviation is None:
            return None
        tolerance = self.tolerance or (PEER_TOLERANCE if self.peer else OUR_TOLERANCE)
        return abs(self.deviation) <= tolerance and not self.miscounts


@dataclass(frozen=True)
class Verdict:
    target: str
    met: bool | None
    """None where a figure that it needs is missing."""


@dataclass
class Result:
    name: str
    ours: Figure
    peers: list[Figure] = field(default_factory=list)
    floor_seconds: float | None = None
    verdicts: list[Verdict] = field(default_factory=list)
    seconds_by_threads: dict[int, float] = field(default_factory=dict)
    reported: Json = field(default_factory=dict)
    """The row as `lloydscope-cli bench --json` gave it."""

    def fastest(self, peer: str = "") -> Figure | None:
        timed = [
            each for each in self.peers if each.seconds and peer in ("", each.peer)
        ]
        return min(timed, key=lambda each: each.seconds or 0, default=None)

    def lead_over(self, figure: Figure | None) -> float | None:
        if figure and figure.seconds and self.ours.seconds:
            return figure.seconds / self.ours.seconds
        return None


def duration(seconds: float) -> str:
    for unit, size in (("µs", 1e-6), ("ms", 1e-3)):
        if seconds < 999.5 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999.5 else f"{seconds:,.0f} s"


def lead_verdict(result: Result, lead: Json) -> Verdict:
    ratios = [result.lead_over(result.fastest(peer)) for peer in lead["over"]]
    missed = any(ratio and ratio < lead["min_speedup"] for ratio in ratios)
    met = False if missed else (True if all(ratios) else None)
    return Verdict(f"≥ {lead['min_speedup']:g}× {' and '.join(lead['over'])}", met)


def ahead_verdict(result: Result) -> Verdict:
    ratio = result.lead_over(result.fastest())
    everyone_ran = all(result.fastest(each.peer) for each in result.peers)
    target = "ahead of all" if everyone_ran else "ahead of all that ran"
    return Verdict(target, ratio > 1 if ratio else None)


def memory_verdict(row: Row, peak: int) -> Verdict:
    """The wider bound is for a run that keeps a sorted copy of the points."""
    times = 1.5 if peak <= 1.5 * row.data_bytes + 100e6 else 2.5
    return Verdict(
        f"{peak / 1e6:,.0f} MB on the GPU ≤ {times}× {row.data_bytes / 1e6:,.0f} + 100",
        peak <= times * row.data_bytes + 100e6,
    )


def linearity_verdict(result: Result, fewer: Result) -> Verdict:
    """Greedy k-means++ makes 2 + ⌊ln k⌋ trials a seed, so a seed may cost a little more at the greater k."""
    own, other = result.reported, fewer.reported
    growth = own["ms"] / own["k"] / (other["ms"] / other["k"])
    target = f"linear in k (a seed costs {growth:.2f}× that at k={other['k']}, ≤ 1.25×)"
    return Verdict(target, growth <= 1.25)


def verdicts_on(row: Row, result: Result, earlier: list[Result]) -> list[Verdict]:
    reported, verdicts = result.reported, []
    if "lead" in reported:
        verdicts.append(lead_verdict(result, reported["lead"]))
    # Beside a lead, the program's own goal only stands in for the peer.
    for key in ("target",) if "lead" in reported else ("target", "goal"):
        bound = reported.get(key, {})
        if "max_ms" in bound:
            limit = duration(bound["max_ms"] / 1000)
            verdicts.append(Verdict(f"≤ {limit}", bound["met"]))
        elif "one_stream_ms" in reported and bound:
            ratio = reported["one_stream_ms"] / reported["ms"]
            target = f"{ratio:.2f}× one stream ≥ {bound['min_speedup']}×"
            verdicts.append(Verdict(target, bound["met"]))
    if result.peers:
        verdicts.append(ahead_verdict(result))
    if "peak_device_bytes" in reported and not row.method:
        verdicts.append(memory_verdict(row, reported["peak_device_bytes"]))
    if row.job == "seeding":
        but_for_k = row.name.rpartition("k=")[0]
        verdicts += [
            linearity_verdict(result, other)
            for other in earlier
            if other.name.startswith(but_for_k) and other.ours.seconds
        ]
    return verdicts
