"""An explorer's life outside the bush: funds, the voyage, publishing, retirement, captivity and death."""

from fractions import Fraction

from skirmish.dice.streams import derive
from skirmish.expedition.goods import counted
from skirmish.expedition.hexes import distance
from skirmish.expedition.rules import harm
from skirmish.expedition.state import Career, Explorer, Find, Option
from skirmish.expedition.tables import Tables
from skirmish.expedition.turn import Reading, Turn, step

_HEXES_A_MONTH = 3  # for a prisoner who is brought to the coast


def roll_explorer(tables: Tables, seed: int, name: str = "") -> Explorer:
    from skirmish import api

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
    return who + f" {', '.join(talents)}." * bool(talents)


def _donations(turn: Turn, cards: int) -> None:
    for _ in range(cards):
        card = turn.state.dice.choice(turn.tables.decks.funding)
        turn.tell(f"{card.text} {counted(card.money, 'money')}.", "good", {"money": card.money})


@step
def begin_career(turn: Turn, cards: int = 1) -> None:
    explorer, savings = turn.player.explorer, turn.tables.europe.savings
    turn.tell(
        f"{explorer.name} resolves to go to Africa, with {counted(savings, 'money')} saved. "
        f"{described(explorer)}",
        "plain",
        {"money": savings},
    )
    _donations(turn, cards)


@step
def lecture(turn: Turn) -> None:
    turn.player.month += turn.tables.europe.lecture_months
    _donations(turn, 1)


@step
def sail(turn: Turn, port: int) -> None:
    player, rules = turn.player, turn.tables.europe
    player.where, player.trail, player.month = "africa", [port], player.month + rules.voyage
    player.luck, player.know = (player.explorer.talents.get(talent, 0) for talent in ("luck", "know"))
    player.record(expeditions=player.career.expeditions + 1)
    turn.tell(
        f"Landed at {turn.geography.ports[port].name}. The passage cost {counted(rules.passage, 'money')}.",
        "plain",
        {"money": -rules.passage},
    )


def _break_up(turn: Turn, words: str, keeping: tuple[str, ...] = ("money",)) -> None:
    player = turn.player
    turn.tell(words, "plain", {item: -count for item, count in player.have.items() if item not in keeping})
    player.march, player.marked, player.bought = None, None, {}
    player.starving = player.lost = 0
    player.water = player.camels_owed = Fraction(0)


def _is_last(turn: Turn) -> bool:
    return 0 < turn.state.length <= turn.player.expeditions


@step
def go_home(turn: Turn) -> None:
    player = turn.player
    _break_up(turn, f"The party is paid off, and {player.explorer.name} sails for Europe.")
    player.where, player.sick, player.month = "europe", False, player.month + turn.tables.europe.voyage
    turn.then("publish")


