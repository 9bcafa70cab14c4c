"""Scores the built-in planner on request sets. See evals/README.md."""

import argparse
import json
import sys
from pathlib import Path

from evals.judge import VERDICTS
from evals.scoring import SETS, Scored, cases_in, score, tally

BASELINE = Path(__file__).parent / "baseline.json"
# Processors round a model's sums differently, which may turn a case either way.
_SLACK = 2


def summary(results: list[Scored]) -> dict:
    return {
        "right": {group: counts["right"] for group, counts in tally(results).items()},
        "harmful": sorted(one.case["id"] for one in results if one.verdict == "harmful"),
    }


def regressions(now: dict, baseline: dict) -> list[str]:
    return [
        f"{group}: {now['right'].get(group, 0)} right, down from {right}"
        for group, right in baseline["right"].items()
        if now["right"].get(group, 0) < right - _SLACK
    ] + [f"newly harmful: {case}" for case in now["harmful"] if case not in baseline["harmful"]]


def report(results: list[Scored], shown: tuple[str, ...]) -> None:
    for case, verdict, did in results:
        if verdict in shown:
            lines = " / ".join(turn["say"] for turn in [*case.get("earlier", ()), case])
            print(f"{verdict} {case['id']} {case.get('cwd', '')} {lines} -> {did}")
    for group, counts in tally(results).items():
        shares = "  ".join(f"{v} {counts[v]:4} {counts[v] / counts.total():6.1%}" for v in VERDICTS)
        print(f"{group:<28}{counts.total():5}  {shares}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="by default all, against the baseline")
    parser.add_argument("--show", action="store_true", help="print each case that is not right")
    parser.add_argument("--keep", action="store_true", help="make this run the baseline")
    options = parser.parse_args()
    results = score(cases_in(options.sets or sorted(SETS.iterdir())))
    report(results, VERDICTS[1:] if options.show else ())
    if options.sets:
        return 0
    if options.keep:
        BASELINE.write_text(json.dumps(summary(results), indent=1) + "\n")
    worse = regressions(summary(results), json.loads(BASELINE.read_bytes()))
    print(*worse, sep="\n")
    return bool(worse)


if __name__ == "__main__":
    sys.exit(main())
