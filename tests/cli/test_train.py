import csv

import numpy as np
import pytest


def plain_population_td(problem, steps, eta):
    x, network = np.array(problem["features"], float), problem["network"]
    initial, radius = np.array(network["weights"]), network["radius"]
    output = np.array(network["signs"]) / np.sqrt(len(initial))
    to_state = np.array([[0.25, 0.75], [1, 0], [0.4, 0.6], [0, 1]])
    chain = (to_state[:, :, None] * problem["policy"]).reshape(4, 4)
    mu = np.linalg.matrix_power(chain, 200)[0]
    w, total = initial, 0
    for _ in range(steps):
        total = total + w
        q = np.maximum(x @ w.T, 0) @ output
        residual = q - np.ravel(problem["rewards"]) - problem["gamma"] * chain @ q
        move = w - eta * ((x @ w.T > 0) * output * (mu * residual)[:, None]).T @ x - initial
        w = initial + move * min(1, radius / np.linalg.norm(move))
    return np.maximum(x @ total.T / steps, 0) @ output


@pytest.mark.parametrize("steps", [1, 2, 500])
def test_q_out_is_the_network_at_the_mean_of_the_iterates(cli, problem, steps):
    printed = cli.json("train", cli.write(problem), "--steps", steps, "--step-size", 0.3)
    assert printed["q_out"] == pytest.approx(plain_population_td(problem, steps, 0.3), abs=1e-12)


@pytest.mark.parametrize(
    ("sampling", "within"), [("population", 1e-3), ("iid", 0.05), ("markov", 0.05)]
)
def test_the_frozen_and_linear_models_reach_their_targets(cli, problem, sampling, within):
    file = cli.write(problem)
    exact = cli.json("solve", file)
    run = ["train", file, "--steps", 2_000_000, "--sampling", sampling, "--model"]
    linear = np.array(problem["features"]) @ np.array(exact["linear_theta"], float)
    assert cli.json(*run, "linear")["q_out"] == pytest.approx(linear, abs=within)
    assert cli.json(*run, "frozen")["q_out"] == pytest.approx(
        np.array(exact["frozen_q"], float), abs=within
    )


def test_q_learning_with_a_wide_network_finds_the_optimal_values(cli, problem):
    del problem["features"], problem["network"]
    file = cli.write(problem)
    options = [
        "--backup",
        "max",
        "--width",
        4096,
        "--radius",
        30,
        "--steps",
        100_000,
        "--step-size",
        0.5,
    ]
    optimal = np.array(cli.json("solve", file)["q_optimal"], float)
    assert cli.json("train", file, *options)["q_out"] == pytest.approx(optimal, abs=0.01)


def test_threads_and_sweeps_do_not_change_a_run(cli, problem):
    run = ["train", cli.write(problem), "--width", 70_000, "--steps", 300, "--sampling", "iid"]
    sweep = cli.json(*run, "--seeds", 2, "--seed", 4)["runs"]
    assert (
        sweep[1]["q_out"] == cli.json(*run, "--seed", 5, "--jobs", 1)["q_out"] != sweep[0]["q_out"]
    )


def test_out_writes_the_bound_beside_the_error(cli, problem):
    run = ["train", cli.write(problem), "--width", 1000, "--steps", 5000]
    assert cli.json(*run, "--out", "run")["q_out"] == pytest.approx(
        cli.json(*run)["q_out"], abs=1e-12
    )
    rows = list(csv.DictReader((cli.folder / "run/training.csv").read_text().splitlines()))
    assert list(rows[0]) == ["step", "error", "bound", "E", "L", "Delta", "p", "distance"]
    assert (rows[0]["step"], rows[0]["bound"], rows[-1]["step"]) == ("0", "", "5000")
    assert all(float(row["error"]) < float(row["bound"]) for row in rows[1:])


def test_a_million_neurons_take_four_times_their_weights_in_memory(cli):
    rng = np.random.default_rng(0)
    transitions, rewards = rng.dirichlet(np.ones(16), (16, 4)), rng.standard_normal((16, 4))
    file = cli.write(
        {"gamma": 0.9, "transitions": transitions.tolist(), "rewards": rewards.tolist()}
    )
    assert cli.peak_memory("train", file, "--width", 2**20, "--steps", 2000) <= 4 * 8 * 16 * 2**20


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--width", 0], "--width"),
        (["--width", 2**30], "memory"),
        (["--radius", -1], "--radius"),
        (["--step-size", "nan"], "--step-size"),
        (["--sampling", "batch"], "population"),
        (["--dimension", 3], "2 features"),
        (["--gamma", 1], "--step-size"),
        (["--model", "linear", "--step-size", 1000], "overflowed"),
        (["--step-size", 1e200, "--steps", 5], "overflowed"),
    ],
)
def test_bad_options_are_explained(cli, problem, options, message):
    assert message in cli("train", cli.write(problem), *options, "--out", "run", status=2).stderr
    assert not (cli.folder / "run").exists()
