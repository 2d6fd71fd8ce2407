"""Sets skirmish up in a private folder beside this file, then runs it.

python3 start.py             opens the game
python3 start.py test        runs the tests
python3 start.py COMMAND …   runs any skirmish command
"""

# An old Python must get as far as our message, so this file has no f-strings and quotes its newer types.

import hashlib
import os
import re
import signal
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = str(HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
WARM_UP = "from skirmish.ai.warming import warm_up; warm_up()"

# What pip may say, and what to do about it. Without a network it finds no packages either, so order matters.
CAUSES = (
    ("No space left|not enough space|quota exceeded", "The disk is full. Make room, and try again."),
    (
        "Permission denied|Access is denied|Read-only file",
        "A file could not be written. Close skirmish if it is open, or move its folder to one of your own.",
    ),
    (
        "Connection ?Error|connection broken|ProxyError|SSLError|timed out",
        "The packages could not be fetched. Check the internet connection, and try again.",
    ),
    (
        "No matching distribution|requires a different Python|Failed (to build|building)|metadata-generation",
        "A package seems not to be made for this Python on this computer. README.md says which were tried.",
    ),
)


def home_is_ours() -> bool:
    """Whether the private folder has a Python that still runs, has pip, and is the one running now."""
    question = "import os, pip, sys; print(ascii((sys.version, os.path.realpath(sys.base_prefix))))"
    try:
        answer = subprocess.check_output([PYTHON, "-I", "-c", question], stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return False
    return ascii((sys.version, os.path.realpath(sys.base_prefix))).encode() in answer


def make_home() -> None:
    try:
        venv.create(HOME, with_pip=True, clear=True, symlinks=os.name != "nt")
    except (OSError, ValueError) as error:
        sys.exit("Could not make {}: {}".format(HOME, error))
    except (subprocess.CalledProcessError, SystemExit) as error:  # Debian's venv exits where it lacks pip
        said = (getattr(error, "output", None) or b"").decode(errors="replace")
        advice = cause_of(said) or "On Debian or Ubuntu, install python3-venv."
        sys.exit("{}Could not put pip in {}. {}".format(said, HOME, advice))


def cause_of(said: str) -> str:
    return next((advice for words, advice in CAUSES if re.search(words, said, re.IGNORECASE)), "")


def install(extras: str) -> None:
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary"]
    said = ""
    with subprocess.Popen(
        [*command, "--editable", "." + extras],
        cwd=HERE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as pip:
        for line in pip.stdout or ():
            sys.stderr.write(line)
            said += line
    if pip.returncode:
        sys.exit("\nCould not install what skirmish needs, as pip says above. " + cause_of(said))


def set_up(extras: str) -> None:
    """Install what is needed, unless that was done since the list of needs last changed."""
    needs = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + os.fsencode(HERE)).hexdigest().encode()
    stamp, ours = HOME / ("installed" + extras), home_is_ours()
    if ours and any(
        done.exists() and done.read_bytes() == needs for done in (stamp, HOME / "installed[test]")
    ):
        return
    sys.stderr.write("Setting up skirmish. This takes a minute or two, the first time only.\n")
    if not ours:
        make_home()
    install(extras)
    if subprocess.call([PYTHON, "-c", WARM_UP], cwd=HERE, stdout=sys.stderr):
        sys.exit("\nskirmish was installed, but its trial battle failed as shown above. It is not set up.")
    stamp.write_bytes(needs)


def wait_for(command: "list[str]") -> int:
    """Ctrl-C reaches the command too, and it decides when to stop: the lab first writes its report."""
    signal.signal(signal.SIGINT, lambda *_: None)  # SIG_IGN would be inherited
    return subprocess.call(command)


def run_in_place(arguments: "list[str]") -> int:
    """Become the command where the system allows it, so that its signals and exit code are its own."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    return wait_for([PYTHON, *arguments])


def main(arguments: "list[str]") -> int:
    if sys.version_info < OLDEST_PYTHON:
        message = "skirmish needs Python {}.{} or later, from python.org. This is Python {}.{}."
        sys.exit(message.format(*(OLDEST_PYTHON + sys.version_info[:2])))
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(HERE)
        return run_in_place(["-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    set_up("")
    return run_in_place(["-m", "skirmish", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit("Could not start skirmish: {}".format(error))
