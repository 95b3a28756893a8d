"""`tdlemma train`, as a whole process, against the peers' compiled steps: one core, float64.

train.py [main] [shapes] [scale]
"""

import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

CORES = os.sched_getaffinity(0)
os.sched_setaffinity(0, {min(CORES)})  # before the libraries size their thread pools

import numpy as np  # noqa: E402
from peers.eager import run_numpy, run_torch  # noqa: E402
from peers.job import Array, Job  # noqa: E402
from peers.with_jax import run_jax  # noqa: E402
from peers.with_numba import run_numba  # noqa: E402
from timing import timed_command  # noqa: E402

Peer = Callable[[Job, int, Array | None], Array]
PEERS: dict[str, Peer] = {
    "NumPy": run_numpy,
    "PyTorch": run_torch,
    "JAX": run_jax,
    "Numba": run_numba,
}


class Shape(NamedTuple):
    sampling: str
    width: int
    steps: int
    pairs: int = 64
    dimension: int = 16
    backup: str = "evaluate"
    step_size: float = 0.0125


MAIN = [
    *(Shape("population", *size) for size in [(256, 20_000), (4096, 4000), (65_536, 2000)]),
    *(Shape("iid", *size) for size in [(256, 400_000), (4096, 40_000), (65_536, 20_000)]),
]
SHAPES = [
    Shape("population", 512, 200_000, pairs=2, dimension=2),
    Shape("population", 16_384, 2000, pairs=6, dimension=128, backup="soft"),
    Shape("population", 64, 100_000, pairs=20, dimension=5, backup="max", step_size=1),
    Shape("population", 4096, 2000, step_size=4),
    Shape("population", 2048, 1000, pairs=500, dimension=3, backup="max"),
    Shape("population", 1024, 1000, pairs=3000, dimension=32),
    Shape("population", 256, 1000, pairs=3000, dimension=128, backup="soft", step_size=1),
    Shape("iid", 32, 4_000_000, pairs=2, dimension=2),
    Shape("iid", 8192, 5000, pairs=6, dimension=128, backup="max", step_size=0.5),
    Shape("iid", 4096, 40_000, backup="soft", step_size=1),
    Shape("iid", 1024, 400_000, pairs=500, dimension=3, backup="max"),
    Shape("iid", 4096, 100_000, pairs=3000, dimension=32),
    Shape("iid", 256, 400_000, pairs=3000, dimension=128, backup="soft", step_size=0.2),
]


def draw_job(shape: Shape) -> Job:
    rng = np.random.default_rng(shape.pairs)
    n, d, m = shape.pairs, shape.dimension, shape.width
    actions = 4 if n % 4 == 0 else 2
    transitions = rng.dirichlet(np.ones(n // actions), size=n)
    chain = transitions.reshape(-1, actions, n // actions).mean(1)
    by_state = np.linalg.solve((np.eye(len(chain)) - chain + 1).T, np.ones(len(chain)))
    inputs = rng.standard_normal((n, d))
    inputs /= np.linalg.norm(inputs, axis=1, keepdims=True)
    initial = rng.standard_normal((d, m)) / np.sqrt(d)
    output = rng.choice([-1, 1], size=m) / np.sqrt(m)
    mu = np.repeat(by_state / actions, actions)
    rewards = rng.standard_normal(n)
    return Job(
        transitions, rewards, mu, inputs, initial, output, actions, shape.backup, shape.step_size
    )


def run_tdlemma(
    job: Job, shape: Shape, *options: object, same_network: bool = False
) -> tuple[float, Array]:
    states = job.transitions.shape[1]
    problem = {
        "gamma": job.gamma,
        "transitions": job.transitions.reshape(states, -1, states).tolist(),
        "rewards": job.rewards.reshape(states, -1).tolist(),
        "features": job.inputs.tolist(),
    }
    if same_network:
        signs = np.sign(job.output).tolist()
        problem["network"] = {"weights": job.initial.T.tolist(), "signs": signs, "radius": 1}
    else:
        options += ("--width", shape.width)
    options += ("--sampling", shape.sampling, "--backup", shape.backup, "--steps", shape.steps)
    options += ("--radius", job.radius, "--step-size", shape.step_size)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "problem.json"
        path.write_text(json.dumps(problem))
        seconds, printed = timed_command("train", path, *options)
    return seconds, np.array(printed["q_out"])


def check_peers_agree() -> None:
    for backup in "evaluate", "max", "soft":
        shape = Shape("population", 512, 300, backup=backup, step_size=0.5)
        job = draw_job(shape)
        _, ours = run_tdlemma(job, shape, same_network=True)
        samples = job.samples(shape.steps)
        for peer in PEERS.values():
            mean = job.initial + peer(job, shape.steps, None)
            assert np.allclose(
                np.maximum(job.inputs @ mean, 0) @ job.output, ours, rtol=0, atol=1e-10
            )
            assert np.allclose(
                peer(job, shape.steps, samples), run_numpy(job, shape.steps, samples)
            )


def seconds_a_step(peer: Peer, job: Job, shape: Shape) -> float:
    """Every step of a peer costs the same, so 0.2 s or more of them is timed, once compiled."""
    steps = 8
    while True:
        samples = job.samples(steps) if shape.sampling == "iid" else None
        times = []
        for _ in range(3):
            started = time.perf_counter()
            peer(job, steps, samples)
            times.append(time.perf_counter() - started)
        if min(times) > 0.2 or steps == shape.steps:
            return min(times) / steps
        steps = min(shape.steps, int(steps * max(2, 0.25 / min(times))))


def compare(shape: Shape) -> None:
    job = draw_job(shape)
    ours = min(run_tdlemma(job, shape, "--jobs", 1)[0] for _ in range(3)) / shape.steps
    theirs = {name: seconds_a_step(peer, job, shape) for name, peer in PEERS.items()}
    peers = "  ".join(f"{name} {1e6 * seconds:.4g}" for name, seconds in theirs.items())
    print(
        *shape,
        f"| µs: tdlemma {1e6 * ours:.4g}  {peers} | {min(theirs.values()) / ours:.1f}x",
        flush=True,
    )


def measure_scale() -> None:
    os.sched_setaffinity(0, CORES)
    for shape, options in [(MAIN[2], ()), (MAIN[1], ("--seeds", 16))]:
        job = draw_job(shape)
        one, two = (
            min(run_tdlemma(job, shape, *options, "--jobs", jobs)[0] for _ in range(3))
            for jobs in (1, 2)
        )
        print(*shape, *options, f"| two threads: {one / two:.2f}x")
    widest = Shape("population", 2**20, 2000)
    seconds, _ = run_tdlemma(draw_job(MAIN[0]), widest, "--jobs", 1)
    print(*widest, f"| {seconds:.1f} s on one thread")


def main() -> None:
    parts = sys.argv[1:] or ["main", "shapes", "scale"]
    check_peers_agree()
    for shape in MAIN * ("main" in parts) + SHAPES * ("shapes" in parts):
        compare(shape)
    if "scale" in parts:
        measure_scale()


if __name__ == "__main__":
    main()
