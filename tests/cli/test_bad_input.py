import subprocess

import pytest
from conftest import EXECUTABLE

BAD_FIELDS = [
    ({"gamma": 1.5}, "gamma: the discount must be in [0, 1]"),
    ({"gamma": None}, '"gamma" is missing'),
    ({"gamma": "high"}, 'gamma: "high" is not a number'),
    ({"gamma": True}, "gamma: expected a number"),
    ({"format": "tdlemma-problem/9"}, 'format: expected "tdlemma-problem/1"'),
    ({"terminal": [0, 0]}, "terminal: 0 is repeated; list the terminal states, not a mask"),
    ({"polcy": []}, 'unknown key "polcy"; did you mean "policy"?'),
    ({"transitions": []}, "transitions: the array is empty"),
    ({"transitions": [[[1, 0], [1]], [[1, 0], [1, 0]]]}, "transitions[0][1]: has length 1"),
    (
        {"transitions": [[[1, 0], [1, 0]], [[0.5, 0.4], [1, 0]]]},
        "transitions[1][0]: the probabilities sum to 0.9",
    ),
    ({"policy": [[2, -1], [1, 0]]}, "policy[0][1]: the probability -1 is negative"),
    ({"rewards": [[0, "1/0"], [0, 0]]}, "rewards[0][1]"),
    ({"terminal": [2]}, "terminal[0]: expected a state from 0 to 1"),
    ({"terminal": [1]}, "rewards[1][0]: a terminal state pays nothing"),
    ({"features": [[1, 0]]}, "features: has length 1, but needs 4"),
    (
        {"network": {"weights": [[1]], "signs": [1], "radius": 1}},
        "network.weights[0]: has length 1",
    ),
    ({"network": {"weights": [[1, 0]], "signs": [0], "radius": 1}}, "network.signs[0]"),
    ({"network": {"weights": [[1, 0]], "signs": [1], "radius": 0}}, "network.radius"),
]


def assert_refused(cli, arguments, message):
    before = set(cli.folder.rglob("*"))
    done = cli(*arguments, status=2)
    assert message in done.stderr
    assert done.stdout == ""
    assert set(cli.folder.rglob("*")) == before


@pytest.mark.parametrize(("change", "message"), BAD_FIELDS)
def test_a_bad_field_is_named(cli, problem, change, message):
    file = cli.write(problem | change)
    assert_refused(cli, ["verify", "--json", "--problem", file], f"problem.json: {message}")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1"),
        ('{\n"gamma": 0.9,,', "line 2"),
        ("[1]", "expected an object"),
        ('{"gamma": 0.9, "gamma": 0.5}', '"gamma" is given twice'),
        ('{"a": ' + "[" * 1000, "column 1007"),
    ],
)
def test_bad_json_is_located(cli, text, message):
    assert_refused(cli, ["solve", cli.write(text)], message)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "absent.json"], "absent.json: cannot read"),
        (["solve", "."], "cannot read"),
        (["solve", "problem.json", "--gamma", "2"], "--gamma"),
        (["replay", "problem.json"], 'expected "tdlemma-witness/1"'),
        (["verify", "neural.decent"], 'did you mean "neural.descent"?'),
        (["explain", "bellman.coersive"], 'did you mean "bellman.coercive"?'),
        (["verify", "--seed", "-1"], "--seed"),
        (["verify", "--cases", "0"], "--cases"),
        (["verify", "--out", "problem.json/results"], "not a folder"),
        (["prove"], "prove"),
    ],
)
def test_bad_usage_is_explained(cli, problem, arguments, message):
    cli.write(problem)
    assert_refused(cli, arguments, message)


@pytest.mark.parametrize(
    "command",
    [
        "train garnet --width 8000000",
        "train small.csv --gamma 0.9",
        "solve mdp.csv --gamma 0.9 --digits 9000",
    ],
)
def test_running_out_of_memory_is_explained(cli, command):
    rows = "".join(f"{s},0,{(s + k) % 30000},1/3,1\n" for s in range(30000) for k in (1, 2, 3))
    cli.write("idstatefrom,idaction,idstateto,probability,reward\n" + rows, "mdp.csv")
    rows = "".join(f"{s},0,0,1,1\n" for s in range(6000))
    cli.write("idstatefrom,idaction,idstateto,probability,reward\n" + rows, "small.csv")
    done = subprocess.run(
        ["sh", "-c", f'ulimit -v 400000; exec "$0" {command}', EXECUTABLE],
        cwd=cli.folder,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stdout) == (2, "")
    assert "out of memory" in done.stderr


def test_a_failed_write_leaves_earlier_results_whole(cli):
    cli("verify", "bellman.coercive", "--out", "out")
    (cli.folder / "out/results.json").unlink()
    (cli.folder / "out/results.json").mkdir()
    report = (cli.folder / "out/report.html").read_text()
    assert_refused(cli, ["verify", "linear.affine", "--out", "out"], "results.json")
    assert (cli.folder / "out/report.html").read_text() == report
