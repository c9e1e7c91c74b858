"""`solve --minimize`, and proofs by cases that no win exists."""

import csv
import itertools
import json

import pytest
from puzzles import JUMP, PROBLEMS, line_rule, puzzle
from test_finite_random import Problem

QUICK = ["conway-1", "conway-2", "conway-3", "conway-4", "diagonal-4", "skew-5", "pablito-6"]
ANY_ARMY = {"o.": "y <= 0"}


def known_sizes():
    with open(PROBLEMS / "answers.tsv", encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t") if row["smallest army"]]
    return [
        pytest.param(row["problem"], int(row["smallest army"]), id=row["problem"],
                     marks=() if row["problem"].split("/")[1] in QUICK else pytest.mark.long)
        for row in rows
    ]


def solve(pagoda, path, *options, time_limit=850):
    """The answer, given that the kernel turned down nothing that the search proposed."""
    done = pagoda("solve", path, "--json", "-o", "found.json", "--time-limit", time_limit, *options)
    assert done.returncode in (0, 3), done.stderr
    answer = json.loads(done.stdout)
    for attempt in answer["attempts"]:
        if attempt["strategy"] in ("cases", "minimize"):
            assert not any(word in attempt["outcome"] for word in ("reject", "stopped", "crash"))
    return answer


def bounds(pagoda, path, *options, **limit):
    answer = solve(pagoda, path, "--minimize", *options, **limit)
    assert answer["theorem"] == "army-bounds"
    return answer["lower_bound"], answer["army"]


def proof(folder):
    return json.loads((folder / "found.json").read_text())["proof"]


@pytest.mark.parametrize(("name", "size"), known_sizes())
def test_known_smallest_army(pagoda, pagoda_check, name, size):
    assert bounds(pagoda, PROBLEMS / f"{name}.toml") == (size, size)
    assert pagoda_check("found.json").stdout.startswith("VERIFIED")


def test_proof_does_not_stretch_to_a_larger_bound(pagoda, pagoda_check, tmp_path):
    assert bounds(pagoda, PROBLEMS / "armies/conway-3.toml") == (8, 8)
    certificate = json.loads((tmp_path / "found.json").read_text())
    certificate["proof"]["win"]["placed"] = [["o", [30, -30]]]
    for lower_bound, exit_code in [(8, 0), (9, 1)]:
        certificate["claim"].update(army=9, lower_bound=lower_bound)
        assert pagoda_check("-", input=json.dumps(certificate)).returncode == exit_code


def test_any_cell_of_a_row(pagoda, tmp_path):
    count = {"piece": "o", "where": "y >= 3", "at_least": 1}
    assert bounds(pagoda, puzzle(tmp_path, [JUMP], ANY_ARMY, counts=[count])) == (8, 8)
    assert proof(tmp_path)["smaller"]["kind"] == "witness"


def test_count_on_a_finite_region(pagoda, tmp_path):
    count = {"piece": "o", "where": "y == 1 and 0 <= x < 5", "at_least": 3}
    assert bounds(pagoda, puzzle(tmp_path, [JUMP], ANY_ARMY, counts=[count])) == (6, 6)


def test_fixed_pieces_are_no_part_of_the_army(pagoda, tmp_path):
    start = {"o": "y == 0", "o.": "y < 0"}
    assert bounds(pagoda, puzzle(tmp_path, [JUMP], start, {"o": [[0, 2]]})) == (1, 1)


def test_start_without_choice(pagoda):
    assert bounds(pagoda, PROBLEMS / "pebbling/corner.toml") == (0, 0)


def test_two_kinds_of_piece(pagoda, tmp_path):
    rules = [line_rule("ab.", "..a"), line_rule("bb.", "..b")]
    path = puzzle(tmp_path, rules, {"ab.": "y <= 0"}, {"a": [[0, 2]]})
    assert bounds(pagoda, path) == (4, 4)


def test_reversible_moves(pagoda, tmp_path):
    slide = line_rule("o.", ".o", where="y <= -1")
    assert bounds(pagoda, puzzle(tmp_path, [JUMP, slide], ANY_ARMY, {"o": [[0, 2]]})) == (3, 3)


def test_condition_that_counting_moves_cannot_see(pagoda, tmp_path):
    step = line_rule("oo.", "o.o", dimension=1)  # the first piece only has to be there
    path = puzzle(tmp_path, [step], {"o.": "x <= 2"}, {"o": [[3]]}, axes=["x"], board="0 <= x <= 4")
    assert bounds(pagoda, path) == (2, 2)
    assert proof(tmp_path)["smaller"]["kind"] == "exhaustion"


def test_size_limit_leaves_certified_bounds(pagoda):
    path = PROBLEMS / "armies/pablito-5.toml"
    lower_bound, army = bounds(pagoda, path, "--limit", "bytes=3000", time_limit=5)
    assert 0 < lower_bound < 19 <= army


@pytest.mark.long
@pytest.mark.parametrize("name", ["square-13", "rhombus-17"])
def test_desert_needs_cases(pagoda, pagoda_check, name):
    answer = solve(pagoda, PROBLEMS / f"deserts/{name}.toml")
    assert (answer["verdict"], answer["proof"]) == ("IMPOSSIBLE", "cases")
    assert pagoda_check("found.json").stdout.startswith("VERIFIED")


@pytest.mark.parametrize("name", ["armies/block-15-row-5", "pebbling/ten", "armies/hex-8"])
def test_cases_with_a_tail(pagoda, name):
    answer = solve(pagoda, PROBLEMS / f"{name}.toml", "--strategy", "cases")
    assert (answer["verdict"], answer["proof"]) == ("IMPOSSIBLE", "cases")


def test_cases_give_up_where_only_the_order_fails(pagoda):
    answer = solve(pagoda, PROBLEMS / "solitaire/triangle-5-5.toml", "--strategy", "cases")
    assert answer["verdict"] == "UNKNOWN"
    assert "leaves room for a win" in answer["attempts"][0]["outcome"]


def smallest_by_brute_force(problem):
    choices = problem.start

    def army(start):
        return sum(state != "." and len(states) > 1 for state, states in zip(start, choices))

    try:
        for problem.start in sorted(itertools.product(*choices), key=army):
            if problem.answer() == "WINNABLE":
                return army(problem.start)
        return None
    finally:
        problem.start = choices


def compare(pagoda, folder, seeds):
    sizes = set()
    refuted = 0
    for seed in seeds:
        problem = Problem(seed)
        size = smallest_by_brute_force(problem)
        if size is None:
            answer = solve(pagoda, problem.save(folder), "--strategy", "cases")
            refuted += answer["verdict"] == "IMPOSSIBLE"
        else:
            assert bounds(pagoda, problem.save(folder)) == (size, size), seed
            sizes.add(size)
    assert refuted > len(seeds) / 10 and len(sizes) > 2


def test_some_random_problems(pagoda, tmp_path):
    compare(pagoda, tmp_path, range(80))


@pytest.mark.long
def test_many_random_problems(pagoda, tmp_path):
    compare(pagoda, tmp_path, range(80, 1000))
