"""A lab command from start to finish, for the terminal and the window alike."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from skirmish.army.forces import Recruit
from skirmish.army.formula import retired
from skirmish.army.lists import ListFile, shipped_catalogue
from skirmish.army.points import paid_notice
from skirmish.army.profiles import Profile
from skirmish.army.sheets.columns import Answers, unfit_answers
from skirmish.files.errors import BadInput, choose, fold, look_up, within
from skirmish.files.folders import shipped, user_folder
from skirmish.files.reading import read_text, read_toml
from skirmish.files.writing import check_writable, make_folder
from skirmish.lab.experiments import abuse, attributes, audit, duel, formula, matchups, price
from skirmish.lab.inputs.listing import Listing, priced, read_force, read_listing, ready_to_test, with_hands
from skirmish.lab.results import report
from skirmish.lab.results.calculator import calculator
from skirmish.lab.results.formatting import Found
from skirmish.lab.results.proposed_prices import proposals
from skirmish.lab.results.replays import write_replays
from skirmish.lab.results.saving import OutputFile, write_results
from skirmish.lab.running.battle_runner import BattleRunner, Progress, Settings
from skirmish.lab.running.fingerprints import digest
from skirmish.reports.document import Document
from skirmish.rules.files import named_apart, own_formula, rules_as_toml, standard_rules, with_formula
from skirmish.rules.ruleset import Rules

if TYPE_CHECKING:
    from skirmish.scenario.writing import Document as ScenarioDocument

_BEFORE_REPLAYS = 0.97  # the share of an audit's time that goes on its battles


@dataclass(frozen=True)
class Job:
    """A lab command whose input has been read and validated, ready to run."""

    command: str
    subject: str
    experiment: Callable[[BattleRunner], Found]
    understood: list[Found] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    outputs: Callable[[Found, Path], Iterable[OutputFile]] = lambda found, out: ()  # besides the report
    limits: tuple[int, float] | None = None  # the games and minutes that hold if the user sets neither
    rules: Rules | None = None  # overrides the user's rules
    refit: str = ""  # the notice for any fitted prices that it shows outside `understood`


@dataclass(frozen=True)
class Finished:
    found: Found
    document: Document


def duel_job(first: str, second: str, rules: Rules, answers: Answers | None = None) -> Job:
    forces, listings = [], []
    for name in (first, second):
        force, listing = read_force(name, rules, answers, shared=True)
        if listing.sheet:
            listing = ready_to_test(listing, rules)
            force = [replace(unit, profile=with_hands(unit.profile, rules)) for unit in force]
        forces.append(force)
        listings.append(listing)
    columns = [column for listing in listings if listing.sheet for column in listing.sheet.columns]
    for complaint in unfit_answers(answers or {}, columns):
        raise BadInput(f"--column: {complaint}")
    job = forces_job([listing.name for listing in listings], forces, rules)
    return replace(job, notes=[note for listing in listings for note in listing.notes])


def forces_job(names: Sequence[str], forces: Sequence[Sequence[Recruit]], rules: Rules) -> Job:
    sizes = {unit.profile: unit.figures for force in forces for unit in force}
    understood = [priced(profile, rules, figures) for profile, figures in sizes.items()]
    return Job("duel", " v ".join(names), partial(duel.duel, names=names, forces=forces), understood)


def profile_job(profile: Profile, rules: Rules) -> Job:
    alone = {fold(profile.name): profile}
    return _price_job(
        Listing(Path(profile.name), profile.name, ListFile(), shipped_catalogue(), alone), rules
    )


def price_job(file: str, name: str | None, rules: Rules, answers: Answers | None = None) -> Job:
    """With no name, `file` is a shipped profile's name or a file of one profile."""
    if name is None and fold(file) in shipped_catalogue().profiles and not Path(file).is_file():
        return profile_job(shipped_catalogue().profile(fold(file), rules), rules)
    listing = read_listing(file, rules, answers)
    with within(listing.path):
        if name is None and len(listing.profiles) > 1:
            raise BadInput(
                f"say which profile, after the file's name: {', '.join(list(listing.profiles)[:24])}."
            )
        if name is not None:
            by_name = {fold(profile.name): key for key, profile in listing.profiles.items()}
            key = look_up("profile", name, by_name | {key: key for key in listing.profiles})
            listing = replace(listing, profiles={key: listing.profiles[key]})
    return _price_job(listing, rules)


