"""An ability is one class, and files, sheets, cards and the editor learn of it by themselves."""

from dataclasses import dataclass
from typing import ClassVar

import pytest

from skirmish.army.abilities import ability_in
from skirmish.army.ability import KINDS, Ability, NumberField
from skirmish.army.forces import Recruit
from skirmish.army.sheets import read_sheet
from skirmish.reports.roster import roster_page
from skirmish.rules.files import standard_rules
from tests.abilities.troops import fight_with, odds
from tests.actions import a
from tests.staging import patch


@pytest.fixture
def plunging():
    @dataclass(frozen=True)
    class Plunging(Ability):
        dice: int = 1
        title, name_pattern, of_shots, about = "plunging", "plunging", True, "Cover gives fewer dice."
        numbers: ClassVar = {"dice": NumberField("its dice", 1, 3)}

        def __str__(self):
            return f"plunging {self.dice}"

        def against_cover(self, dice):
            return -min(dice, self.dice)

    yield Plunging
    KINDS.remove(Plunging)


def test_it_is_read_played_and_printed(plunging, tmp_path):
    fight = fight_with(["Plunging (2)"], terrain=[patch("rocks", 23, 8, 25, 18)]).activate("ours")
    assert "plunging −2" in str(odds(fight, a.Shoot("warrior")).test.against)
    printed = roster_page("", [Recruit("", "Ours", fight["ours"].profile, 1, 0)], standard_rules())
    assert "plunging 2" in printed and "Cover gives fewer dice." in printed
    (path := tmp_path / "guns.csv").write_text("Weapon,Range,Damage,Points,Plunging\nMortar,20,4,9,3\n")
    assert read_sheet(path, standard_rules()).file.weapons["mortar"].abilities == [plunging(3)]


@pytest.mark.parametrize("kind", KINDS)
def test_every_ability_reads_its_own_words(kind):
    assert ability_in(str(kind())) == kind()
