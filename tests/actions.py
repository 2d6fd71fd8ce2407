"""Every action by its name, as in a.Shoot."""

from types import SimpleNamespace

from skirmish.battle.actions import all_kinds
from skirmish.battle.engine.action import Attack
from skirmish.battle.engine.decisions import Illegal

a = SimpleNamespace(**{kind.__name__: kind for kind in (*all_kinds(), Attack, Illegal)})
