"""rlax's td_learning, q_learning and double_q_learning, under jax.grad."""

from typing import Any

import jax
import rlax

import tdlemma

ALGORITHMS = ["td0", "q-learning", "double-dqn"]


def step(case: tdlemma.Case) -> Any:
    def loss(weights: Any, s: Any, a: Any, r: Any, discount: Any, s_next: Any) -> Any:
        q, q_next = weights @ s, weights @ s_next
        if case.algorithm == "td0":
            error = rlax.td_learning(q[0], r, discount, q_next[0])
        elif case.algorithm == "q-learning":
            error = rlax.q_learning(q, a, r, discount, q_next)
        else:
            error = rlax.double_q_learning(q, a, r, discount, case.target_weights @ s_next, q_next)
        return rlax.l2_loss(error)

    batch = case.states, case.actions, case.rewards, case.gamma * ~case.terminated, case.next_states
    gradients = jax.jit(jax.vmap(jax.grad(loss), (None, 0, 0, 0, 0, 0)))(case.weights, *batch)
    return case.weights - case.step_size * gradients.mean(0)


if __name__ == "__main__":
    for algorithm in ALGORITHMS:
        print(tdlemma.assert_correct(step, algorithm=algorithm, dtype="float32"))
