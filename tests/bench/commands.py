"""Time and peak memory of every command and Python call, on an input and one ten times its size."""

import os
import subprocess
import sys
import tempfile
import time
from glob import glob
from pathlib import Path

import numpy as np
from timing import EXECUTABLE

ROOT = Path(__file__).parents[2]
SUBJECT = f"{sys.executable} {ROOT}/examples/guard/json_lines.py"
STEPS = "[(0.5, (7 * s + a) % N, a, False), (0.5, (s + 1) % N, s % 5, s % 97 == 0)]"
TABLE = "{s: {a: " + STEPS + " for a in range(4)} for s in range(N)}"

# What is run, with {} for the size; then the two sizes.
COMMANDS = [
    ("list", "", ""),
    ("explain neural.descent", "", ""),
    ("verify --out all", "", ""),
    ("report all --out all", "", ""),
    ("verify neural.descent --cases {}", 100_000, 1_000_000),
    ("verify --gamma 0.9 --problem {}.csv", 50, 500),
    ("falsify neural.descent.printed-on-path", "", ""),
    (f"replay {ROOT}/properties/witnesses/neural.descent.printed-on-path.json", "", ""),
    ("falsify neural.regularity.finite --gamma 0.9 --problem {0}.csv --out found{0}", 50, 500),
    ("replay found{}/witnesses/*.json", 50, 500),
    ("report found{0} --out found{0}", 50, 500),
    ("solve --gamma 0.95 {}.csv", 750, 7500),
    ("solve --gamma 0.95 --digits {} 750.csv", 50, 500),
    ("train --gamma 0.9 50.csv --width {}", 20_000, 200_000),
    ("train --gamma 0.9 50.csv --sampling markov --steps {}", 200_000, 2_000_000),
    ("train --gamma 0.9 {}.csv --out run", 50, 500),
    (f"guard -- {SUBJECT}", "", ""),
]
CALLS = [
    ("solve(P, gamma=0.95)", 750, 7500),
    ("train(P, gamma=0.9)", 50, 500),
    ("verify('neural.descent', problem=P, gamma=0.9)", 50, 500),
    ("guard(lambda case: 2 * case.weights, algorithm='dqn', model='mlp')", "", ""),
]


def write_garnet(states: int) -> None:
    rng = np.random.default_rng(states)
    rows = (
        f"{pair // 4},{pair % 4},{rng.integers(states)},{p},{rng.normal():.3f}\n"
        for pair in range(4 * states)
        for p in rng.dirichlet(np.ones(3))
    )
    Path(f"{states}.csv").write_text(
        "idstatefrom,idaction,idstateto,probability,reward\n" + "".join(rows)
    )


def arguments(line: str) -> list[str]:
    """A pattern stands for its first match."""
    return [min(glob(word), default=word) for word in line.split()]


def measure(command: list[str]) -> str:
    environment = os.environ | {"TDLEMMA": str(EXECUTABLE), "PYTHONPATH": str(ROOT / "python")}
    started = time.perf_counter()
    # GNU time, since a child forked from here would start with this process's memory.
    timed = ["/usr/bin/time", "--format=%M", *command]
    done = subprocess.run(timed, env=environment, capture_output=True, text=True, check=True)
    return f"{time.perf_counter() - started:.2f} s, {int(done.stderr.split()[-1]) / 1024:.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for states in 50, 500, 750, 7500:
            write_garnet(states)
        for line, *sizes in COMMANDS:
            cells = [
                f"{size}: " * bool(size) + measure([str(EXECUTABLE), *arguments(line.format(size))])
                for size in dict.fromkeys(sizes)
            ]
            print(f"| `{line}` |", " | ".join(cells), "|", flush=True)
        for call, *sizes in CALLS:
            scripts = {
                size: f"import tdlemma; N = {size or 1}; P = {TABLE}; tdlemma.{call}"
                for size in sizes
            }
            cells = [
                f"{size}: " * bool(size) + measure([sys.executable, "-c", script])
                for size, script in scripts.items()
            ]
            print(f"| `tdlemma.{call}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
