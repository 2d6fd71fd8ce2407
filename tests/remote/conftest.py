import pytest

from benchmarks.bad_line import BadLine
from skirmish.remote.guest import Guest
from skirmish.remote.server import Server
from tests.remote.tables import ANY_PORT


@pytest.fixture
def slot(tmp_path):
    return tmp_path / "hosted" / "battle.json"


def _closing(make, close):
    made = []
    yield lambda *arguments: made.append(make(*arguments)) or made[-1]
    for each in made:
        close(each)


@pytest.fixture
def serve():
    yield from _closing(lambda hosted, address=ANY_PORT: Server(hosted, address), Server.stop)


@pytest.fixture
def join():
    yield from _closing(Guest, lambda guest: guest.client.close())


@pytest.fixture
def bad_line():
    yield from _closing(BadLine, BadLine.close)
