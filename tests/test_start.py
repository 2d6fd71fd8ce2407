"""start.py itself, in a real private folder, where pip and skirmish are small stand-ins."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.files.folders import shipped

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it uses signals and shell scripts")

# Run in place of ensurepip, which is slow and would bring a pip that needs the network.
PRELUDE = """
import runpy, shutil, sys, sysconfig, venv
def bring_pip(self, context):
    packages = sysconfig.get_path("purelib", "venv", {"base": context.env_dir})
    shutil.copytree("stand-in", packages + "/pip")
    open(packages + "/_editable_impl_skirmish.pth", "w").close()
venv.EnvBuilder._setup_pip = bring_pip
"""
PIP = """
import os, sys
print(sys.argv[-1], file=open("installs", "a"))
sys.exit(os.environ.get("PIP_SAYS"))
"""
WARMING = """
import os
def warm_up():
    if "BROKEN" in os.environ:
        raise ImportError("no such library")
"""
PROGRAM = """
import signal, sys, time
if sys.argv[1:] == ["lab"]:
    stopped = []
    for sign in (signal.SIGINT, signal.SIGTERM):
        signal.signal(sign, lambda *_: stopped.append(True))
    print("playing", flush=True)
    while not stopped:
        time.sleep(0.01)
    time.sleep(0.5)  # longer than subprocess waits before it kills an interrupted child
    print("the report")
    sys.exit(7)
print("ran", *sys.argv[1:])
sys.exit(3 * ("fail" in sys.argv))
"""
AS_A_SCRIPT = "runpy.run_path('start.py', run_name='__main__')"


class Copy:
    def __init__(self, folder):
        self.folder, self.python = folder, folder / ".venv/bin/python"
        for name, text in {
            "pyproject.toml": "",
            "installs": "",
            "stand-in/__init__.py": "",
            "stand-in/__main__.py": PIP,
            "skirmish/__init__.py": "",
            "skirmish/__main__.py": PROGRAM,
            "skirmish/ai/warming.py": WARMING,
            "pytest.py": PROGRAM,
        }.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        shutil.copy(shipped("start.py"), folder)

    def begin(self, *arguments, code=AS_A_SCRIPT, python=sys.executable, **environment):
        return subprocess.Popen(
            [python, "-c", PRELUDE + code, *arguments],
            cwd=self.folder,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )

    def start(self, *arguments, **how):
        child = self.begin(*arguments, **how)
        out, err = child.communicate()
        return child.returncode, out, err

    @property
    def installs(self):
        return (self.folder / "installs").read_text().split()


@pytest.fixture
def copy(tmp_path):
    return Copy(tmp_path)


def test_it_installs_once_for_each_list_of_needs_and_passes_on_arguments_and_exit_code(copy):
    assert copy.start("odds", "a b")[:2] == (0, "ran odds a b\n")
    assert copy.start("fail") == (3, "ran fail\n", "")
    assert copy.start(python=copy.python) == (0, "ran\n", "")
    assert copy.installs == ["."]
    (copy.folder / "pyproject.toml").write_text("# another need")
    assert copy.start("test", "--thorough")[1].endswith(" --thorough\n")
    assert copy.start() == (0, "ran\n", "")
    assert copy.installs == [".", ".[test]"]


def test_an_install_whose_warm_up_failed_is_not_stamped(copy):
    code, out, err = copy.start(BROKEN="yes")
    assert (code, out) == (1, "") and "no such library" in err and "not set up" in err
    assert copy.start()[:2] == (0, "ran\n") and copy.installs == [".", "."]


@pytest.mark.parametrize(
    ("said", "advice"),
    [
        ("ERROR: [Errno 28] No space left on device", "The disk is full"),
        ("ERROR: [Errno 13] Permission denied: 'numpy'", "could not be written"),
        ("Retrying after NewConnectionError\nERROR: No matching distribution found for numba", "internet"),
        ("ERROR: No matching distribution found for numba", "this Python"),
        ("ERROR: something new", "as pip says above"),
    ],
)
def test_a_failed_install_shows_its_real_cause(copy, said, advice):
    code, out, err = copy.start(PIP_SAYS=said)
    assert (code, out) == (1, "") and said in err and advice in err.splitlines()[-1]
    assert ("internet" in err) == (advice == "internet")
    assert not list(copy.folder.glob(".venv/installed*"))


def test_a_folder_that_cannot_be_made_is_named_with_the_cause(copy):
    (copy.folder / ".venv").touch()
    code, _, err = copy.start()
    assert code == 1 and ".venv: [Errno 20]" in err and "Traceback" not in err


def be_another_python(python):
    python.write_text("""#!/bin/sh\necho "('3.12.1', '/elsewhere')"\n""")
    python.chmod(0o755)


