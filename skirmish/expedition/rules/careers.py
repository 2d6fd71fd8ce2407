"""An explorer's life outside the bush: funds, the voyage, publishing, retirement and death."""

import math
from dataclasses import replace
from fractions import Fraction

from skirmish import api
from skirmish.dice.streams import derive
from skirmish.expedition import company
from skirmish.expedition.goods import amount_of
from skirmish.expedition.rules import experience, patrons
from skirmish.expedition.rules.default_exits import ReviewExits
from skirmish.expedition.rules.finds import GREAT
from skirmish.expedition.schema.tables import Tables
from skirmish.expedition.state import ON_THE_ROAD, Career, Cause, Explorer, Find, Option
from skirmish.expedition.steps import CampaignStep
from skirmish.expedition.umpire import Umpire

_NOT_HOME = {  # what is said of one, and of more
    "dead": ("They leave behind the grave of", "They leave behind the graves of"),
    "held": ("Still a prisoner is", "Still prisoners are"),
    "left": ("Nothing has been heard of", "Nothing has been heard of"),
}


def roll_explorer(tables: Tables, seed: int, name: str = "") -> Explorer:
    rolled = api.roll_explorer(seed=seed)
    names = tables.decks.ladies if rolled["sex"] == "lady" else tables.decks.gentlemen
    name = name or names[derive(seed, "name") % len(names)]
    return Explorer(name, rolled["sex"], rolled["speciality"], rolled["leadership"], rolled["talents"])


def described(explorer: Explorer) -> str:
    talents = [
        f"{name.title()} {level}" if name in ("luck", "know") else name.title()
        for name, level in explorer.talents.items()
    ]
    who = f"{explorer.sex.title()} {explorer.speciality}, leadership {explorer.leadership}."
    return f"{who} {', '.join(talents)}." if talents else who


def _donations(umpire: Umpire, cards: int) -> None:
    for _ in range(cards):
        card = umpire.state.dice.choice(umpire.tables.decks.funding)
        umpire.tell(
            f"{card.text} {amount_of(card.money, 'money')}.", "good", {"money": card.money}, topic="funds"
        )


class BeginCareer(CampaignStep, tag="begin_career", topic="career"):
    cards: int = 1
    purse: int | None = None  # handed on by one who has retired

    def run(self, umpire: Umpire) -> None:
        explorer = umpire.player.explorer
        savings = umpire.tables.europe.savings if self.purse is None else self.purse
        whence = "saved" if self.purse is None else "handed on"
        text = f"{explorer.name} resolves to go to Africa, with {amount_of(savings, 'money')} {whence}."
        umpire.tell(f"{text} {described(explorer)}", "plain", {"money": savings})
        _donations(umpire, self.cards)


class Lecture(CampaignStep, tag="lecture", topic="funds"):
    def run(self, umpire: Umpire) -> None:
        umpire.player.month += umpire.tables.europe.lecture_months
        umpire.player.lectures += 1
        _donations(umpire, 1)


class Sail(CampaignStep, tag="sail", topic="landing"):
    port: int

    def run(self, umpire: Umpire) -> None:
        player, rules = umpire.player, umpire.tables.europe
        player.where, player.trail, player.month = "africa", [self.port], player.month + rules.voyage
        player.luck, player.know = (player.explorer.talents.get(talent, 0) for talent in ("luck", "know"))
        player.sailed, player.bartered, player.guested = player.month, {}, {}
        player.update_career(expeditions=player.career.expeditions + 1)
        name, fare = umpire.geography.ports[self.port].name, amount_of(rules.passage, "money")
        text = f"{player.explorer.name} lands at {name}. The passage cost {fare}."
        umpire.tell(text, "plain", {"money": -rules.passage}, abroad=True)


def disband(umpire: Umpire, words: str, keeping: tuple[str, ...] = ("money",)) -> None:
    player = umpire.player
    umpire.tell(words, "plain", {item: -count for item, count in player.have.items() if item not in keeping})
    for person in company.held_at(player, ON_THE_ROAD):
        company.update(umpire, person.id, "Carried off to the coast.", status="gone")
    player.march, player.marked, player.bought = None, None, {}
    player.starving, player.lost, player.shouldering = 0, 0, False
    player.water = player.camels_owed = Fraction(0)


def _is_last(umpire: Umpire) -> bool:
    return 0 < umpire.state.length <= umpire.player.expeditions


