"""Listens for a hosted battle's guests, on a thread of its own, and on the one address that it is given."""

import asyncio
import logging
import socket
import threading
from collections import deque
from collections.abc import Awaitable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory

from skirmish.battle.engine.decisions import Illegal
from skirmish.files.errors import BadInput
from skirmish.files.folders import user_folder
from skirmish.files.held_files import delete_file
from skirmish.files.locks import file_lock
from skirmish.files.writing import make_folder
from skirmish.remote import certificates, fair_dice, messages
from skirmish.remote.guest_updates import GuestUpdates
from skirmish.remote.hosted import HostedBattle
from skirmish.remote.invitations import Address
from skirmish.remote.messages import RateLimit, refusing

HELLO_SECONDS = 10
MOST_UNIDENTIFIED = 16  # connections with no hello yet. The oldest is closed to make room
MESSAGES_A_SECOND = 200
_CHAT, _POINTING = (1, 5), (4, 8)  # rate a second, and burst
_MOST_ANSWERS = 500  # that wait for a guest who is not reading
_PIECE = 16_000  # characters of a long message that are sent at a time
RETRY_SECONDS = 1.0  # between tries at a save that failed
_QUIET = logging.Logger("skirmish.remote", logging.CRITICAL + 1)  # failed connections are not worth logging


class _Connection:
    def __init__(self, connection: ServerConnection, updates: GuestUpdates) -> None:
        self.connection, self.updates = connection, updates
        self.answers = deque[messages.FromHost](maxlen=_MOST_ANSWERS)
        self.notified = asyncio.Event()
        self.beat_due = asyncio.get_running_loop().time() + messages.BEAT_SECONDS


