"""The results as text for a terminal, and as Markdown."""

from collections.abc import Iterable

from peers.results import Figure, Result, Verdict, duration

WORDS = {True: "met", False: "**missed**", None: "not judged"}


def time_of(figure: Figure | None) -> str:
    if not figure or not figure.seconds:
        return "not run" if figure else ""
    return ("≈ " if figure.share < 1 else "") + duration(figure.seconds)


def ratio_text(ratio: float | None) -> str:
    if not ratio:
        return ""
    return f"{ratio:.3g}×" if ratio < 999.5 else f"{ratio:,.0f}×"


def verdict_text(verdicts: Iterable[Verdict]) -> str:
    return "; ".join(f"{each.target}: {WORDS[each.met]}" for each in verdicts)


def notes_on(figure: Figure) -> str:
    notes = [figure.runs] if figure.runs else []
    if figure.share < 1:
        notes.append(f"scaled up from {figure.share:.2%} of the rows")
    if figure.found:
        notes.append(figure.found)
    if figure.deviation is not None:
        word = "agrees" if figure.agrees else "DIFFERS"
        notes.append(f"{word} ({figure.deviation:+.1e})")
    return ", ".join([*notes, figure.remark] if figure.remark else notes)


def text_of(result: Result) -> str:
    lines = [result.name]
    for figure in (result.ours, *result.peers):
        ratio = ratio_text(result.lead_over(figure)) if figure.peer else ""
        cells = f"{figure.name:<34}{time_of(figure):>11}{ratio:>9}"
        lines.append(f"  {cells}  {notes_on(figure)}")
    if result.floor_seconds:
        lines.append(f"  {'floor':<34}{duration(result.floor_seconds):>11}")
    if len(result.seconds_by_threads) > 1:
        times = result.seconds_by_threads.items()
        lines.append("  " + ", ".join(f"{n} threads {duration(s)}" for n, s in times))
    lines += [f"  {verdict_text([each]).replace('*', '')}" for each in result.verdicts]
    return "\n".join(lines)


def table(heading: list[str], rows: list[list[str]]) -> str:
    """Columns with no cell filled are left out."""
    used = [i for i in range(len(heading)) if any(row[i] for row in rows)]
    lines = ["| " + " | ".join(row[i] for i in used) + " |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(used), *lines[1:]]) if rows else ""


def summary_table(results: list[Result]) -> str:
    def cells(result: Result) -> list[str]:
        flash, best = result.fastest("flash-kmeans"), result.fastest()
        return [
            f"`{result.name}`",
            time_of(result.ours),
            duration(result.floor_seconds) if result.floor_seconds else "",
            ratio_text(result.lead_over(flash)),
            f"{ratio_text(result.lead_over(best))} {best.name}" if best else "",
            verdict_text(result.verdicts),
        ]

    heading = ["row", "Lloydscope", "floor", "over flash-kmeans"]
    heading += ["over the fastest peer", "targets"]
    return table(heading, [cells(result) for result in results])


def peers_table(results: list[Result]) -> str:
    names = list(dict.fromkeys(each.name for one in results for each in one.peers))

    def cells(result: Result) -> list[str]:
        times = {each.name: time_of(each) for each in result.peers}
        return [f"`{result.name}`", *(times.get(name, "") for name in names)]

    return table(["row", *names], [cells(each) for each in results if each.peers])


def scaling_table(results: list[Result]) -> str:
    scaled = [each for each in results if len(each.seconds_by_threads) > 1]
    counts = sorted({count for each in scaled for count in each.seconds_by_threads})

    def cells(result: Result) -> list[str]:
        times = result.seconds_by_threads
        texts = (duration(times[count]) if count in times else "" for count in counts)
        return [f"`{result.name}`", *texts]

    heading = ["row", *(f"{count} threads" for count in counts)]
    return table(heading, [cells(each) for each in scaled])


def exceptions(results: list[Result]) -> list[str]:
    """What could not run, and what did not agree. Rows with the same remark share a line."""
    rows: dict[str, list[str]] = {}
    for result in results:
        for figure in (result.ours, *result.peers):
            if figure.remark:
                key = f"{figure.name}: {figure.remark}"
                rows.setdefault(key, []).append(f"`{result.name}`")
            if figure.agrees is False:
                key = f"{figure.name}: its result differs"
                place = f"`{result.name}` by {figure.deviation:+.2g}"
                if figure.found:
                    place += f", with {figure.found} for our {result.ours.found}"
                rows.setdefault(key, []).append(place)
    return [f"{key} ({', '.join(names)})" for key, names in rows.items()]


def tally(results: list[Result]) -> str:
    met = [each.met for result in results for each in result.verdicts]
    agree = [each.agrees for one in results for each in (one.ours, *one.peers)]
    return (
        f"Targets: {met.count(True)} met, {met.count(False)} missed, {met.count(None)} not judged. "
        f"Results checked: {agree.count(True)} agree, {agree.count(False)} differ."
    )


def markdown_of(setting: list[str], results: list[Result]) -> str:
    parts = [
        "\n".join(f"- {line}" for line in setting),
        summary_table(results),
        peers_table(results),
        scaling_table(results),
        "\n".join(f"- {line}" for line in exceptions(results)),
        tally(results),
    ]
    return "\n\n".join(part for part in parts if part) + "\n"
