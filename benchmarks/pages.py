"""Writes measured text between a page's markers: `<!-- name -->` and `<!-- end -->`."""

import platform
import re
from contextlib import suppress
from pathlib import Path

from joblib import cpu_count

from calibration import luck
from calibration.caching import ROOT
from calibration.stages import STAGES
from calibration.stamps import numbers_in
from skirmish import __version__
from skirmish.files.folders import shipped
from skirmish.files.writing import write_file
from skirmish.lab.running.fingerprints import digest
from skirmish.rules.fitted import rules_digest
from skirmish.rules.ruleset import Rules

PAGE, README = ROOT / "docs" / "measurements.md", ROOT / "README.md"
_BLOCK = re.compile(r"<!-- ([\w-]+) -->(.*?)<!-- end -->", re.DOTALL)


def blocks(page: Path) -> dict[str, str]:
    return dict(_BLOCK.findall(page.read_text("utf-8")))


def write_block(page: Path, name: str, text: str) -> None:
    """Does nothing if the page has no such marker."""
    old = page.read_text("utf-8")
    new = _BLOCK.sub(
        lambda block: f"<!-- {name} -->{text}<!-- end -->" if block[1] == name else block[0], old
    )
    if new != old:
        write_file(page, new)


def rules_stamp(rules: Rules) -> str:
    files = [stage.file for stage in STAGES if stage.file != luck.FILE]  # luck changes only a figure's noise
    fitted = numbers_in(shipped("profiles", "fitted"), files)
    return f"rules {rules_digest(rules)}, fitted numbers {digest(fitted)[:8]}"


def machine_stamp() -> str:
    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):  # on Linux, only this file has the processor's name
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text("utf-8"))[0]
    system = f"Python {platform.python_version()} on {platform.system()}"
    return f"version {__version__}, {system}, {cpu_count()} cores of {processor}"
