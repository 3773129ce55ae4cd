"""The speed report, as Markdown."""

import os
import platform
import re
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean

from benchmarks.timing import Result, growth, import_times


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Return a section that holds one table; nothing if there are no rows."""
    body = list(rows)
    lines = [f"| {' | '.join(map(str, row))} |" for row in [header, ["---"] * len(header), *body]]
    return "\n".join([f"## {title}", "", *lines, "", ""]) if body else ""


def duration(seconds: float) -> str:
    """Write a time in the unit that suits it."""
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 1 else (1, "s")
    value = seconds * scale
    return f"{value:.{0 if value >= 100 else 1}f} {unit}"


def machine() -> str:
    """Describe the hardware and the versions."""
    cpuinfo = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", cpuinfo.read_text()) if cpuinfo.exists() else None
    processor = model[1] if model else platform.processor() or platform.machine()
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn"))
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}; "
        f"Python {platform.python_version()}, {libraries}."
    )


def speed_table(title: str, results: Iterable[Result]) -> str:
    """List each call beside its fastest peer."""
    rows = (
        (
            r.case.name,
            r.shape,
            duration(r.ours),
            f"`{r.peer_name}`",
            duration(r.peer),
            f"{r.speedup:.2f}×" if r.speedup < 2 else f"{r.speedup:.1f}×",
        )
        for r in results
    )
    return table(title, ("Call", "Size", "mlnotes", "Fastest peer", "Its time", "Speed-up"), rows)


def summary_table(results: Sequence[Result]) -> str:
    """Give the geometric mean and the worst of the target calls, at each size."""
    rows = []
    for size, goal in (("small", "5×"), ("large", "3×")):
        if counted := [r for r in results if r.headline and r.shape.size == size]:
            mean = geometric_mean(r.speedup for r in counted)
            worst = min(counted, key=lambda r: r.speedup)
            lowest = f"{worst.speedup:.2f}× ({worst.case.name})"
            rows.append((size, len(counted), f"{mean:.1f}×", goal, lowest))
    return table("Summary", ("Inputs", "Calls", "Geometric mean", "Target", "Lowest"), rows)


def growth_table(results: Iterable[Result], repeats: int) -> str:
    """Show what ten times the data costs each target call."""
    rows = []
    for r in results:
        if r.headline and r.shape.size == "large":
            time, memory, peak, (few, many) = growth(r.case, r.shape, repeats)
            factor = f"{time:.1f}×"
            if few and many:
                factor = (
                    f"{time * few / many:.1f}× an iteration ({factor} for {many} against {few})"
                )
            rows.append((r.case.name, r.shape, factor, f"{memory:.1f}×", f"{peak / 1e6:.1f} MB"))
    return table("Ten times the data", ("Call", "Up to", "Time", "Memory", "Peak memory"), rows)


def import_table(repeats: int) -> str:
    """Compare the time to import mlnotes, which includes NumPy, with NumPy's own."""
    modules = ("numpy", "mlnotes", "scipy.stats")
    times = import_times(modules, repeats)
    rows = (
        (f"`{module}`", duration(time), f"{time / times[0]:.2f}×")
        for module, time in zip(modules, times, strict=True)
    )
    return table("Import time", ("Module", "Time", "Against NumPy"), rows)
