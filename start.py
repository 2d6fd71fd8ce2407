"""Sets skirmish up in a private folder beside this file, then runs it.

python3 start.py             opens the game
python3 start.py test        runs the tests
python3 start.py COMMAND …   runs any skirmish command
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def set_up(extras: str) -> None:
    """Install what is needed, unless that was done since the list of needs last changed."""
    needs = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)).hexdigest()
    stamp = HOME / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text(encoding="utf-8") == needs:
        return
    print("Setting up skirmish. This takes a minute or two, the first time only.", file=sys.stderr)
    try:
        if not PYTHON.exists() or not any(PYTHON.parent.glob("pip*")):
            venv.create(HOME, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError, SystemExit):
        sys.exit(f"Could not make {HOME}. Is the folder writable? On Debian or Ubuntu, install python3-venv.")
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    if subprocess.call([PYTHON, *install, "--editable", f".{extras}"], cwd=HERE, stdout=sys.stderr):
        sys.exit("Could not install what skirmish needs. Check the internet connection and try again.")
    subprocess.call([PYTHON, "-c", "from skirmish.ai.warming import warm_up; warm_up()"], cwd=HERE)
    stamp.write_text(needs, encoding="utf-8")


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("skirmish needs Python 3.11 or later, from python.org.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-n", "auto", *arguments[1:]], cwd=HERE)
    set_up("")
    return subprocess.call([PYTHON, "-m", "skirmish", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
