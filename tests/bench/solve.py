"""A dense 200-state MDP to 50 digits: the whole of `tdlemma solve` against the peers' one solve."""

import json
import tempfile
import time
from pathlib import Path

import flint
import mpmath
import numpy as np
from timing import timed_command

STATES = 200


def main() -> None:
    rng = np.random.default_rng(0)
    chain, rewards = rng.dirichlet(np.ones(STATES), STATES), rng.standard_normal(STATES)
    problem = {
        "gamma": 0.99,
        "transitions": chain[:, None].tolist(),
        "rewards": rewards[:, None].tolist(),
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "problem.json"
        path.write_text(json.dumps(problem))
        runs = [timed_command("solve", path, "--digits", 50) for _ in range(5)]
    ours = min(seconds for seconds, _ in runs)
    print(f"tdlemma, with μ and reading the file: {ours:.3f} s")

    mpmath.mp.dps = flint.ctx.dps = 55
    for name, number, matrix, solve, rounds in [
        ("python-flint", flint.arb, flint.arb_mat, flint.arb_mat.solve, 5),
        ("mpmath", mpmath.mpf, mpmath.matrix, mpmath.lu_solve, 1),
    ]:
        rows = [[number(repr(p)) for p in row] for row in chain.tolist()]
        factors = [number("0.99") / sum(row) for row in rows]
        system = matrix(
            [[(i == j) - factors[i] * p for j, p in enumerate(row)] for i, row in enumerate(rows)]
        )
        right = matrix([[number(repr(r))] for r in rewards.tolist()])
        times = []
        for _ in range(rounds):
            started = time.perf_counter()
            values = solve(system, right)
            times.append(time.perf_counter() - started)
        assert abs(values[0, 0] / number(runs[0][1]["q_policy"][0]) - 1) < 1e-48
        print(f"{name}: {min(times):.3f} s, {min(times) / ours:.1f}x")


if __name__ == "__main__":
    main()
