"""Holds `solve` to exact rational arithmetic."""

import itertools
import random
from fractions import Fraction

import pytest


def solve_exactly(matrix, right):
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for k in range(len(rows)):
        rows[k:] = sorted(rows[k:], key=lambda row, k=k: row[k] == 0)
        pivot = rows[k] = [entry / rows[k][k] for entry in rows[k]]
        for i, row in enumerate(rows):
            if i != k:
                rows[i] = [a - row[k] * b for a, b in zip(row, pivot, strict=True)]
    return [row[-1] for row in rows]


def action_values(transitions, rewards, policy, gamma):
    pairs = list(itertools.product(range(len(policy)), range(len(policy[0]))))
    matrix = [
        [((s, a) == (t, b)) - gamma * transitions[s][a][t] * policy[t][b] for t, b in pairs]
        for s, a in pairs
    ]
    return solve_exactly(matrix, [rewards[s][a] for s, a in pairs])


def assert_digits(printed, exact, digits):
    for text, value in zip(printed, exact, strict=True):
        assert abs(Fraction(text) - value) <= abs(value) * Fraction(5, 10**digits)


def as_text(value):
    return [as_text(item) for item in value] if isinstance(value, list) else str(value)


@pytest.mark.parametrize("gamma", ["0.9", "0.999999", "0." + "9" * 90])
@pytest.mark.parametrize("digits", [50, 400])
def test_values_have_every_digit(cli, gamma, digits):
    draw = random.Random(1)
    weights = [[[draw.randint(1, 99) for _ in range(4)] for _ in range(2)] for _ in range(4)]
    transitions = [[[Fraction(w, sum(row)) for w in row] for row in state] for state in weights]
    rewards = [[Fraction(draw.randint(-99, 99), 7) for _ in range(2)] for _ in range(4)]
    file = cli.write(
        {"gamma": gamma, "transitions": as_text(transitions), "rewards": as_text(rewards)}
    )
    solution = cli.json("solve", file, "--digits", digits)

    def values(policy):
        return action_values(transitions, rewards, policy, Fraction(gamma))

    assert_digits(solution["q_policy"], values([[Fraction(1, 2)] * 2] * 4), digits)
    every_policy = map(values, itertools.product([(1, 0), (0, 1)], repeat=4))
    assert_digits(solution["q_optimal"], map(max, *every_policy), digits)


def test_the_frozen_target_has_every_digit_on_the_boundary(cli):
    # With γ = 0 and one open neuron, f* is W(0) moved a distance B = 1 towards the rewards.
    problem = {
        "gamma": 0,
        "transitions": [[[1], [1]]],
        "rewards": [[4, 4]],
        "features": [[1, 0], [0, 1]],
        "network": {"weights": [[1, 1]], "signs": [1], "radius": 1},
    }
    solution = cli.json("solve", cli.write(problem), "--digits", 50)
    assert solution["frozen_q"] == ["1.7071067811865475244008443621048490392848359376885"] * 2
    assert [Fraction(value) for value in solution["linear_theta"]] == [4, 4]


def test_a_number_means_the_decimal_it_spells_and_rows_are_normalised(cli):
    text = (
        '{"gamma": 0.1, "transitions": [[[0.9999999]]], "rewards": [[0.1000000000000000000000001]]}'
    )
    solution = cli.json("solve", cli.write(text), "--digits", 50)
    assert_digits(
        solution["q_policy"], [Fraction("0.1000000000000000000000001") / Fraction("0.9")], 50
    )


def test_undiscounted_values_need_episodes_that_end(cli):
    problem = {
        "gamma": 1,
        "transitions": [[[0, 1], [1, 0]], [[0, 1], [0, 1]]],
        "rewards": [[-1, -1], [0, 0]],
        "terminal": [1],
    }
    solution = cli.json("solve", cli.write(problem))
    assert [float(value) for value in solution["q_policy"]] == [-1, -3, 0, 0]
    assert "q_optimal" not in solution
    stays = cli.write(problem | {"policy": [[0, 1], [0, 1]]})
    assert "for ever" in cli("solve", stays, status=2).stderr
