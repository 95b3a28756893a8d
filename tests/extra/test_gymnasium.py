import gymnasium as gym
import mdptoolbox.example
import pytest

import tdlemma


def table_of(name):
    return gym.make(
        next(known for known in gym.registry if known.startswith(name + "-"))
    ).unwrapped.P


@pytest.mark.parametrize(
    ("name", "start", "value"),
    [("FrozenLake", 0, 0.5420259320), ("CliffWalking", 36, -12.2478977001)],
)
def test_known_optimal_values(name, start, value):
    values = tdlemma.solve(table_of(name), gamma=0.99).q_optimal.reshape(-1, 4).max(1)
    assert values[start] == pytest.approx(value, abs=1e-10)


def test_taxi_is_solved_and_verified():
    taxi = table_of("Taxi")
    assert tdlemma.solve(taxi, gamma=0.99, digits=50).q_optimal.max() == 20
    claims = tdlemma.verify(problem=taxi, gamma=0.99)
    assert all(claim.as_expected for claim in claims.values())
    assert claims["neural.descent"].verdict == "holds"


def test_an_environment_brings_its_start_law():
    solution = tdlemma.solve(gym.make("FrozenLake-v1"), gamma=1)
    hole = 5
    assert solution.stationary.reshape(-1, 4)[hole].sum() == 0
    assert solution.q_optimal is None
    assert "some policy never ends" in solution.notes[0]


def test_sparse_rewards_are_taken():
    sparse = mdptoolbox.example.rand(5, 2, is_sparse=True)
    dense = tuple([one.toarray() for one in part] for part in sparse)
    assert tdlemma.solve(sparse, gamma=0.9).decimals == tdlemma.solve(dense, gamma=0.9).decimals