def _homecoming(umpire: Umpire) -> None:
    player, name, party = umpire.player, umpire.player.explorer.name, company.in_the_party(umpire.player)
    along = f"with {amount_of(len(party), 'companion')}" if party else "alone"
    text = f"{name} is in port again after {amount_of(player.month - player.sailed, 'month')}, {along}."
    umpire.tell(text, headline="Homeward bound", plate="homecoming")
    for status, (of_one, of_more) in _NOT_HOME.items():
        if people := [p for p in player.people.values() if p.status == status and p.since >= player.sailed]:
            umpire.tell(f"{of_more if people[1:] else of_one} {company.named(people)}.", who=people)
    for person in party:
        company.update(umpire, person.id, f"Came home with {name}.", journeys=person.journeys + 1)
    everyone = [experience.EXPLORER, *(person.id for person in party)]
    experience.gain(umpire, dict.fromkeys(everyone, umpire.tables.company.for_a_journey))
    experience.gain(umpire, dict.fromkeys(everyone, 1), "journeys")


class GoHome(CampaignStep, tag="go_home", topic="home"):
    def run(self, umpire: Umpire) -> None:
        player = umpire.player
        if len(player.trail) > 1:
            _homecoming(umpire)
        player.update_career(hurt=False)
        player.journeys.append(list(player.trail))
        disband(umpire, f"The party is paid off, and {player.explorer.name} sails for Europe.")
        player.where, player.sick, player.month = "europe", False, player.month + umpire.tables.europe.voyage
        umpire.then(Publish())


