"""NumPy and PyTorch, which spell these operations alike. In place, with no autograd."""

from typing import Any

import numpy as np
import torch

from .job import Array, Job, bootstrap


def run(xp: Any, job: Job, steps: int, samples: Array | None) -> Array:
    x, initial, output = map(xp.asarray, (job.inputs, job.initial, job.output))
    transitions, rewards, mu = map(xp.asarray, (job.transitions, job.rewards, job.mu))
    moved, total, buffer = (xp.zeros_like(initial) for _ in range(3))
    hidden = xp.zeros((len(x) if samples is None else samples.shape[1], len(output)), dtype=x.dtype)
    for t in range(steps):
        total += moved
        rows = x if samples is None else x[samples[t]]
        xp.matmul(rows, xp.add(initial, moved, out=buffer), out=hidden)
        q = xp.clip(hidden, 0, None, out=hidden) @ output
        if samples is None:
            target = transitions @ bootstrap(xp, q.reshape(-1, job.actions), job.backup)
            increments = job.step_size * mu * (rewards + job.gamma * target - q)
            xp.matmul(x.T * increments, xp.sign(hidden, out=hidden), out=buffer)
            buffer *= output
        else:
            delta = rewards[samples[t, 0]] + job.gamma * bootstrap(xp, q[1:], job.backup) - q[0]
            xp.outer(job.step_size * delta * rows[0], xp.sign(hidden[0]) * output, out=buffer)
        moved += buffer
        length = float(moved.reshape(-1) @ moved.reshape(-1)) ** 0.5
        if length > job.radius:
            moved *= job.radius / length
    return np.asarray(total / steps)


def run_numpy(job: Job, steps: int, samples: Array | None) -> Array:
    return run(np, job, steps, samples)


def run_torch(job: Job, steps: int, samples: Array | None) -> Array:
    with torch.inference_mode():
        return run(torch, job, steps, samples)
