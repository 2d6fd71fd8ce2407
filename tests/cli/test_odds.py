import json

import icepool
import pytest

from skirmish.rules.files import shipped_set
from tests.sampling import mostly_thorough
from tests.staging import CASES

POSITIONS = CASES / "positions.toml"
WORKED = json.loads((CASES / "positions.json").read_text(encoding="utf-8"))
DIE = icepool.Die([0, 0, 0, 1, 1, 2])


def arguments(case, rules="standard-1"):
    command, *words = [POSITIONS if word == "positions.toml" else word for word in case["run"].split()[1:]]
    return [command, "--rules", rules, *words]


@pytest.mark.parametrize("case", WORKED, ids=[case["run"] for case in WORKED])
def test_worked_positions(run, case):
    answer = run(*arguments(case)).json
    for key, value in case["expect"].items():
        assert answer[key] == (
            value if value is None or isinstance(value, bool) else pytest.approx(value, abs=1e-6)
        )
    assert answer.get("legal", True) or answer["reason"]
    assert run(*arguments(case)[:-1]).out.strip()


LEGAL = [case for case in WORKED if case["expect"].get("legal")]
ONE_OF_EACH_ROLL = list({case["run"].split()[3]: case for case in LEGAL}.values())


@pytest.mark.parametrize("case", mostly_thorough(LEGAL, ONE_OF_EACH_ROLL), ids=lambda case: case["run"])
@pytest.mark.parametrize("rules", ["standard-1", pytest.param("standard", marks=pytest.mark.thorough)])
def test_the_engines_own_rolls_match_the_odds(run, case, rules, tmp_path):
    if rules == "standard":  # with the first set's pace, or the worked charges would be out of reach
        rules = tmp_path / "quick-charges.toml"
        rules.write_text(f"[charge]\npace = {shipped_set('standard-1').charge.pace}\n", encoding="utf-8")
    answer = run(*arguments(case, rules), "--trials", 1500, "--seed", 1).json
    assert answer["sampled"]["success"] == pytest.approx(answer["success"], abs=0.045)
    assert answer["sampled"].get("wounds") == pytest.approx(answer.get("wounds"), abs=0.045)


@pytest.mark.parametrize(
    ("action", "special"), [("charge", "measured"), ("shoot", "measured"), ("fight", "precision")]
)
def test_a_special_action_goes_with_its_own_kind_of_attack(run, action, special):
    answer = run("odds", POSITIONS, action, "warband", "levy", "--special", special, "--json").json
    assert not answer["legal"] and "special action" in answer["reason"]


def test_wounds_match_an_independent_calculation(run):
    def wounds(margin):
        return ((6 + margin // 2) @ DIE - 3 @ DIE).clip(0, 2) if margin > 0 else 0

    answer = run("odds", POSITIONS, "CHARGE", "Warband", "levy", "--rules", "standard-1", "--json").json
    exact = (answer["dice"] @ DIE - 3 @ DIE).map(wounds)
    assert answer["wounds"] == pytest.approx([float(exact.probability(k)) for k in range(3)])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("odds POS shoot leeder chief", 'Did you mean "leader"'),
        ("odds POS shot leader chief", 'Did you mean "shoot"'),
        ("odds POS shoot leader", "needs a TARGET"),
        ("odds POS shoot leader chief --special precison", 'Did you mean "precision"'),
        ("odds mirror courage leader", "no place on the table"),
        ("odds miror courage leader", 'Did you mean "mirror"'),
        ("measure POS 1,1", "two points"),
        ("measure POS 1,1 nan,2", "finite"),
        ("measure POS 1,1 49,2", "off the table"),
        ("measure POS 1,1 2;2", "not a point"),
        ("simulate mirror --players veteran,randm", 'Did you mean "random"'),
        ("simulate mirror --players veteran", "two names"),
        ("simulate mirror --games 0", "--games"),
    ],
)
def test_a_bad_argument_is_named(run, words, cause):
    ran = run(*(POSITIONS if word == "POS" else word for word in words.split()), "--json")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.err
