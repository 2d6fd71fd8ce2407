from skirmish.battle.engine.events import Entry, Rolled, RolledAgain
from skirmish.battle.records.usage import Usage, Use
from tests.actions import a
from tests.staging import ARMIES, Fight, patch, unit


def uses(fight, name, *actions):
    usage = Usage(fight.activate(name).battle)
    for action in actions:
        usage.note(action, fight.battle.apply(action))
    return set(usage.counts)


def test_an_attack_counts_its_weapon_and_only_the_traits_that_gave_dice():
    profiles = ARMIES["profiles"] | {"crack": ARMIES["profiles"]["hero"] | {"traits": ["marksman", "shield"]}}
    fight = Fight([unit("crack", (10, 10))], [unit("warrior", (30, 10))], seed=1, profiles=profiles)
    assert uses(fight, "crack", a.PrecisionAttack("warrior")) == {
        Use("crack", "weapon", "rifle"),
        Use("", "action", "precision-attack"),
        Use("crack", "trait", "marksman"),
    }


def test_jungle_craft_counts_only_where_it_saves_ap():
    for dx, counted in ((-3, False), (3, True)):
        fight = Fight(
            [unit("pathfinder", (10, 10))], [unit("chief", (40, 40))], [patch("jungle", 11, 5, 20, 15)], 1
        )
        found = uses(fight, "pathfinder", fight.activate("pathfinder").step(dx))
        assert (Use("pathfinder", "trait", "jungle-craft") in found) == counted


def test_fearsome_counts_when_it_forces_a_check():
    fight = Fight([unit("lion", (10, 10))], [unit("chief", (16, 10))], seed=1)
    assert Use("lion", "trait", "fearsome") in uses(fight, "lion", a.Charge("chief"))


def test_loyalty_counts_when_it_spares_a_check():
    profiles = ARMIES["profiles"] | {"faithful": ARMIES["profiles"]["hero"] | {"traits": ["loyal"]}}
    foes = [unit("faithful", (16, 10)), unit("chief", (40, 40), leader=True)]
    fight = Fight([unit("lion", (10, 10))], foes, seed=1, profiles=profiles)
    assert Use("faithful", "trait", "loyal") in uses(fight, "lion", a.Charge("faithful"))


def test_dice_that_stand_through_a_reroll_count_once():
    profiles = ARMIES["profiles"] | {"crack": ARMIES["profiles"]["hero"] | {"traits": ["marksman"]}}
    fight = Fight([unit("crack", (10, 10))], [unit("warrior", (30, 10))], seed=1, profiles=profiles)
    usage, shot = Usage(fight.activate("crack").battle), a.PrecisionAttack("warrior")
    hit = next(entry for entry in fight.battle.apply(shot) if isinstance(entry.event, Rolled))
    usage.note(shot, [hit, Entry(RolledAgain(1, "Luck")), hit])
    assert usage.counts[Use("crack", "trait", "marksman")] == 1
