"""How a force stands against its budget and the force limits."""

from skirmish.army.drafts import ForceDraft
from skirmish.army.forces import limits, out_of_proportion, over_budget
from skirmish.draw.colours import BLOOD, INK, IVORY, MOSS
from skirmish.rules.ruleset import Rules
from skirmish.ui.kit.layout import Box
from skirmish.wording import counted


def draw_summary(room: Box, draft: ForceDraft, rules: Rules) -> None:
    over, counts = draft.points - draft.budget, limits(draft.units, rules.forces)
    faults = [over_budget(draft.units, draft.budget, rules)] if over > 0 else []
    room.rule(2)
    line, spent = room.row(27, gap=3), f"{draft.points} of {draft.budget} points"
    line.take_left(230).label(spent, 22, BLOOD if over > 0 else INK, "bold")
    bar, share = line.sized(height=12), min(1.0, draft.points / draft.budget)
    room.ui.surface.fill(IVORY, bar)
    room.ui.surface.fill(BLOOD if over > 0 else MOSS, bar.move_to(width=bar.width * share))
    for cell, (what, count, least, most) in zip(room.row(19, gap=2).columns(4), counts, strict=True):
        cell.label(f"{count} of {most} {what}", 15, INK if least <= count <= most else BLOOD)
        if count > most:
            faults.append(f"A force has at most {counted(most, what.removesuffix('s'))}.")
        if count < least:
            faults.append(f"A force needs {least} or more {what}.")
    faults += [f"{fault.capitalize()}." for fault in out_of_proportion(draft.units, rules.forces)]
    if draft.units:
        verdict = " ".join([*faults, "You can still play it."]) if faults else "It is a legal force."
        room.paragraph(verdict, 16, BLOOD if faults else MOSS, "bold")
