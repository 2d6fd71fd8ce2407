"""A guest's connection to the host. It runs on a thread of its own, and reconnects whenever it drops."""

import queue
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from skirmish.files.errors import BadInput
from skirmish.remote import certificates, messages
from skirmish.remote.invitations import Address, Invitation
from skirmish.remote.notes import Notebook

MESSAGES_A_SECOND = 1000
_MOST_WAITING = 200  # unread messages, beyond which reading stops
_OPEN_SECONDS = 10
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0


class Client:
    """Puts each message in `inbox`, with a None wherever the connection dropped."""

    def __init__(self, invitation: Invitation, notebook: Notebook, wake: Callable[[], object]) -> None:
        self._invitation, self._notebook, self._wake = invitation, notebook, wake
        self._last_heard = time.monotonic()
        self.inbox = queue.Queue[messages.FromHost | None](_MOST_WAITING)
        self.trouble = ""  # why the last try failed
        self._connection: ClientConnection | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._stay_connected, daemon=True)
        self._thread.start()

    def send(self, message: messages.FromGuest) -> bool:
        """Returns False if there is no connection."""
        text = message.model_dump_json()
        if len(text.encode()) > (most := messages.LARGEST_FROM_A_GUEST):
            raise BadInput(f"That is larger than the {most // 1000} kB that a host takes.")
        with suppress(ConnectionClosed):
            if connection := self._connection:
                connection.send(text)
                return True
        return False

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()

    def _stay_connected(self) -> None:
        pause = _FIRST_PAUSE
        while not self._closed.is_set():
            began = time.monotonic()
            try:
                self._listen()
            except BadInput as why:
                self._put(messages.refusing(why, final=True))
                return
            except (OSError, EOFError, WebSocketException) as error:
                self.trouble = getattr(error, "strerror", None) or "the line was cut"
            except Exception as error:  # such as a redirect. Unless it is told, the player waits for ever
                why_not = f"Whatever is at {self._invitation.address} cannot be joined: {error}"
                self._put(messages.refusing(why_not, final=True))
                return
            finally:
                self._connection = None
            self._put(None)
            lasted = time.monotonic() - began > _LONGEST_PAUSE
            pause = _FIRST_PAUSE if lasted else min(_LONGEST_PAUSE, 2 * pause)
            self._closed.wait(pause)

    def _listen(self) -> None:
        invitation, limit = self._invitation, messages.RateLimit(MESSAGES_A_SECOND, 2 * MESSAGES_A_SECOND)
        with connect(
            f"wss://{invitation.address}",
            sock=_open_socket(invitation.address),  # with a socket given, websockets follows no redirect
            ssl=certificates.for_joining(),
            proxy=None,
            user_agent_header=None,
            max_size=messages.LARGEST_FROM_A_HOST,
            max_queue=4,
            open_timeout=_OPEN_SECONDS,
            ping_interval=None,
            close_timeout=1,
        ) as connection:
            shown = connection.socket.getpeercert(binary_form=True)  # type: ignore[attr-defined]
            if certificates.fingerprint_of(shown) != invitation.fingerprint:
                raise BadInput(
                    f"Whoever answers at {invitation.address} is not the host who made this invitation."
                )
            connection.send(self._notebook.hello().model_dump_json())
            self._connection, self._last_heard = connection, time.monotonic()
            threading.Thread(target=self._beat, args=(connection,), daemon=True).start()
            while not self._closed.is_set():
                message = self._next_from(connection)
                if not limit.take():
                    raise BadInput(f"The host sent more than {MESSAGES_A_SECOND} messages a second.")
                if isinstance(message, messages.Roll):
                    self.send(self._notebook.share_for(message))
                elif not isinstance(message, messages.Beat):
                    self._put(message)
                if isinstance(message, messages.Answer) and message.final:
                    self._closed.set()

    def _beat(self, connection: ClientConnection) -> None:
        while not self._closed.wait(messages.BEAT_SECONDS) and self._connection is connection:
            if time.monotonic() - self._last_heard > messages.SILENT_SECONDS:
                connection.close()
            self.send(messages.Beat())

    def _put(self, message: messages.FromHost | None) -> None:
        while not self._closed.is_set():
            with suppress(queue.Full):
                self.inbox.put(message, timeout=0.2)
                self._wake()
                return

    def _next_from(self, connection: ClientConnection) -> messages.FromHost:
        """A long message comes in pieces, each of which shows that a slow line is still alive."""
        pieces = []
        try:
            for piece in connection.recv_streaming(decode=True):
                self._last_heard = time.monotonic()
                pieces.append(piece)
            return messages.read(messages.FROM_HOST, "".join(pieces))
        except BadInput as why:
            raise BadInput(f"From the host, {why}") from None
        except ConnectionClosed as closed:
            if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG and not closed.rcvd_then_sent:
                most = messages.LARGEST_FROM_A_HOST // 10**6
                raise BadInput(f"The host sent more than {most} MB at once.") from None
            raise


def _open_socket(address: Address) -> socket.socket:
    opened = socket.create_connection(address, _OPEN_SECONDS)
    opened.settimeout(None)
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return opened