class Server:
    def __init__(self, hosted: HostedBattle, address: Address, advertised: Address | None = None) -> None:
        """Starts listening, and saves the battle, before it returns."""
        self.hosted, self._socket = hosted, _listen(address)
        try:
            self._lock = _lock(hosted.slot)
        except BadInput:
            self._socket.close()
            raise
        port = self._socket.getsockname()[1]
        hosted.arranged.listening = address._replace(port=port)
        hosted.arranged.advertised = advertised and advertised._replace(port=advertised.port or port)
        hosted.save()
        self.stopped = Future[None]()  # holds any exception that stopped the server
        self._lines: dict[int, _Connection] = {}
        self._unidentified: list[ServerConnection] = []
        # Kept by seat, so that reconnecting does not reset the limits.
        self._limits = [
            {"say": RateLimit(*_CHAT), "point": RateLimit(*_POINTING), "bring": RateLimit(*_CHAT)}
            for _ in range(2)
        ]
        # Windows' default loop closes the listening socket for good after one failed accept.
        self._loop = asyncio.SelectorEventLoop()
        self._stopping, self._changed, self._saved = asyncio.Event(), asyncio.Event(), asyncio.Event()
        threading.Thread(target=self._run, daemon=True).start()

    def stop(self) -> None:
        """The port is free again when this returns."""
        with suppress(RuntimeError):  # it has stopped already
            self._loop.call_soon_threadsafe(self._stopping.set)
        self.stopped.exception()

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:  # it cancels what is left
                runner.run(self._serve())
        except Exception as error:
            self.stopped.set_exception(error)
        finally:
            self._lock.close()
            if not self.stopped.done():
                self.stopped.set_result(None)

    async def _serve(self) -> None:
        self._failed = self._loop.create_future()
        async with serve(
            self._welcome,
            sock=self._socket,
            ssl=certificates.for_hosting(self.hosted.arranged.certificate),
            origins=[None],  # which keeps out web pages
            extensions=[ServerPerMessageDeflateFactory()],  # its window is large enough for a whole state
            ping_interval=None,
            server_header=None,
            max_size=messages.LARGEST_FROM_A_GUEST,
            open_timeout=HELLO_SECONDS,
            close_timeout=1,
            logger=_QUIET,
        ):
            chores = self._play_for_the_computer(), self._retry_saves()
            await _race(self._stopping.wait(), self._failed, *chores)

    def _notify(self) -> None:
        self._saved.clear() if self.hosted.trouble else self._saved.set()
        self._changed.set()
        for line in self._lines.values():
            line.notified.set()

    async def _retry_saves(self) -> None:
        while True:
            await asyncio.sleep(RETRY_SECONDS)
            if self.hosted.trouble:
                self.hosted.save()
                self._notify()

    async def _play_for_the_computer(self) -> None:
        hosted = self.hosted
        while True:
            while turn := hosted.computer_to_play():
                view = hosted.seats[turn[0]].view()
                action = await asyncio.to_thread(turn[1].choose, view)
                if hosted.computer_to_play() and view is hosted.seats[turn[0]].view():
                    hosted.play(turn[0], action)
                    self._notify()
            self._changed.clear()
            await self._changed.wait()

    async def _welcome(self, connection: ServerConnection) -> None:
        try:
            await self._seat(await self._greet(connection), connection)
        except ConnectionClosed:
            pass
        except BadInput as why:
            await _refuse(connection, why)
        except Exception as error:  # a bug, after which the battle in memory cannot be trusted
            if not self._failed.done():
                self._failed.set_exception(error)

    async def _greet(self, connection: ServerConnection) -> messages.Hello:
        self._unidentified.append(connection)
        if len(self._unidentified) > MOST_UNIDENTIFIED:
            self._unidentified.pop(0).transport.abort()
        try:
            text = await asyncio.wait_for(connection.recv(), HELLO_SECONDS)
        except TimeoutError:
            raise BadInput(f"No invitation came within {HELLO_SECONDS} seconds.") from None
        finally:
            with suppress(ValueError):
                self._unidentified.remove(connection)
        if not isinstance(hello := messages.read(messages.FROM_GUEST, text), messages.Hello):
            raise BadInput("The first message must be a hello, with the invitation's token.")
        return hello

    async def _seat(self, hello: messages.Hello, connection: ServerConnection) -> None:
        side = self.hosted.side_for(hello)
        old, line = self._lines.get(side), _Connection(connection, GuestUpdates(self.hosted, side))
        if old:
            old.answers.append(refusing(messages.SEAT_TAKEN, final=True))
            old.notified.set()
        self._lines[side] = line
        self.hosted.arrive(side, hello)
        self._notify()
        try:
            await _race(self._send_loop(line), self._receive_loop(side, line))
        finally:
            if self._lines.get(side) is line:
                del self._lines[side]
                self.hosted.depart(side)
                self._notify()

    async def _send_loop(self, line: _Connection) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout_at(line.beat_due):
                    await line.notified.wait()
            line.notified.clear()
            # Taken together, so that no answer goes ahead of the state that its action led to.
            news = line.updates.news()
            if not self.hosted.trouble:
                news += line.answers
                line.answers.clear()
            if self._loop.time() >= line.beat_due:
                line.beat_due = self._loop.time() + messages.BEAT_SECONDS
                news.append(messages.Beat())
            for message in news:
                text = message.model_dump_json()
                pieces = [text[start : start + _PIECE] for start in range(0, len(text), _PIECE)]
                await line.connection.send(pieces if len(pieces) > 1 else text)
                if isinstance(message, messages.Answer) and message.final:
                    return

    async def _receive_loop(self, side: int, line: _Connection) -> None:
        limit = RateLimit(MESSAGES_A_SECOND, MESSAGES_A_SECOND)
        while True:
            try:
                async with asyncio.timeout(messages.SILENT_SECONDS):
                    text = await line.connection.recv()
            except TimeoutError:
                line.connection.transport.abort()
                return
            if not limit.take():
                raise BadInput(f"That is more than {MESSAGES_A_SECOND} messages a second.")
            while self.hosted.trouble:
                await self._saved.wait()
            if self._lines.get(side) is line:
                line.answers += self._take(side, text)
                self._notify()
            await asyncio.sleep(0)  # so that a flood from one guest cannot starve the other

    def _take(self, side: int, text: str | bytes) -> list[messages.Answer]:
        acting = False
        try:
            message = messages.read(messages.FROM_GUEST, text)
            acting = isinstance(message, messages.Act)
            if (limit := self._limits[side].get(message.type)) and not limit.take():
                raise BadInput("That is too often. Wait a moment.")
            match message:
                case messages.Beat():
                    pass
                case messages.PointAt():
                    if other := self._lines.get(1 - side):
                        other.answers.append(message)
                case _:
                    self.hosted.take(side, message)
        except (BadInput, Illegal) as why:
            return [refusing(why, acting)]
        return [messages.Answer(to_act=True)] * acting


async def _race(*jobs: Awaitable[object]) -> None:
    """Runs the jobs until one ends, cancels the others, and raises whatever it raised."""
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    if errors := [error for task in ended if (error := task.exception())]:
        raise errors[0]


async def _refuse(connection: ServerConnection, why: BadInput) -> None:
    with suppress(ConnectionClosed, TimeoutError):
        await asyncio.wait_for(connection.send(refusing(why, final=True).model_dump_json()), 1)


def _lock(slot: Path) -> ExitStack:
    """A second server could seat anyone as the guest, and the first would then save over the evidence."""
    make_folder(folder := user_folder() / ".locks")
    held = ExitStack()
    try:
        held.enter_context(file_lock(folder / fair_dice.digest(str(slot.resolve()))[:20], timeout=0))
    except TimeoutError:
        raise BadInput("another open copy of skirmish is hosting this battle already.") from None
    return held


def discard_unless_live(slot: Path) -> None:
    """Deletes a hosted save. A running server would only write it again, so that raises `BadInput`."""
    with _lock(slot), suppress(OSError):
        delete_file(slot)


def _listen(address: Address) -> socket.socket:
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        return socket.create_server(address, family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise BadInput(f"cannot listen on {address}: {cause}.") from None