@pytest.mark.parametrize("change", [be_another_python, lambda python: python.symlink_to("gone"), Path.touch])
def test_it_starts_afresh_when_the_folders_python_is_another_or_gone_or_broken(copy, change):
    copy.start()
    (leftover := copy.folder / ".venv/leftover").touch()
    copy.python.unlink()
    change(copy.python)
    assert copy.start()[:2] == (0, "ran\n")
    assert copy.installs == [".", "."] and not leftover.exists()


AS_ON_WINDOWS = "import start; sys.exit(start.wait_for([sys.executable, '-m', 'skirmish', 'lab']))"


@pytest.mark.parametrize(
    ("code", "send", "sign"),
    [
        (AS_A_SCRIPT, "killpg", "SIGINT"),
        (AS_A_SCRIPT, "kill", "SIGTERM"),
        (AS_ON_WINDOWS, "killpg", "SIGINT"),
    ],
    ids=["Ctrl-C", "kill", "Ctrl-C where it must wait"],
)
def test_a_stopped_command_finishes_its_report(copy, code, send, sign):
    child = copy.begin("lab", code=code)
    assert child.stdout.readline() == "playing\n"
    getattr(os, send)(child.pid, getattr(signal, sign))
    assert (child.communicate()[0], child.returncode) == ("the report\n", 7)


def test_an_old_python_is_told_so_before_anything_is_made(copy):
    code, _, err = copy.start(code="sys.version_info = (3, 8, 10); " + AS_A_SCRIPT)
    assert (code, err) == (1, "skirmish needs Python 3.11 or later, from python.org. This is Python 3.8.\n")
    assert not (copy.folder / ".venv").exists()


def posing_as(system, machine, version):
    return (
        f"import platform; sys.platform, sys.version_info = {system!r}, {version}; "
        f"platform.machine = sysconfig.get_platform = lambda: {machine!r}; " + AS_A_SCRIPT
    )


@pytest.mark.parametrize(
    ("system", "machine", "version", "advice"),
    [
        ("darwin", "x86_64", (3, 14, 0), "Intel Mac, skirmish needs Python 3.13 or older"),
        ("darwin", "x86_64", (3, 13, 9), None),
        ("darwin", "arm64", (3, 14, 0), None),
        ("linux", "x86_64", (3, 14, 0), None),
        ("win32", "win-amd64", (3, 14, 0), None),
        ("win32", "win32", (3, 13, 0), "(64-bit)"),
        ("win32", "win-arm64", (3, 13, 0), "(64-bit)"),
    ],
)
def test_a_python_that_has_no_wheels_is_told_so_before_it_tries(copy, system, machine, version, advice):
    code = posing_as(system, machine, version)
    assert copy.start("--check-python", code=code)[0] == (1 if advice else 42)
    assert not advice or advice in copy.start("odds", code=code)[2]
    assert not (copy.folder / ".venv").exists()


@pytest.mark.parametrize(
    ("arguments", "environment", "waits"),
    [((), {}, True), (("odds",), {}, False), ((), {"SKIRMISH_LAUNCHER": "1"}, False)],
)
def test_after_a_double_click_on_windows_an_error_waits_to_be_read(copy, arguments, environment, waits):
    (copy.folder / "pyproject.toml").unlink()  # as when it is opened inside a zip
    console = "import io; sys.stdin = io.StringIO(); sys.stdin.isatty = lambda: True; "
    code = console + posing_as("win32", "win-amd64", (3, 13, 0))
    code, out, err = copy.start(*arguments, code=code, **environment)
    assert code == 1 and "extract" in err and ("Press Enter" in out) == waits


def test_the_private_folder_finds_the_game_by_a_path_with_no_accents(tmp_path):
    copy = Copy(tmp_path / "Álvaro")
    copy.start()
    (link,) = copy.folder.glob(".venv/lib/*/site-packages/*.pth")
    ran = subprocess.run([copy.python, "-I", "-m", "skirmish"], cwd=tmp_path, capture_output=True)
    assert link.read_bytes().isascii() and ran.stdout == b"ran\n"


def test_a_launcher_is_offered_the_private_folders_python_only_once_it_is_set_up(copy):
    for environment, answer in (({"BROKEN": "yes"}, 1), ({}, 42)):
        copy.start(**environment)
        assert copy.start("--check-python", python=copy.python)[0] == answer


def test_nothing_in_the_file_stops_an_old_python_before_the_message():
    nodes = list(ast.walk(ast.parse(shipped("start.py").read_bytes(), feature_version=(3, 7))))
    assert not [node.lineno for node in nodes if isinstance(node, ast.JoinedStr | ast.AnnAssign)]
    types = [getattr(node, part, None) for node in nodes for part in ("annotation", "returns")]
    assert {type(node) for node in types if node} == {ast.Name, ast.Constant}
