"""One training run, as arrays."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]


@dataclass(frozen=True)
class Job:
    transitions: Array  # pairs × states
    rewards: Array
    mu: Array
    inputs: Array  # pairs × d
    initial: Array  # d × m
    output: Array  # signs/√m
    actions: int
    backup: str
    step_size: float
    gamma: float = 0.9
    radius: float = 2.0

    def samples(self, steps: int) -> Array:
        """For each step, the pair and then those that its target reads."""
        rng = np.random.default_rng(0)
        pairs = rng.choice(len(self.mu), size=steps, p=self.mu)
        states = np.empty(steps, dtype=np.int64)
        for pair in np.unique(pairs):
            row = self.transitions[pair]
            states[pairs == pair] = rng.choice(len(row), size=(pairs == pair).sum(), p=row)
        first = states[:, None] * self.actions
        if self.backup == "evaluate":
            return np.column_stack([pairs, first + rng.integers(self.actions, size=(steps, 1))])
        return np.column_stack([pairs, first + np.arange(self.actions)])


def bootstrap(xp: Any, values: Any, backup: str) -> Any:
    """Reduces the last axis, of actions. The policy is uniform and the temperature is 1."""
    if backup == "evaluate":
        return values.mean(-1)
    return xp.amax(values, -1) if backup == "max" else xp.log(xp.exp(values).sum(-1))
