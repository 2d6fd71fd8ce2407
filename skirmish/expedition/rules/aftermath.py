"""When the shooting stops: mercy, pursuit, or a search for what was lost."""

from collections import Counter

from skirmish.expedition import company
from skirmish.expedition.goods import SOLDIERS, amount_of, in_a_row, listed, total
from skirmish.expedition.rules import harm, old_foes, regard
from skirmish.expedition.rules.encounters import Foes
from skirmish.expedition.rules.freeing import set_free
from skirmish.expedition.rules.friends import befriend
from skirmish.expedition.rules.month import LoseAMonth
from skirmish.expedition.rules.prisoners import Prisoners
from skirmish.expedition.state import ON_THE_ROAD, Option
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire, chance_of


class Aftermath(CampaignStep, tag="aftermath", topic="fight"):
    foes: Foes  # the surviving enemies
    prison: int
    won: bool
    lost: dict[str, int]
    strays: tuple[int, ...]

    def run(self, umpire: Umpire) -> None:
        loot = self.lost
        if options := self._options(umpire):
            text = (
                "The field is yours, and the rest are running."
                if self.won
                else "They have drawn off, for now."
            )
            answer = umpire.ask(
                "aftermath", "When the smoke clears", text, [Option("march", "March on"), *options]
            )
            if answer == "search":
                loot = dict(Counter(loot) - Counter(self._found(umpire)))
            if answer != "march":
                {"mercy": self._show_mercy, "pursue": self._pursue, "search": self._search}[answer](umpire)
        umpire.then(Prisoners(self.prison, self.foes, loot))

    def _options(self, umpire: Umpire) -> list[Option]:
        player, rules, options = umpire.player, umpire.tables.aftermath, []
        if self.won and self.prison != ON_THE_ROAD:
            peace = chance_of(rules.peace_on)
            note = f"Costs a month. {peace} that they make peace, and it is well spoken of."
            options.append(Option("mercy", "Tend their wounded", note))
        if self.won and total(player.have, *SOLDIERS):
            chance, food = chance_of(umpire.leadership_needs), self._plunder(umpire)
            spoils = f"{amount_of(food, 'rations')}{' and all that was lost' if self.lost else ''}"
            name = "" if self.prison == ON_THE_ROAD else " It gives you a bad name."
            note = f"{chance}: {spoils}. Else soldiers are wounded.{name}"
            options.append(Option("pursue", "Pursue them", note))
        if self._strays(umpire) or self._found(umpire):
            risk = "" if self.won else f" {chance_of(rules.search_safe_on)} that nobody is killed."
            finds = listed(self._found(umpire) | {"stray": len(self._strays(umpire))})
            known = [each.first_name for id in self._strays(umpire) if (each := player.people[id]).gift]
            finds += f", with {in_a_row(known)} among them" if known else ""
            options.append(Option("search", "Search the bush", f"Costs a month. Finds {finds}.{risk}"))
        return options

    def _plunder(self, umpire: Umpire) -> int:
        return self.foes.warriors * umpire.tables.aftermath.plunder

    def _found(self, umpire: Umpire) -> dict[str, int]:
        share = umpire.tables.aftermath.found
        return {item: found for item, count in self.lost.items() if (found := count * share // 100)}

    def _strays(self, umpire: Umpire) -> list[int]:
        """Those who would be found. Companions come first."""
        people = umpire.player.people
        gone = sorted(
            (id for id in self.strays if people[id].status == "gone"), key=lambda id: not people[id].gift
        )
        return gone[: -(-len(gone) * umpire.tables.aftermath.found // 100)]

    def _show_mercy(self, umpire: Umpire) -> None:
        peace = umpire.check("Peace", umpire.tables.aftermath.peace_on, "it is made.", "they keep away.")
        umpire.tell("Their wounded are tended beside your own, and sent home.", "good")
        regard.record_deed(umpire, 3, "you tended their wounded")
        old_foes.spare(umpire, self.foes, "whose wounded you tended")
        if peace:
            befriend(umpire)
        umpire.then(LoseAMonth())

    def _pursue(self, umpire: Umpire) -> None:
        if self.prison != ON_THE_ROAD:
            regard.record_deed(umpire, -3, "you hunted them down")
        if umpire.leads("to keep the pursuit in hand"):
            taken = self.lost | {"rations": self.lost.get("rations", 0) + self._plunder(umpire)}
            umpire.tell(f"They are run down, and give up {listed(taken)}.", "good", taken)
            set_free(umpire, company.held_at(umpire.player, self.prison), "Freed in the pursuit")
        else:
            hurt = harm.at_random(umpire, umpire.tables.aftermath.pursuers_hurt, SOLDIERS)
            people = company.pick(umpire, hurt)
            wounded = [company.update(umpire, p.id, "Wounded in a pursuit.", hurt=True) for p in people]
            harm.lay_up(umpire, wounded, "The pursuit runs into a trap. Wounded")

    def _search(self, umpire: Umpire) -> None:
        needs = umpire.tables.aftermath.search_safe_on
        if not self.won and not umpire.check("The search", needs, "it is not seen.", "it is seen."):
            searcher = harm.at_random(umpire, 1, ("askari", "arab", "boer", "mercenary", "bearer"))
            harm.lose(umpire, searcher, "Killed in the search", "dead")
        if found := self._found(umpire):
            umpire.tell(f"Found in the bush: {listed(found)}.", "good", found)
        set_free(umpire, [umpire.player.people[id] for id in self._strays(umpire)], "Found in the bush")
        umpire.then(LoseAMonth())
