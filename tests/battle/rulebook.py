"""The standard rules' dice in icepool, written from docs/rules.md. It uses nothing of the engine's."""

from functools import cache

import icepool

DIE = icepool.Die([0, 0, 0, 1, 1, 2])


@cache
def goals(dice):
    return max(1, dice) @ DIE


def passes(dice, needs):
    return float(goals(dice).probability(">=", needs))


def wins(dice, against):
    return float((goals(dice) - goals(against)).probability(">", 0))


@cache
def attack(hit, defence, damage, strength):
    """One figure's wounds."""

    def wounds(margin):
        return (goals(damage + margin // 2) - goals(strength)).clip(0, None) if margin > 0 else 0

    return (goals(hit) - goals(defence)).map(wounds)


def on_character(figures, wounds, vit):
    return (figures @ wounds).clip(0, vit)


def on_group(figures, wounds, exposed, sweep=1):
    return (figures @ wounds.clip(0, sweep)).clip(0, exposed)


def courage_dice(resolve, irregular, started, left, leader_near=False):
    dice = max(1, resolve - 2) + min(left - 1, 5) if irregular else resolve
    return dice - 2 * (4 * (started - left) // started) + leader_near