def _price_job(listing: Listing, rules: Rules) -> Job:
    listing = ready_to_test(listing, rules)
    (profile,) = listing.profiles.values()
    experiment = partial(price.price, listing=listing)
    return Job("price", profile.name, experiment, listing.rows(rules), listing.notes)


def audit_job(
    listing: Listing,
    rules: Rules,
    scale: str | None = None,
    match_up: bool = False,
    search: bool = False,
    budget: float | None = None,
    changes: bool = False,
    as_it_stands: bool = False,
) -> Job:
    """With `as_it_stands`, the audit itself fights no more battles, and only its extras do."""
    ready = ready_to_test(listing, rules)
    profiles, chosen = audit.on_land(ready), scale or audit.usual_scale(ready)
    audit.Audit(ready, chosen, rules)  # called only to validate the input
    if match_up and len(profiles) > matchups.MOST_PROFILES:
        raise BadInput(
            f"--matchups: the limit is {matchups.MOST_PROFILES} profiles, and there are {len(profiles)}."
        )
    if search:
        abuse.check_budget(profiles, budget, rules)

    more = (matchups.games_for(len(profiles)) if match_up else 0) + (abuse.GAMES if search else 0)
    limits = audit.usual_limits(ready)

    def experiment(runner: BattleRunner) -> Found:
        most = 0 if as_it_stands else runner.plan(limits[0], more)
        with runner.for_a_share(0.5 if more else _BEFORE_REPLAYS):
            found = audit.audit(runner, ready, chosen, most, changes)
        if search:
            with runner.for_a_share(0.6 if match_up else 1.0):
                found["abuse"] = abuse.most_abusive(runner, profiles, budget)
        return found | ({"matchups": matchups.matchups(runner, ready)} if match_up else {})

    job = Job("audit", ready.name, experiment, ready.rows(rules), ready.notes, partial(proposals, ready))
    return job if more or changes else replace(job, limits=limits)


def attributes_job(
    file: str | None, only: list[str] | None, rules: Rules, answers: Answers | None = None
) -> Job:
    listing = read_listing(file, rules, answers) if file else None
    catalogue = listing.catalogue if listing else shipped_catalogue()
    animals = read_toml(shipped("profiles", "lists", "animals.toml"))["weapons"]
    weapons = [name for name in catalogue.weapons if name not in animals]
    traits = [name for name in catalogue.traits if name != "canoe"]
    if listing:  # test the file's own weapons and traits, and those that its profiles carry
        carried = {weapon.name for profile in listing.profiles.values() for weapon in profile.weapons}
        carried = carried.union(*(profile.trait_names for profile in listing.profiles.values()))
        wanted = carried | listing.file.weapons.keys() | listing.file.traits.keys()
        weapons, traits = [n for n in catalogue.weapons if n in wanted], [n for n in traits if n in wanted]
    if only is not None:
        known = (*catalogue.weapons, *traits, *catalogue.traits)
        with within("--only"):
            named = {choose("weapon or trait", name, known) for name in only}
        weapons = [name for name in catalogue.weapons if name in named]
        traits = [name for name in catalogue.traits if name in named - {"canoe"}]
    weapons = weapons or ["musket", "spear"]  # attributes are worth little without a weapon
    subject, notes = (listing.name, listing.notes) if listing else ("shipped", [])
    experiment = partial(attributes.attributes, catalogue=catalogue, weapons=weapons, traits=traits)
    return Job("attributes", subject, experiment, notes=notes)


