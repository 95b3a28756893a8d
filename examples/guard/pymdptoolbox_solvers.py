"""pymdptoolbox's solvers. Its ValueIteration finds the optimal policy, but not its values."""

from typing import Any

from mdptoolbox import mdp

import tdlemma


def step(case: tdlemma.Case) -> Any:
    problem = case.transitions.transpose(1, 0, 2), case.rewards, case.gamma
    if case.algorithm == "policy-iteration":
        solver = mdp.PolicyIteration(*problem)
    else:
        solver = mdp.ValueIteration(*problem, epsilon=case.accuracy)
    solver.run()
    return solver.V


if __name__ == "__main__":
    print(tdlemma.assert_correct(step, algorithm="policy-iteration"))
    print(tdlemma.guard(step, algorithm="value-iteration"))
