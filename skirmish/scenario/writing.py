"""Writes a table as an ordinary scenario, laid out for people to edit."""

import tomlkit

from skirmish.table.layout import Layout, Point

_CORNERS_IN_A_ROW = 6


def scenario_text(layout: Layout, name: str, about: str) -> str:
    """With the force `mirror` on each side, so that it can be played at once."""
    blocks = [
        tomlkit.dumps({"name": name, "about": about}),
        f'[table]\nwidth = {layout.width:.10g}\ndepth = {layout.depth:.10g}\nregion = "{layout.region}"\n',
        *(
            f'[[sides]]\nname = "{edge.title()}"\nedge = "{edge}"\nforce = "mirror"\n'
            for edge in ("west", "east")
        ),
    ]
    for piece in layout.pieces:
        look = f'look = "{piece.look}"\n' if piece.look else ""
        blocks.append(f'[[terrain]]\nkind = "{piece.kind}"\n{look}outline = {_outline(piece.outline)}\n')
    return "\n".join(blocks)


def _outline(corners: tuple[Point, ...]) -> str:
    pairs = [f"[{x:.10g}, {y:.10g}]," for x, y in corners]
    rows = (" ".join(pairs[k : k + _CORNERS_IN_A_ROW]) for k in range(0, len(pairs), _CORNERS_IN_A_ROW))
    return "[\n" + "".join(f"  {row}\n" for row in rows) + "]"
