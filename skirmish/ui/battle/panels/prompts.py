"""The questions that interrupt play: who goes first, Dive!, Bodyguard and held shots."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from skirmish.ai.veteran.rolling_again import reroll_chance, worth_rolling_again
from skirmish.battle.actions.choose_first import ChooseFirst
from skirmish.battle.actions.dive import Dive
from skirmish.battle.actions.guard import Guard
from skirmish.battle.actions.hold import HeldShot
from skirmish.battle.actions.roll_again import RollAgain
from skirmish.battle.engine.action import Action
from skirmish.battle.engine.events import FateRolled, Rolled
from skirmish.battle.engine.judge import judge
from skirmish.battle.engine.position import Position, gap
from skirmish.battle.engine.state import LUCK
from skirmish.battle.engine.strikes import Strike
from skirmish.battle.engine.views import View
from skirmish.battle.odds.forecast import chance, forecast_strike
from skirmish.battle.odds.tolls import strike_tolls
from skirmish.battle.records.narration import READINESS, fate_words, roll_line
from skirmish.battle.rules.attacks import wounds_from, wounds_to_ground
from skirmish.battle.rules.surprise import readiness
from skirmish.draw.colours import BLOOD, FADED, GOLD, INK, IVORY, MOSS
from skirmish.play.standing_orders import decides_the_battle
from skirmish.play.toll_words import TollLine, percent, toll_lines
from skirmish.ui.battle.input.orders import OrderInput
from skirmish.ui.battle.panels.odds_card import summary
from skirmish.ui.kit.layout import Box, Button
from skirmish.ui.settings import Habit, Habits
from skirmish.wording import counted, listed

_MOST_GUARDS = 3


class Answer(NamedTuple):
    label: str
    meaning: str
    action: Action
    tolls: tuple[TollLine, ...] = ()


class Prompt(NamedTuple):
    title: str
    words: str
    answers: list[Answer]  # the last is "no"


def by_habit(view: View, habits: Habits) -> Action | None:
    """The answer that the player has asked us to give for them, if any."""
    decision = view.decision
    if decision is None:
        return None
    habit = habits.habit(decision.kind)
    if decision.kind == "luck":  # the habit says when to ask, since Luck is too scarce to spend unasked
        free = decision.thanks_to != LUCK
        asks = free or habit == "always" or (habit == "ask" and worth_rolling_again(view, eagerness=2.0))
        return None if asks else RollAgain(False)
    prompt = None if habit == "ask" else prompt_for(view)
    return prompt.answers[0 if habit == "always" else -1].action if prompt else None


@lru_cache(maxsize=2)
def prompt_for(view: View) -> Prompt | None:
    decision, answers = view.decision, list[Answer]()
    if decision and decision.kind == "first":
        us, them = ChooseFirst(view.side), ChooseFirst(1 - view.side)
        answers = [Answer("We go first", "", us), Answer("They go first", "", them)]
        words = "The sides take turns, one unit at a time. Who begins?"
        return Prompt("You have the initiative", words, answers)
    if decision and decision.roll:
        return _second_chance(view, decision.roll, decision.thanks_to)
    if decision is None or decision.strike is None:
        return None
    strike = decision.strike
    attacker, target = view.units[strike.attacker].name, view.units[strike.target].name

    def answer(label: str, action: Action, then: Position, blow: Strike, dives: bool = False) -> Answer:
        steps_up = blow.mode != "shot" and view.units[blow.target] not in view.in_contact(
            view.units[blow.attacker]
        )
        tolls = strike_tolls(then, blow, dives, blow.target if steps_up else "")
        pinned = f", {percent(tolls[0].pinned)} to pin" if tolls[0].pinned else ""
        meaning = summary(forecast_strike(then, blow, dives)) + pinned
        return Answer(label, meaning, action, tuple(toll_lines(tolls, view.side)))

    if decision.kind == "held-shot":
        answers = [
            answer("Fire", HeldShot(True), view, strike),
            Answer("Wait", "Keep the shot", HeldShot(False)),
        ]
        words = f'{attacker} can shoot at {target} now, at {strike.inches:.1f}".'
        return Prompt("A held shot", words + _whom_it_turns_on(view, strike), answers)
    if decision.kind == "dive":
        price = f"It will then be prone, and standing up costs {view.rules.movement.stand_up:g} AP."
        if strike.running == strike.target:
            wounds = wounds_to_ground(view, strike)
            unless = f", unless it takes {counted(int(wounds), 'wound')}" if wounds < math.inf else ""
            price = f"It runs on afterwards{unless}."
        words = f"{attacker} will shoot. Diving makes the shot harder. {price}"
        answers = [
            answer("Dive!", Dive(True), view, strike, True),
            answer("Stand", Dive(False), view, strike),
        ]
        return Prompt(f"{target} under fire", words, answers)
    for name in decision.units[:_MOST_GUARDS]:
        plan = judge(view, Guard(name))
        assert plan.strike and plan.then
        guard = answer(view.units[name].name, Guard(name), plan.then, plan.strike)
        first = f"{percent(chance(view, plan.test))} to get there in time, and then " if plan.test else ""
        answers.append(guard._replace(meaning=first + guard.meaning))
    words = f"{attacker} will {'shoot at' if strike.mode == 'shot' else 'strike'} {target}. Who steps in?"
    return Prompt("Bodyguard", words, [*answers, answer("Nobody", Guard(None), view, strike)])


def _whom_it_turns_on(view: View, strike: Strike) -> str:
    """Says whether a held shot is at an enemy who decides the battle, or might be kept for one."""
    if decides_the_battle(view.units[strike.target]):
        return " The battle turns on this enemy."
    holder = view.units[strike.attacker]
    to_come = [
        enemy.name
        for enemy in view.enemies(holder)
        if decides_the_battle(enemy)
        and not (enemy.done or enemy.hidden or enemy.captive)
        and gap(holder, enemy) <= (strike.weapon.range or 0) + enemy.full_ap
    ]
    return f" The battle turns on {listed(to_come)}, who may yet move in range." if to_come else ""


def _second_chance(view: View, roll: Rolled | FateRolled, thanks_to: str) -> Prompt:
    if isinstance(roll, FateRolled):
        words = fate_words(roll, view.units[roll.unit])
    elif roll.purpose == "surprise" and view.terms.surprise:
        side = view.terms.sides[view.terms.surprise.side]
        words = f"{side.name} would be {READINESS[readiness(view, roll.margin)]}."
    else:
        words = roll_line(roll, view.units, view.terms).text
    left, odds = view.luck_left(view.side), f"{percent(reroll_chance(view))} to turn out well"
    strike = view.asked.strike
    if isinstance(roll, Rolled) and roll.purpose == "damage" and roll.passed and strike:
        words += f" That is {counted(wounds_from(view, strike, roll.margins), 'wound')}."
        odds = f"{percent(reroll_chance(view))} to take none"
    title = f"Spend Luck? You have {left}" if thanks_to == LUCK else f"Roll again, thanks to {thanks_to}?"
    answers = [Answer("Roll again", odds, RollAgain(True)), Answer("Let it stand", "", RollAgain(False))]
    return Prompt(title, f"{words} The new roll would stand.", answers)


def open_prompt(orders: OrderInput) -> Prompt | None:
    """The question that waits for the player, if any."""
    return None if by_habit(orders.view, orders.habits) else prompt_for(orders.view)


def draw_prompt(page: Box, prompt: Prompt, orders: OrderInput) -> None:
    """Takes its room from the top of the panel, where it can cover no unit."""
    ui, question, last = page.ui, orders.asked or "", len(prompt.answers) - 1

    def from_now_on(habit: Habit, action: Action) -> None:
        orders.habits.set_habit(question, habit)
        orders.give(action)

    def fill(card: Box) -> None:
        card.paragraph(prompt.title, 21, style="bold", gap=2)
        card.paragraph(prompt.words, gap=8)
        size = 15 if last < 2 else 13
        for number, answer in enumerate(prompt.answers):
            row = card.row(32 if last < 2 else 26, gap=2)
            key = "y" if not number else "n" if number == last else ""
            habit: Habit | None = "always" if key == "y" else "never" if key else None
            small = row.take_right(68, gap=8).sized(height=22)
            row.buttons(
                Button(answer.label, partial(orders.give, answer.action), key, chosen=key == "y"), size=17
            )
            if habit and (question != "luck" or habit == "never"):
                tip = "Answer this way for all of your units from now on. Options can change it back."
                ui.button(small, habit.title(), partial(from_now_on, habit, answer.action), size=14, tip=tip)
            card.paragraph(answer.meaning, size, FADED)
            for line in answer.tolls:
                card.paragraph(line.words, size, (BLOOD if line.ours else MOSS) if line.decisive else INK)
            card.skip(8)

    card = page.take_top(min(page.height / ui.scale, page.inset(6, 0).height_for(fill) + 8), gap=10)
    pygame.draw.rect(ui.surface, IVORY, card.inset(-4, -2), border_radius=ui.px(4))
    pygame.draw.rect(ui.surface, GOLD, card.inset(-4, -2), ui.px(3), ui.px(4))
    fill(card.inset(6, 0).shifted(0, 6))
