"""A pupil who does just what each lesson asks."""

import pytest

from skirmish.battle.actions.move import Move
from skirmish.battle.engine.judge import allowed
from skirmish.battle.engine.proposals import towards_place
from skirmish.battle.odds.facts import at_close_range
from skirmish.play.attack_options import attacks_on
from tests.actions import a
from tests.staging import shipped
from tests.ui.window import Window

# Who does it, at whom, and which way of attacking will do.
ASKED = {
    "shoot": ("leader", "musketeers", lambda way: way.plan.strike.mode == "shot"),
    "spot": ("sergeant", "archers", lambda way: True),
    "shoot-close": (
        "leader",
        "musketeers",
        lambda way: way.plan.strike.mode == "shot" and at_close_range(way.start.view.rules, way.plan.strike),
    ),
    "bodyguard": ("leader", "elder", lambda way: way.plan.strike.mode == "shot"),
    "courage": ("askaris", "musketeers", lambda way: len(way.plan.strike.figures) > 3),
    "charge": ("sergeant", "musketeers", lambda way: way.plan.strike.mode == "charge"),
}


def lesson(window):
    return window.screen.tutor.current(window.battle.view(0), window.screen.animator).until


def opened(slot, seed=1):
    window = Window.on(shipped("tutorial").begin(seed), slot, habits={"dive": "never", "bodyguard": "never"})
    return window.until(lambda: window.screen.live)


def try_to(window, task):
    orders = window.screen.orders
    who, whom, will_do = ASKED.get(task, ("", "", None))
    if who in orders.choices:
        orders.select(who)
    if orders.selected == who and (view := orders.acting) and not view.turn.attacked:
        whom = next(name for name in (whom, "archers", "musketeers", "spearmen") if view.units[name].fighting)
        ways = (way for way in attacks_on(view, whom) if way.plan.strike or task == "spot")
        if way := next(filter(will_do, ways), None):
            return orders.take(way)
        paths = towards_place(view, view.acting, view.units[whom].places[0], min(view.turn.ap, 5))
        if paths and not view.turn.moved_ap and allowed(view, Move(paths)):
            return orders.give(Move(paths))
    orders.give(a.EndActivation() if orders.acting else a.Activate(orders.choices[0]))


def lessons_met(slot, seed):
    window = opened(slot, seed)
    met = [lesson(window)]
    window.click(window.at("leader")).click(window.pixel((7.5, 8)))
    met.append(lesson(window))
    window.click(window.pixel((8.5, 8)))
    while (task := lesson(window)) != "win" and not window.battle.result:
        met += [task] * (task != met[-1])
        if window.screen.orders.asked == "first":
            window.key("y")
        elif window.screen.orders.asked == "luck":
            window.key("n")
        else:
            try_to(window, task)
        window.frame().until(lambda: window.screen.live or window.battle.result)
    return met, window.battle


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.thorough)])
def test_every_lesson_is_shown_in_turn_and_can_be_done(slot, seed):
    met, battle = lessons_met(slot, seed)
    assert met == [each.until for each in battle.terms.lessons[:-1]] and not battle.result


@pytest.mark.parametrize(
    ("task", "changes"),
    [
        ("be-shot", {"musketeers": {"broken": True}}),
        ("spot", {"archers": {"hidden": False}}),
        ("bodyguard", {"shield-bearer": {"status": "down"}}),
        ("bodyguard", {"elder": {"places": ((28, 2),)}}),
        ("courage", {name: {"status": "fled"} for name in ("musketeers", "archers", "spearmen")}),
        ("be-struck", {"spearmen": {"status": "fled"}}),
        ("be-struck", {"spearmen": {"broken": True}}),
    ],
)
def test_a_lesson_that_cannot_be_done_is_passed_over_for_good(slot, task, changes):
    window = opened(slot)
    view, tasks = window.battle.view(0), [each.until for each in window.battle.terms.lessons]
    before = [view.units[name] for name in changes]
    for _ in range(tasks.index(task) - 1):
        window.press("Skip").frame()
    for units in (view, window.screen.animator.scene):
        units.units |= {each.id: each.but(**changes[each.id]) for each in before}
    view._on_table.clear()
    following = tasks[tasks.index(task) + 1]
    assert lesson(window.press("Skip")) == following
    view.units |= {each.id: each for each in before}
    view._on_table.clear()
    window.screen.tutor._last = (None, None)
    assert lesson(window) == following


def test_the_tutorial_goes_on_when_the_first_volley_routs_the_musketeers(slot):
    window = opened(slot)
    window.press("Skip").press("Skip")
    window.battle.state.change("musketeers", broken=True, routed=True)
    window.battle._views = {}
    window.frame().screen.orders.select("leader")
    try_to(window, "shoot")
    assert lesson(window.frame().until(lambda: window.screen.live)) == "spot"


def test_no_lesson_outlasts_a_few_rounds(slot):
    window = opened(slot)
    while lesson(window) == "move":
        assert window.battle.state.round <= 5
        window.screen.orders.auto.end_round(window.battle.view(0))
        was = window.battle.state.round
        window.until(lambda was=was: window.battle.state.round > was and window.screen.live)
    assert lesson(window) == "take-cover"


def test_a_lesson_can_be_skipped_and_the_first_is_not_kept_waiting_by_a_question(slot):
    window = opened(slot)
    assert window.screen.orders.asked == "activate" and lesson(window) == "move"
    assert lesson(window.press("Skip")) == "take-cover"
    assert lesson(window.press("Skip")) == "shoot"
