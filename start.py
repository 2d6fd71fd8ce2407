"""Sets skirmish up in a private folder beside this file, then runs it.

python3 start.py             opens the game
python3 start.py test        runs the tests
python3 start.py COMMAND …   runs any skirmish command

The launchers pass --check-python, to ask whether this Python will do.
"""

# An old Python must get as far as our message, so this file has no f-strings and quotes its newer types.

import hashlib
import os
import platform
import re
import signal
import subprocess
import sys
import sysconfig
import traceback
import venv
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).resolve().parent
HOME = HERE / ".venv"
PYTHON = str(HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)
NEWEST_ON_AN_INTEL_MAC = (3, 13)  # numba has no wheel for a later one
INTERRUPTED = 130  # the exit code after Ctrl-C
WILL_DO = 42  # not 0, which a program that only poses as Python may give too
WARM_UP = "from skirmish.ai.warming import warm_up; warm_up()"

# What pip may say, and what to do about it. Without a network it finds no packages either, so order matters.
CAUSES = (
    ("No space left|not enough space|quota exceeded", "The disk is full. Make room, and try again."),
    (
        "Permission denied|Access is denied|Read-only file",
        "A file could not be written. Close skirmish if it is open, or move its folder to one of your own.",
    ),
    (
        "Long Path support|filename or extension is too long",
        "The folder's path is too long for Windows. Move the folder higher up, and try again.",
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


def check_python() -> None:
    """Refuses one that pip would spend minutes failing on."""
    version = tuple(sys.version_info[:2])
    if version < OLDEST_PYTHON:
        message = "skirmish needs Python {}.{} or later, from python.org. This is Python {}.{}."
        sys.exit(message.format(*(OLDEST_PYTHON + version)))
    if sys.platform == "darwin" and platform.machine() == "x86_64" and version > NEWEST_ON_AN_INTEL_MAC:
        message = (
            "On an Intel Mac, skirmish needs Python {}.{} or older, because numba is not made for newer ones "
            "there. This is Python {}.{}. Get the older one from python.org: you can keep both."
        )
        sys.exit(message.format(*(NEWEST_ON_AN_INTEL_MAC + version)))
    if sys.platform == "win32" and sysconfig.get_platform() != "win-amd64":
        message = (
            'skirmish needs the Python of the "Windows installer (64-bit)" at python.org, on an ARM computer '
            "too. Some of its packages are not made for this one, which is {}."
        )
        sys.exit(message.format(sysconfig.get_platform()))


def can_set_up() -> bool:
    """The private folder's own Python cannot make that folder afresh, and Debian's may lack the means."""
    if Path(sys.prefix).resolve() == HOME:
        return bool(find_spec("pip")) and any(HOME.glob("installed*"))
    return bool(find_spec("ensurepip"))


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


def link_home() -> None:
    """pip notes this folder's path in UTF-8, which older Pythons misread on Windows. Dots have no accents."""
    packages = sysconfig.get_path("purelib", "venv", {"base": str(HOME)})
    for link in Path(packages).glob("*skirmish.pth"):
        link.write_bytes(os.path.relpath(HERE, link.parent).encode() + b"\n")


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
    link_home()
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
    check_python()
    if arguments == ["--check-python"]:
        return WILL_DO if can_set_up() else 1
    if not (HERE / "pyproject.toml").exists():
        sys.exit("The rest of skirmish is not beside this file. If it is in a zip, extract all of it first.")
    if arguments[:1] == ["test"]:
        set_up("[test]")
        os.chdir(HERE)
        return run_in_place(["-m", "pytest", "-q", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    set_up("")
    return run_in_place(["-m", "skirmish", *arguments])


def run(arguments: "list[str]") -> int:
    """Gives the exit code, with any error already shown."""
    try:
        return main(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except SystemExit as error:
        print(error, file=sys.stderr)
    except OSError as error:
        print("Could not start skirmish: {}".format(error), file=sys.stderr)
    except Exception:
        traceback.print_exc()
    return 1


def may_be_double_clicked() -> bool:
    """Windows then closes the console as soon as we end. A launcher keeps it open by itself."""
    alone = len(sys.argv) == 1 and "SKIRMISH_LAUNCHER" not in os.environ
    return sys.platform == "win32" and alone and bool(sys.stdin) and sys.stdin.isatty()


if __name__ == "__main__":
    code = run(sys.argv[1:])
    if code not in (0, INTERRUPTED) and may_be_double_clicked():
        with suppress(EOFError, KeyboardInterrupt):
            input("\nPress Enter to close. ")
    sys.exit(code)
