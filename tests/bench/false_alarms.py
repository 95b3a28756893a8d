"""Guards correct subjects on 1,000 seeds of each dtype, cycling over the options."""

import itertools
import os
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path

from timing import EXECUTABLE

ROOT = Path(__file__).parents[2]
sys.path += [str(ROOT / "python"), str(ROOT / "tests" / "python")]
os.environ["TDLEMMA"] = str(EXECUTABLE)

import tdlemma  # noqa: E402

CONFIGURATIONS = list(import_module("subjects").configurations())


def attempt(job: tuple[int, str]) -> tuple[bool, float]:
    seed, dtype = job
    step, options = CONFIGURATIONS[seed % len(CONFIGURATIONS)]
    started = time.perf_counter()
    result = tdlemma.guard(step, seed=seed, dtype=dtype, **options)
    if not result.passed:
        print(f"seed {seed}: {result}")
    return result.passed, time.perf_counter() - started


def main() -> None:
    with ProcessPoolExecutor() as pool:
        runs = list(pool.map(attempt, itertools.product(range(1000), ["float32", "float64"])))
    times = [seconds for _, seconds in runs]
    print(f"{sum(not passed for passed, _ in runs)} false alarms in {len(runs)} runs")
    print(f"a run: {statistics.median(times):.2f} s median, {max(times):.2f} s at most")


if __name__ == "__main__":
    main()
