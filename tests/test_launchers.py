"""The launchers, in a folder with an awkward name, where start.py is a stand-in."""

import os
import shutil
import subprocess
import sys

import pytest

from skirmish.files.folders import shipped

WINDOWS, MAC, LINUX = "Play-on-Windows.bat", "Play-on-Mac.command", "Play-on-Linux.sh"
OURS = {"win32": [WINDOWS], "darwin": [MAC]}.get(sys.platform, [LINUX, MAC])
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it runs Linux's launcher")
START = """
import os, sys
if sys.argv[1:] == ["--check-python"]:
    sys.exit(1 if "UNSUITABLE" in os.environ else 42)
print("ran", *sys.argv[1:], os.environ.get("WHICH", ""))
sys.exit(int(os.environ.get("CODE", 0)))
"""


@pytest.fixture
def game(tmp_path):
    (folder := tmp_path / "Jeux d'Álvaro & fils (1) [x]" / "assets").mkdir(parents=True)
    for name in (WINDOWS, MAC, LINUX, "assets/launcher.sh"):
        shutil.copy(shipped(name), folder.parent / name)
    (folder.parent / "start.py").write_text(START)
    return folder.parent


@pytest.fixture
def tools(tmp_path):
    """A PATH with no Python and no terminal."""
    (folder := tmp_path / "tools").mkdir()
    for name in ("dirname", "mktemp", "readlink", "rm", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    return folder


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def python_at(path, settings):
    program(path, f'{settings} exec "{sys.executable}" "$@"')


def launch(launcher, *arguments, **environment):
    usual = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    usual["PATH"] = os.path.dirname(sys.executable) + os.pathsep + usual["PATH"]
    command = ["cmd", "/c", launcher.name] if launcher.name == WINDOWS else [launcher]
    ran = subprocess.run(
        [*command, *arguments],
        cwd=launcher.parent if launcher.name == WINDOWS else "/",
        env=usual | {name: str(value) for name, value in environment.items()},
        input=b"",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return ran.returncode, ran.stdout.decode(errors="replace").strip()


def test_each_has_its_systems_line_ends():
    batch = shipped(WINDOWS).read_bytes()
    assert batch.isascii() and batch.count(b"\n") == batch.count(b"\r\n")
    assert not any(b"\r" in shipped(name).read_bytes() for name in (MAC, LINUX, "assets/launcher.sh"))


@pytest.mark.parametrize("name", OURS)
def test_it_passes_on_arguments_and_exit_code(game, name):
    assert launch(game / name, "odds") == (0, "ran odds")
    assert launch(game / name, CODE=3)[0] == 3


@pytest.mark.parametrize("name", OURS)
def test_with_no_python_that_suits_it_says_where_to_get_one(game, name):
    code, said = launch(game / name, UNSUITABLE=1)
    assert code == 1 and "https://www.python.org/downloads/" in said


@pytest.mark.parametrize("name", OURS)
def test_alone_in_a_folder_it_says_so(game, name):
    (game / "start.py").unlink()
    shutil.rmtree(game / "assets")
    code, said = launch(game / name)
    assert code == 1 and "not beside this file" in said


@on_linux
def test_it_passes_over_pythons_that_will_not_do_and_keeps_to_the_one_it_has(game, tools):
    program(tools / "python3.15", "exit 0")
    python_at(tools / "python3.14", "UNSUITABLE=1 WHICH=unsuitable")
    python_at(tools / "other place" / "python3", "WHICH=good")
    path = f"{tools}:{tools}/other place"
    assert launch(game / LINUX, PATH=path) == (0, "ran good")
    python_at(game / ".venv/bin/python", "WHICH=private")
    assert launch(game / LINUX, PATH=path) == (0, "ran private")


@on_linux
def test_a_macs_stub_is_never_run_and_an_intel_mac_is_told_which_python_to_get(game, tools):
    program(stub := tools / "python3", f": > '{tools}/asked'")
    (game / MAC).write_text((game / MAC).read_text().replace("/usr/bin/python3", str(stub)))
    (tools / "uname").unlink()
    for machine in ("x86_64", "arm64"):
        program(tools / "uname", f"echo {machine}")
        assert ("3.13" in launch(game / MAC, PATH=tools, UNSUITABLE=1)[1]) == (machine == "x86_64")
    assert not (tools / "asked").exists()


@on_linux
def test_from_a_file_manager_it_opens_a_terminal_or_else_shows_the_error_in_a_window(game, tools):
    desktop = {"PATH": tools, "DISPLAY": ":0", "TMPDIR": tools}
    program(tools / "xmessage", 'read -r line < "$2"; echo "in a window: $line"')
    assert launch(game / LINUX, **desktop)[1].startswith("in a window: skirmish needs Python")
    python_at(tools / "python3", "")
    assert launch(game / LINUX, **desktop) == (0, "")
    program(tools / "xterm", 'shift; printf "in a terminal: "; "$@"')
    assert launch(game / LINUX, **desktop) == (0, "in a terminal: ran")
