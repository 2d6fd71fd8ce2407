from tests.abilities.troops import fight_with, spears, tags, veteran
from tests.actions import a


def fired(ap=4, **more):
    fight = fight_with([f"Reload {ap} AP"], seed=1, foes=[spears(32)], **more)
    return fight.activate("ours").do(a.Shoot("warrior"))


def test_a_fired_weapon_neither_shoots_nor_holds_until_it_is_reloaded():
    fight = fired().activate("ours")
    fight.refuses(a.Shoot("warrior"), "gun must be reloaded")
    fight.refuses(a.Hold(), "gun must be reloaded")
    assert (
        fight.do(a.Reload()).ap == 6 and fight.plan(a.Shoot("warrior")) and "Ours reloaded." in fight.told()
    )
    fight.refuses(a.Reload(), "nothing to reload")


def test_reloading_may_be_spread_over_activations():
    fight = fired(12)
    spare = fight.ap
    assert fight.do(a.Reload())["ours"].empty == (("gun", 12 - spare),)
    assert fight.activate("ours").do(a.Reload()).ap == 10 - (12 - spare) and not fight["ours"].empty


def test_a_held_shot_empties_it_too():
    fight = fight_with(["reload 4"], seed=1).activate("ours").do(a.Hold())
    fight.activate("warrior").do(fight.step(-3)).do(a.HeldShot(True))
    assert fight["ours"].empty == (("gun", 4),)


def test_the_veteran_reloads_and_then_shoots():
    taken = veteran(
        fight_with(["reload 4"], seed=1, foes=[spears(30)]).set("ours", empty=(("gun", 4.0),)), "ours"
    )
    assert tags(taken)[0] == "reload" and any(isinstance(action, a.Shoot) for action in taken)