class Publish(CampaignStep, tag="publish", topic="europe"):
    def run(self, umpire: Umpire) -> None:
        player, notes = umpire.player, umpire.unpublished()
        halves = list(filter(umpire.awaits_its_lake, notes))
        scoring = [find for find in notes if find not in halves]
        points, choice = sum(map(umpire.worth, scoring)), "all"
        if notes and not _is_last(umpire):
            note = f"{amount_of(points, 'point')}. {patrons.outlook(umpire, scoring)}".strip()
            options = [Option("all", "Publish everything", note)]
            if halves:
                why = "No rival can then finish them, if you retire."
                options.append(Option("whole", "Keep half-mapped lakes secret", why))
            options.append(Option("none", "Publish nothing yet", "It is lost if you retire or die."))
            text = "Only what is published scores, and earns funds."
            choice = umpire.ask("publish", "Home again", text, options)
        shores = [find for find in halves if find.kind == "shore"]
        printed = {"all": scoring + shores, "whole": scoring, "none": []}[choice]
        points = 0 if choice == "none" else points
        umpire.chart.published.update(dict.fromkeys((find.id for find in printed), umpire.state.turn))
        player.notes = [find for find in notes if find not in printed]
        what = f"publishes, for {amount_of(points, 'point')}" if printed else "publishes nothing"
        text = f"{player.explorer.name} {what}."
        umpire.tell(text, "good" if points else "plain", headline="The season in Europe", abroad=True)
        for find in (find for find in halves if umpire.worth(find)):
            umpire.tell(f"{umpire.title_of(find)} cannot be published until its lake is fully mapped.", "bad")
        for find in (find for find in printed if find.kind in GREAT):
            umpire.tell(f"{umpire.title_of(find)} is the talk of the season.", "good", abroad=True)
        for other in (other for other in umpire.state.players if other is not player):
            if lost := sum(find.points for find in other.notes if find in printed):
                text = f"{other.explorer.name} is forestalled, for {amount_of(lost, 'point')} of notes."
                umpire.tell(text, abroad=True)
        # A patron waits for a book that is held back. His forfeit would find no points to take.
        more = (0 if choice == "none" else patrons.settle(umpire, printed)) - _lecture_penalty(umpire, points)
        player.update_career(points=max(0, player.career.points + points + more))
        umpire.then(FaceRetirement(cards=1 + points // umpire.tables.europe.points_for_a_card))


def _lecture_penalty(umpire: Umpire, points: int) -> int:
    """The points that a book loses to earlier lectures. Any excess carries over to the next book."""
    player, each = umpire.player, umpire.tables.europe.lecture_points
    tours = min(player.lectures, math.ceil(points / each)) if each else player.lectures
    player.lectures -= tours
    if lost := min(points, tours * each):
        text = f"The public has heard some of it in lectures: {amount_of(lost, 'point')} fewer."
        umpire.tell(text, "bad", abroad=True)
    return lost


class FaceRetirement(CampaignStep, tag="face_retirement", topic="europe"):
    cards: int

    def run(self, umpire: Umpire) -> None:
        """[V] Luck that the expedition left unspent may be used on this roll."""
        done, stays = umpire.player.career.expeditions, "there is another journey in you."
        if _is_last(umpire):
            umpire.then(Retire(cards=0, why="has made a last journey"))
        elif umpire.check("Staying in the field", done + 1, stays, "you must retire.", serious=done < 6):
            _donations(umpire, self.cards)
            umpire.then(PassTurn())
        else:
            umpire.then(Retire(self.cards, "must retire, to nurse a ruined constitution and write memoirs"))


class Retire(CampaignStep, tag="retire", topic="europe"):
    cards: int
    why: str
    handed_on: int = 100  # the percentage of the purse that the successor gets

    def run(self, umpire: Umpire) -> None:
        umpire.tell(f"{umpire.player.explorer.name} {self.why}.", abroad=True)
        umpire.player.update_career(fate="retired")
        _hand_on(umpire, self.cards, umpire.player.count("money") * self.handed_on // 100)


class Death(CampaignStep, tag="death", topic="death"):
    how: str
    cause: Cause = "other"

    def run(self, umpire: Umpire) -> None:
        player, left = umpire.player, company.in_the_party(umpire.player)
        text = f"{player.explorer.name} {self.how}."
        umpire.tell(text, "bad", headline="Lost in Africa", plate="death", abroad=True)
        made, notes = player.career, sum(map(umpire.worth, umpire.unpublished()))
        record = f"{amount_of(made.expeditions, 'expedition')}, {amount_of(made.battles, 'fight')}"
        points = amount_of(made.points, "point")
        umpire.tell(f"So end {record} and {points} published, with {notes} in the notebooks.")
        if left:
            first = company.in_command(player)
            company.update(umpire, first.id, f"Buried {player.explorer.name}, and led the party home.")
            umpire.tell(f"{first.title} digs the grave, and leads the party home.", who=[first])
        for person in left:
            words = f"Came home without {player.explorer.name}." * (person.id != first.id)
            company.update(umpire, person.id, words, journeys=person.journeys + 1)
        player.commission = None
        player.journeys.append(list(player.trail))
        umpire.player.update_career(fate="dead", death=self.cause)
        umpire.player.month += umpire.tables.europe.voyage
        _hand_on(umpire, 1)


def _hand_on(umpire: Umpire, cards: int, purse: int | None = None) -> None:
    """[V] Ends a career. The funding cards pass to a successor, and whatever is unpublished is lost."""
    player, lost = umpire.player, umpire.unpublished()
    disband(umpire, "The unpublished notes are lost." if lost else "The books are closed.", keeping=())
    player.notes, player.trail, player.sick, player.luck, player.know = [], [], False, 0, 0
    _erase_finds(umpire, lost)
    player.where = "done" if _is_last(umpire) or not umpire.state.length else "europe"
    if player.where == "europe":
        player.careers.append(Career(_successor(umpire)))
        umpire.then(BeginCareer(cards, purse))
    umpire.then(ReviewExits(), PassTurn())


def _successor(umpire: Umpire) -> Explorer:
    taken = {career.explorer.name for player in umpire.state.players for career in player.careers}
    seed = derive(umpire.state.seed, "successor", umpire.state.dice.draws)
    explorer = roll_explorer(umpire.tables, seed)
    names = umpire.tables.decks.ladies if explorer.sex == "lady" else umpire.tables.decks.gentlemen
    free = (name for name in (explorer.name, *names) if name not in taken)
    return replace(explorer, name=next(free, f"{explorer.name} the Younger")[:80])


def _erase_finds(umpire: Umpire, lost: list[Find]) -> None:
    """Removes lost finds from the chart. Rivers keep their courses, so that their basins stay complete."""
    hexes, players = umpire.chart.hexes, umpire.state.players
    held = {find.id for player in players for find in player.notes} | umpire.chart.published.keys()
    occupied = {player.at for player in players if player.where == "africa" and player.trail}
    for hex in sorted({find.hex for find in lost} & hexes.keys()):
        hexes[hex].finds = [find for find in hexes[hex].finds if find.id in held]
    for hex in hexes.keys() - umpire.geography.known.keys() - occupied:
        if not hexes[hex].finds and (people := hexes.pop(hex).people):
            umpire.chart.unmet[hex] = people  # the people keep their state when the hex goes blank


class PassTurn(CampaignStep, tag="pass_turn"):
    def run(self, umpire: Umpire) -> None:
        """Passes the turn to the player who is furthest behind in time."""
        waiting = [(p.month, number) for number, p in enumerate(umpire.state.players) if p.where != "done"]
        umpire.state.turn = min(waiting)[1] if waiting else umpire.state.turn
