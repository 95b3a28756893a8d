import random
from fractions import Fraction

import pytest
from conftest import ROOT

CLEAN = (ROOT / "examples/machine.csv").read_text()
HEADER, *ROWS = CLEAN.splitlines()


def solve(cli, text, *options, status=0):
    (cli.folder / "mdp.csv").write_bytes(text.encode())
    if status:
        return cli("solve", "mdp.csv", "--gamma", 0.5, *options, status=status).stderr
    return cli.json("solve", "mdp.csv", "--gamma", 0.5, *options)


def test_states_offer_their_own_actions_and_repeated_rows_add_up(cli):
    solution = solve(cli, CLEAN, "--digits", 30)
    assert list(zip(solution["states"], solution["actions"], strict=True)) == [
        (1, 1),
        (2, 1),
        (2, 2),
        (3, 1),
    ]
    v1, v2, v3 = solve_three()
    assert [Fraction(q).limit_denominator(10**6) for q in solution["q_optimal"]] == [
        v1,
        v2,
        -3 + v1 / 2,
        v3,
    ]


def solve_three():
    """V1 = 2 + 3/8 V1 + 1/8 V2, V2 = 1 + 1/4 V2 + 1/4 V3 and V3 = -10 + 1/2 V1."""
    v1 = Fraction(7, 4) / (Fraction(5, 8) - Fraction(1, 48))
    return v1, -2 + v1 / 6, -10 + v1 / 2


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("\n", "\r"),
        "{draft}\n" + CLEAN,
        "\n".join(["note," + HEADER, *('"two,\nlines ""quoted""",' + row for row in ROWS)]),
        "\n".join(["note," + HEADER, *('5" pipe,' + row for row in ROWS)]),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n".join(['"' + HEADER.upper().replace(",", '","') + '"', *ROWS]),
        "\n".join(["," + HEADER, *(f"{i},{row}" for i, row in enumerate(ROWS))]),
        "Machine replacement, final\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        "\n".join(",".join(line.split(",")[::-1]) for line in [HEADER, *ROWS[::-1]]),
        CLEAN.replace("0.75", '"0,75"')
        .replace("0.25", '"0,25"')
        .replace("0.5", '"0,5"')
        .replace("1.5", '"1,5"'),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(cli, saved):
    assert solve(cli, saved) == solve(cli, CLEAN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("0.75", "0.7"), "state 1, action 1: the probabilities sum to 0.95"),
        (CLEAN.replace("0.75", "0,75"), "line 2: there are 6 cells"),
        (HEADER + '\n0,0,0,1,"1,000"', "decimals or thousands"),
        (CLEAN.replace(",", ";").replace("-10", "-1,5"), "both points and commas"),
        (HEADER.replace(",", ";") + "\n0;0;0;1;10.000", "decimals or thousands"),
        (HEADER + '\n"1",0,0,0,1,5', "an index column needs a header cell"),
        (HEADER + ',note\n0,0,0,1,5,"a\nb"\n0,1,0,1,x', "line 4: reward"),
        (CLEAN.replace("reward", "cost"), "line 1 lacks reward"),
        (CLEAN.replace("3,1,1,1", "3.5,1,1,1"), "line 8: idstatefrom"),
        (CLEAN.replace(",", ",\0"), "UTF-8"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_named(cli, text, message):
    assert message in solve(cli, text, status=2)


def test_a_csv_needs_its_discount(cli):
    assert "--gamma" in cli("solve", ROOT / "examples/machine.csv", status=2).stderr


def test_a_state_with_no_rows_is_terminal(cli):
    solution = solve(cli, HEADER + "\n0,0,1,1,3\n1,0,2,1,4")
    assert [float(q) for q in solution["q_policy"]] == [5, 4, 0]


def test_outcomes_may_end_an_episode_anywhere(cli):
    solution = cli.json("solve", ROOT / "examples/outcomes.json")
    assert [float(q) for q in solution["q_optimal"]] == [0, -5, 2]


@pytest.mark.parametrize("name", ["machine.csv", "outcomes.json"])
def test_every_command_takes_them(cli, name):
    problem = [ROOT / "examples" / name, "--gamma", 0.5]
    exact = [float(q) for q in cli.json("solve", *problem)["q_policy"]]
    trained = cli.json("train", *problem, "--radius", 100, "--steps", 300_000, "--step-size", 0.5)[
        "q_out"
    ]
    assert trained == pytest.approx(exact, abs=0.05)
    assert (
        cli.claims("verify", "--cases", 100, "--problem", *problem)["neural.descent"]["verdict"]
        == "holds"
    )


@pytest.mark.parametrize("name", ["baird", "boyan", "garnet", "gridworld", "random-walk"])
def test_built_in_names(cli, name):
    assert sum(map(float, cli.json("solve", name)["stationary"])) == pytest.approx(1)
    cli("verify", "neural.one-point-monotonicity", "--problem", name, "--cases", 20)


def sparse_table(states, successor):
    draw = random.Random(0)
    rows = [
        (s, a, successor(draw, s), p, draw.randint(-9, 9))
        for s in range(states)
        for a in (0, 1)
        for p in ("1/3", "2/3")
    ]
    return rows, "\n".join([HEADER, *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize(
    "successor",
    [
        lambda draw, s: draw.randrange(1500),
        lambda draw, s: min(max(s + draw.choice([-1, 1]), 0), 1499),
    ],
    ids=["well-mixing", "corridor with many classes"],
)
def test_large_sparse_solutions_satisfy_their_equations(cli, successor):
    rows, text = sparse_table(1500, successor)
    found = cli.json("solve", cli.write(text, "mdp.csv"), "--gamma", "0.999999", "--digits", 50)
    mu, q, best = (
        [Fraction(x) for x in found[key]] for key in ("stationary", "q_policy", "q_optimal")
    )
    residuals = [list(mu), list(q), list(best)]
    for s, a, t, p, reward in rows:
        for b in 0, 1:
            residuals[0][2 * t + b] -= mu[2 * s + a] * Fraction(p) / 2
        for residual, after in (
            (residuals[1], (q[2 * t] + q[2 * t + 1]) / 2),
            (residuals[2], max(best[2 * t : 2 * t + 2])),
        ):
            residual[2 * s + a] -= Fraction(p) * (reward + Fraction("0.999999") * after)
    assert abs(sum(mu) - 1) < 1e-48
    assert max(abs(x) for residual in residuals for x in residual) < 1e-42


def test_a_problem_too_large_for_the_claims_is_refused_at_once(cli):
    _, text = sparse_table(5000, lambda draw, s: s)
    assert (
        "the limit is"
        in cli("verify", "--problem", cli.write(text, "mdp.csv"), "--gamma", 0.5, status=2).stderr
    )


def test_a_state_with_no_rows_is_pointed_out(cli):
    assert "taken as terminal: 11." in solve(cli, HEADER + "\n1,0,11,1,5")["notes"][0]


def test_averaged_rewards_are_pointed_out_where_samples_matter(cli):
    file = cli.write({"gamma": 0.5, "outcomes": [[[[0.5, 0, 100], [0.5, 0, -100]]]]})
    assert "their mean" in cli("verify", "neural.variance", "--problem", file).stdout
    assert "their mean" in cli("train", file, "--sampling", "iid").stdout
    assert "their mean" not in cli("train", file).stdout


def test_values_are_given_even_if_the_stationary_law_is_out_of_reach(cli):
    last = 2100
    rows = (
        f"{s},0,{min(max(s + step, 0), last)},{0.6 if (step < 0) == (2 * s < last) else 0.4},1"
        for s in range(last + 1)
        for step in (-1, 1)
    )
    solution = solve(cli, "\n".join([HEADER, *rows]))
    assert set(map(float, solution["q_policy"])) == {2}
    assert "stationary is left out" in solution["notes"][0]


def test_built_in_names_may_be_spelled_as_in_print(cli):
    assert cli.json("solve", "Random Walk") == cli.json("solve", "random-walk")
