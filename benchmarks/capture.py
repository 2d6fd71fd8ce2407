"""Makes the README's moving picture: some seconds of a battle between veterans."""

import os
import tempfile
from pathlib import Path

from PIL import Image

_SEED, _ROUND = 2, 2
_SHOWN = (9.0, 9.0), (33.0, 26.0)  # corners of the fight
_FRAMES, _SECONDS = 150, 0.1


def frames(folder: Path) -> list[Image.Image]:
    from skirmish.ui.entry_points import new_app  # first, since it quietens pygame

    # isort: split
    import pygame

    from skirmish.ai.players import Player
    from skirmish.draw.terrain.table_art import TableArt
    from skirmish.rules.files import standard_rules
    from skirmish.scenario.building import load_scenario
    from skirmish.scenario.file import find_scenario
    from skirmish.ui.battle.screen import BattleScreen
    from skirmish.ui.matches.launching import exits_from
    from skirmish.ui.matches.match import Match

    battle, app = (
        load_scenario(find_scenario("camp-attack"), standard_rules()).begin(_SEED),
        new_app((1280, 720)),
    )
    players = [Player.seated("veteran", _SEED, side) for side in (0, 1)]
    while battle.state.round < _ROUND and (decision := battle.decision):
        battle.apply(players[decision.side].choose(battle.view(decision.side)))
    match, art = Match(battle, [*players], folder / "save.json"), TableArt(battle.terms.layout)
    app.show(screen := BattleScreen(app, match, art, exits_from(app, match, app.quit, "", lambda match: "")))
    app.settings.follow = False
    app.frame((), 0.0)
    screen.viewport.glide(*screen.viewport.framing(_SHOWN, 0))
    screen.viewport.update(1)
    pictures = []
    for _ in range(_FRAMES):
        app.frame((), _SECONDS * 1.5)
        while not screen.sharp:
            pygame.time.wait(10)
            app.draw()
        small = pygame.transform.smoothscale(app.surface, (960, 540))
        pictures.append(Image.frombytes("RGB", small.size, pygame.image.tobytes(small, "RGB")))
    return pictures


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(SKIRMISH_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        pictures = frames(Path(folder))
    # With one palette and no dithering, only what moves is stored.
    palette = pictures[len(pictures) // 2].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures)
    first.save("docs/battle.gif", save_all=True, append_images=rest, duration=_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
