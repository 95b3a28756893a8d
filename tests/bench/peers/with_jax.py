"""JAX under jit and scan."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from .job import Array, Job, bootstrap

jax.config.update("jax_enable_x64", True)


@partial(jax.jit, static_argnames=["steps", "backup", "actions"])
def scan(arrays: Any, samples: Any, steps: int, backup: str, actions: int) -> Any:
    x, initial, output, transitions, rewards, mu, gamma, eta, radius = arrays

    def step(state: Any, sample: Any) -> Any:
        moved, total = state
        rows = x if sample is None else x[sample]
        hidden = rows @ (initial + moved)
        q = jnp.maximum(hidden, 0) @ output
        if sample is None:
            target = transitions @ bootstrap(jnp, q.reshape(-1, actions), backup)
            increments = eta * mu * (rewards + gamma * target - q)
            after = moved + (x.T * increments) @ jnp.where(hidden > 0, output, 0)
        else:
            delta = rewards[sample[0]] + gamma * bootstrap(jnp, q[1:], backup) - q[0]
            after = moved + jnp.outer(eta * delta * rows[0], jnp.where(hidden[0] > 0, output, 0))
        after *= radius / jnp.maximum(jnp.linalg.norm(after), radius)
        return (after, total + moved), None

    zero = jnp.zeros_like(initial)
    return jax.lax.scan(step, (zero, zero), samples, length=steps)[0][1] / steps


def run_jax(job: Job, steps: int, samples: Array | None) -> Array:
    arrays = (job.inputs, job.initial, job.output, job.transitions, job.rewards, job.mu)
    numbers = (job.gamma, job.step_size, job.radius)
    return np.asarray(scan(arrays + numbers, samples, steps, job.backup, job.actions))