def compare_job(a: Rules, b: Rules, scenarios: Sequence[str] = ()) -> Job:
    from skirmish.lab.experiments.compare import compare

    return Job("compare", f"{a.name} v {b.name}", lambda runner: compare(runner, (a, b), scenarios))


def formula_job(rules: Rules, file: Path | None = None) -> Job:
    """Fits the price formula, and saves it in the rules' `file`, if any, when it beats the current one.

    It always starts from the shipped formula, so that the same command finds its earlier battles again.
    """
    start = rules.model_copy(update={"formula": standard_rules().formula, "fitted_to": ""})

    def outputs(found: Found, out: Path) -> Iterator[OutputFile]:
        fitted = formula.refitted(rules, found)
        in_force = fitted if found["better"] else rules
        if not retired.are_in(in_force.formula):
            yield OutputFile("calculator", out / "prices.xlsx", calculator(in_force))
        if found["better"]:
            yield OutputFile("rules", out / "rules.toml", rules_as_toml(named_apart(fitted, "fitted prices")))
            if file and found["stopped"] != "interrupted":
                yield OutputFile("saved", file, with_formula(read_text(file), own_formula(fitted)), [file])

    limits = formula.USUAL_GAMES, formula.USUAL_MINUTES
    return Job("formula", rules.name, partial(formula.formula, before=rules), [], [], outputs, limits, start)


def balance_job(document: "ScenarioDocument", rules: Rules) -> Job:
    """Takes a fully expanded scenario document, as the editor holds."""
    from skirmish.lab.experiments import balance
    from skirmish.scenario.problems import examine
    from skirmish.scenario.writing import text_of

    document = tomllib.loads(text_of(document))  # normalised, so that equal scenarios share cache keys
    scenario, problems = examine(document, rules)
    if scenario is None:
        raise BadInput(" ".join(problems))

    def outputs(found: Found, out: Path) -> Iterator[OutputFile]:
        for number, change in enumerate(found["changes"], 1):
            text = text_of(balance.changed(document, rules, change))
            yield OutputFile(f"change {number}", out / f"balanced-{number}.toml", text)

    limits = balance.USUAL_GAMES, balance.USUAL_MINUTES
    experiment = partial(balance.balance, document=document)
    refit = paid_notice((unit.profile for unit in scenario.units), scenario.terms.rules)
    return Job("balance", scenario.terms.name, experiment, [], problems, outputs, limits, refit=refit)


def folder_for(job: Job, settings: Settings) -> Path:
    """The job's cache folder. It survives edits to the input, so unaffected battles are reused."""
    name = re.sub(r"[^a-z0-9]+", "-", fold(job.subject)).strip("-")[:40] or "list"
    mark = digest(job.subject, settings.seed, settings.level, settings.rules.name)[:6]
    return user_folder() / "lab" / f"{job.command}-{name}-{mark}"


def run(job: Job, settings: Settings, progress: Progress, out: Path | None = None) -> Finished:
    # The sheet that an audit wrote shares that audit's battles, but does not replace its files.
    kept = folder_for(replace(job, subject=re.sub("(-audited)+$", "", job.subject)), settings)
    out, settings = out or folder_for(job, settings), replace(settings, rules=job.rules or settings.rules)
    if job.limits and not (settings.games or settings.minutes):
        settings = replace(settings, games=job.limits[0], minutes=job.limits[1])
    make_folder(out)
    check_writable(out / "report.html")
    with closing(BattleRunner(settings, kept, progress)) as runner:
        found = {"command": job.command, **job.experiment(runner), **runner.conditions()}
    refit = job.understood[0]["refit"] if job.understood else job.refit
    found |= {"understood": job.understood, "notes": job.notes, "refit": refit or None}
    write_replays(found, settings, out)
    document = report.document(found)
    write_results(found, document, job.outputs(found, out), out)
    return Finished(found, document)