@step
def publish(turn: Turn) -> None:
    player, notes = turn.player, turn.unpublished()
    halves = [
        find
        for find in notes
        if turn.chart.hexes[find.hex].is_half_mapped and not find.id.startswith(("battle", "disaster"))
    ]
    scoring = [find for find in notes if find not in halves]
    points, choice = sum(map(turn.worth, scoring)), "all"
    if notes and not _is_last(turn):
        options = [Option("all", "Publish everything", f"{counted(points, 'point')}.")]
        options += [
            Option("whole", "Keep half-mapped lakes secret", "No rival can then finish them, if you retire.")
        ] * bool(halves)
        options += [Option("none", "Publish nothing yet", "It is lost if you retire or die.")]
        choice = turn.ask("publish", "Home again", "Only what is published scores, and earns funds.", options)
    printed = {
        "all": scoring + [find for find in halves if find.kind == "shore"],
        "whole": scoring,
        "none": [],
    }[choice]
    points *= choice != "none"
    turn.chart.published.update(dict.fromkeys((find.id for find in printed), turn.state.turn))
    player.notes = [find for find in notes if find not in printed]
    player.record(points=player.career.points + points)
    turn.tell(
        f"Published, for {counted(points, 'point')}." if printed else "Nothing is published.",
        "good" if points else "plain",
        headline="The season in Europe",
    )
    turn.then("face_retirement", cards=1 + points // turn.tables.europe.points_for_a_card)


@step
def face_retirement(turn: Turn, cards: int) -> None:
    """[V] Luck that the expedition left unspent may be used on this roll."""
    done = turn.player.career.expeditions
    if _is_last(turn):
        turn.then("retire", cards=0, why="has made a last journey")
    elif turn.check(
        "Staying in the field",
        done + 1,
        "there is another journey in you.",
        "you must retire.",
        grave=done < 6,
    ):
        _donations(turn, cards)
        turn.then("pass_turn")
    else:
        turn.then("retire", cards=cards, why="must retire, to nurse a ruined constitution and write memoirs")


@step
def retire(turn: Turn, cards: int, why: str) -> None:
    turn.tell(f"{turn.player.explorer.name} {why}.")
    turn.player.record(fate="retired")
    _succeed(turn, cards)


@step
def death(turn: Turn, how: str) -> None:
    turn.tell(f"{turn.player.explorer.name} {how}.", "bad", headline="Lost in Africa")
    turn.player.record(fate="dead")
    turn.player.month += turn.tables.europe.voyage
    _succeed(turn, 1)


def _succeed(turn: Turn, cards: int) -> None:
    """[V] The donations pass to a successor, and whatever is unpublished is lost."""
    player, lost = turn.player, turn.unpublished()
    _break_up(turn, "The unpublished notes are lost." if lost else "The books are closed.", keeping=())
    player.notes, player.trail, player.sick, player.luck, player.know = [], [], False, 0, 0
    _erase(turn, lost)
    player.where = "done" if _is_last(turn) or not turn.state.length else "europe"
    if player.where == "europe":
        player.careers.append(Career(_successor(turn)))
        turn.then("begin_career", cards=cards)
    turn.then("review_exits")
    turn.then("pass_turn")


def _successor(turn: Turn) -> Explorer:
    taken = {career.explorer.name for player in turn.state.players for career in player.careers}
    seed = derive(turn.state.seed, "successor", turn.state.dice.draws)
    explorer = roll_explorer(turn.tables, seed)
    names = turn.tables.decks.ladies if explorer.sex == "lady" else turn.tables.decks.gentlemen
    name = next(
        (name for name in (explorer.name, *names) if name not in taken), f"{explorer.name} the Younger"
    )
    return roll_explorer(turn.tables, seed, name[:80])


def _erase(turn: Turn, lost: list[Find]) -> None:
    """A river keeps its course under a hex that is blank again, so that its basin still holds."""
    hexes, players = turn.chart.hexes, turn.state.players
    held = {find.id for player in players for find in player.notes} | turn.chart.published.keys()
    occupied = {player.at for player in players if player.where == "africa" and player.trail}
    for hex in sorted({find.hex for find in lost} & hexes.keys()):
        hexes[hex].finds = [find for find in hexes[hex].finds if find.id in held]
    for hex in hexes.keys() - turn.geography.known.keys() - occupied:
        if not hexes[hex].finds:
            del hexes[hex]


@step
def capture(turn: Turn) -> None:
    turn.tell(f"{turn.player.explorer.name} is taken prisoner.", "bad", headline="A prisoner")
    _break_up(turn, "What is left of the party scatters.")
    turn.then("captivity")


@step
def captivity(turn: Turn) -> None:
    player, rules = turn.player, turn.tables.captivity

    def read(faces: tuple[int, ...]) -> Reading[str]:
        if faces[0] <= rules.dies_on:
            return Reading("dies", "the prisoner dies.", True)
        if faces[0] >= rules.released_on:
            return Reading("released", "the prisoner is let go.")
        return (
            Reading("escapes", "the prisoner escapes.")
            if faces[0] == rules.escapes_on
            else Reading("", "another month passes.")
        )

    result = turn.roll("Captivity", 1, read)
    player.month += 1
    if result == "dies":
        harm.die("dies in captivity")
    elif result == "released":
        port = min(turn.geography.ports, key=lambda hex: distance(hex, player.at))
        player.month += distance(port, player.at) // _HEXES_A_MONTH
        player.trail, player.sick = [port], False
        turn.tell(
            f"Traders ransom {player.explorer.name}, notebooks and all, "
            f"and reach {turn.geography.ports[port].name}.",
            "good",
        )
    elif result == "escapes":
        player.sick = False
        turn.tell(
            f"{player.explorer.name} slips away by night, with the notebooks and a little food.",
            "good",
            {"rations": rules.rations},
        )
    turn.then("pass_turn" if result else "captivity")
