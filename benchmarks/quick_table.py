"""Sets the expedition's quick table against automatic battles that it was not fitted to."""

from statistics import fmean

from benchmarks.estimates import mean
from benchmarks.section import Report, Run, battles, table
from calibration.quick_battles import encounter, fought
from calibration.quick_table import as_result, expected
from skirmish.expedition.tables import standard_tables

_MEASURES = {
    "The party wins": ["expedition"],
    "Soldiers lost": ["soldiers 0", "soldiers 2"],
    "Others lost": ["others 0", "others 2"],
    "Explorer lost": ["explorer 0", "explorer 1"],
    "Stores lost": ["stores"],
}


def against_battles(run: Run) -> Report:
    fights, quick, rows = [encounter(seed) for seed in run.seeds(160)], standard_tables().quick, []
    outcomes = run.each(fought, ((fight,) for fight in fights))
    both = [(as_result(f, outcome), expected(quick, f)) for f, outcome in zip(fights, outcomes, strict=True)]
    for title, keys in _MEASURES.items():
        pairs = [[sum(each[key] for key in keys) / 100 for each in two] for two in both if keys[0] in two[0]]
        means = (f"{fmean(pair[k] for pair in pairs):.0%}" if pairs else "" for k in (0, 1))
        rows.append((title, *means, mean((said - real for real, said in pairs), "+.0%")))
    return Report(table(("Measure", "In the battles", "On the table", "Difference"), rows), battles(fights))
