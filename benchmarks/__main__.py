"""Print the benchmark as Markdown. The exit status is 1 if any two answers disagree."""

import argparse
import os
import sys
from pathlib import Path

from threadpoolctl import threadpool_limits

from benchmarks import report
from benchmarks.accuracy import accuracy_table
from benchmarks.case import Case, all_cases
from benchmarks.closed_forms import closed_forms_table
from benchmarks.timing import Result, compare


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--nist", type=Path, metavar="PATH", help="add NIST's sets, from this file")
    parser.add_argument(
        "--only",
        metavar="TEXT",
        help="cases whose name or module holds TEXT; or 'targets', 'import', 'nist' or 'mpmath'",
    )
    parser.add_argument("--repeats", type=int, default=5, metavar="N", help="default: 5")
    return parser


def _chosen(case: Case, only: str) -> bool:
    if only == "targets":
        return case.target
    area = case.build.__module__.rpartition(".")[2]
    return (
        only not in ("import", "nist", "mpmath") and only.lower() in f"{case.name} {area}".lower()
    )


def _speed_report(results: list[Result], repeats: int) -> str:
    sections = [report.summary_table(results)]
    for target, title in ((True, "Target calls"), (False, "Other calls")):
        for size in ("small", "large"):
            group = [r for r in results if r.case.target == target and r.shape.size == size]
            sections.append(report.speed_table(f"{title}, {size} inputs", group))
    slower = sorted((r for r in results if r.speedup < 1), key=lambda r: r.speedup)
    sections.append(report.speed_table("Where mlnotes is slower", slower))
    sections.append(report.growth_table(results, repeats))
    return "".join(sections)


def main(argv: list[str] | None = None) -> int:
    """Run the benchmark, and return the exit status."""
    parser = _parser()
    args = parser.parse_args(argv)
    cases = [case for case in all_cases() if _chosen(case, args.only or "")]
    if args.repeats < 1:
        parser.error(f"--repeats must be at least 1, but is {args.repeats}")
    if args.nist and not args.nist.is_file():
        parser.error(f"--nist: there is no file {args.nist}")
    if args.only == "nist" and not args.nist:
        parser.error("--only nist needs --nist PATH")
    if not cases and args.only not in ("import", "nist", "mpmath"):
        parser.error(f"--only: no case matches {args.only!r}")

    print(f"# Benchmark\n\n{report.machine()}")
    print(f"One thread, CPU time, input checks on, best of {args.repeats} turns.\n", flush=True)
    if args.nist:
        print(accuracy_table(args.nist), end="", flush=True)
    if args.only in (None, "mpmath"):
        print(closed_forms_table(), end="", flush=True)
    with threadpool_limits(1):
        results = [compare(case, shape, args.repeats) for case in cases for shape in case.shapes]
        print(_speed_report(results, args.repeats), end="")
    if args.only in (None, "import"):
        print(report.import_table(args.repeats), end="")

    wrong = [(result, peer) for result in results for peer in result.disagreeing]
    for result, peer in wrong:
        print(f"{result.case.name} at {result.shape} disagrees with {peer}", file=sys.stderr)
    if results and not wrong:
        print(f"The answers agree with every peer in all {len(results)} comparisons.")
    return 1 if wrong else 0


if __name__ == "__main__":
    # The interpreters that time the imports start with one thread too.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    sys.exit(main())
