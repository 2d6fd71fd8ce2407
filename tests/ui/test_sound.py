"""Levels and spectra stand in for an ear."""

import numpy as np
import pygame
import pytest

from skirmish.ai.players import play_out
from skirmish.battle.engine.events import Attacked
from skirmish.battle.engine.local_seat import LocalSeat
from skirmish.table.layout import REGIONS
from skirmish.ui.battle.animation.animator import Animator
from skirmish.ui.settings import Settings
from skirmish.ui.sound.ambience import ambient_loop
from skirmish.ui.sound.effects import MOST_AT_ONCE, RECIPES, effect
from skirmish.ui.sound.speaker import Cue
from skirmish.ui.sound.waves import RATE
from tests.battle.twins import step_together, twins
from tests.staging import shipped
from tests.ui.window import Window


def brightness(wave):
    """The mean pitch of its power."""
    return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=np.abs(np.fft.rfft(wave)) ** 2)


def heard(battle, side=0):
    animator, cues = Animator(LocalSeat(battle, side)), []
    animator.rewind(0)
    while animator.playing:
        animator.update(1.0)
        cues += animator.take_cues()
    return cues


@pytest.fixture
def device(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("name", RECIPES)
def test_an_effect_is_audible_and_neither_clips_nor_clicks(name):
    for wave in (effect(name), effect(name, MOST_AT_ONCE, take=1)):
        assert 0.15 < np.abs(wave).max() <= 0.7
        assert max(abs(wave[0]), abs(wave[-1]), abs(wave.mean())) < 0.005
        assert 60 < brightness(wave) < 5000 and len(wave) < 3 * RATE


def test_the_larger_the_gun_the_deeper_its_voice():
    pitches = [brightness(effect(name)) for name in ("cannon", "musket", "rifle", "pistol")]
    assert pitches == sorted(pitches)


@pytest.mark.parametrize("region", REGIONS)
def test_a_bed_is_quiet_and_loops_with_no_seam(region):
    wave = ambient_loop(region)
    assert 0.002 < wave.std() < 0.02
    assert abs(wave[0] - wave[-1]) < 4 * np.diff(wave).std()


@pytest.mark.parametrize(
    ("name", "sounds"),
    [("flying-column", {"rifle", "musket", "cannon", "blade"}), ("man-eaters", {"rifle", "lion"})],
)
def test_each_attack_is_heard_by_its_weapon(name, sounds):
    battle = shipped(name).begin(1)
    play_out(battle, ("veteran", "veteran"))
    names = [cue.name for cue in heard(battle)]
    others = {"dice", "fall", "feet", "round", "rout", "victory", "defeat"}
    attacks = [
        each for each in battle.log if isinstance(each.event, Attacked) and not each.event.strike.bystander
    ]
    assert sounds <= set(names) <= set(RECIPES)
    assert sum(name not in others for name in names) == len(attacks)
    assert names[-1] == ("victory" if battle.result.winner == 0 else "defeat")


def test_what_is_skipped_is_not_heard():
    battle = shipped("mirror").begin(1)
    play_out(battle, ("rush", "rush"))
    animator = Animator(LocalSeat(battle, 0))
    animator.rewind(0)
    animator.update(0.01)
    animator.skip()
    assert heard(battle) and not animator.take_cues()


def test_with_no_audio_device_the_battle_goes_on(slot):
    window = Window.on(shipped("tutorial").begin(1), slot)
    window.app.speaker.play(Cue("rifle"))
    assert window.frame().screen.region and pygame.mixer.get_init() is None


def test_the_bed_plays_until_it_is_muted_and_the_mute_is_remembered(device, slot):
    window = Window.on(shipped("tutorial").begin(1), slot)
    window.app.speaker.play(Cue("cannon"))
    assert pygame.mixer.Channel(0).get_busy()
    assert pygame.mixer.Channel(1).get_volume() == pytest.approx(0.55, abs=0.01)
    window.key("f9").frame().app.speaker.play(Cue("cannon"))
    assert not pygame.mixer.get_busy() and Settings.load().muted
    assert window.key("f9").frame() and pygame.mixer.Channel(0).get_busy()


def test_twins_sound_the_same_to_either_side():
    battles = [twin.begin(3) for twin in twins(rounds=2)]
    while battles[0].decision:
        step_together(battles)
    one, other = ([heard(battle, side) for side in (0, 1)] for battle in battles)
    assert one == other and len(one[0]) > 3
