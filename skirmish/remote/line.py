"""A guest's line to the host. It is kept up on a thread of its own, and made again whenever it drops."""

import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode
from websockets.sync.client import ClientConnection, connect

from skirmish.files.errors import BadInput
from skirmish.remote import certificates, messages
from skirmish.remote.invitations import Invitation

MESSAGES_A_SECOND = 1000
_MOST_WAITING = 200  # beyond which the host is left to wait
_OPEN_SECONDS, _PING_SECONDS = 10, 10
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 2.0


class Line:
    """What comes is put in `heard`, with a None wherever the line dropped."""

    def __init__(self, invitation: Invitation, wake: Callable[[], object]) -> None:
        self._invitation, self._wake = invitation, wake
        self.heard = queue.Queue[messages.FromHost | None](_MOST_WAITING)
        self.trouble = ""  # why the last try failed
        self._connection: ClientConnection | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self._thread.start()

    def send(self, message: messages.FromGuest) -> bool:
        """Says whether there was a line to send it on."""
        text = message.model_dump_json()
        if len(text.encode()) > messages.LARGEST_FROM_A_GUEST:
            raise BadInput(
                f"That is larger than the {messages.LARGEST_FROM_A_GUEST // 1000} kB that a host takes."
            )
        with suppress(ConnectionClosed):
            if connection := self._connection:
                connection.send(text)
                return True
        return False

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()

    def _keep_up(self) -> None:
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
            finally:
                self._connection = None
            self._put(None)
            pause = (
                _FIRST_PAUSE if time.monotonic() - began > _LONGEST_PAUSE else min(_LONGEST_PAUSE, 2 * pause)
            )
            self._closed.wait(pause)

    def _listen(self) -> None:
        invitation, allowance = self._invitation, messages.Allowance(MESSAGES_A_SECOND, 2 * MESSAGES_A_SECOND)
        with connect(
            f"wss://{invitation.address}",
            ssl=certificates.for_joining(),
            proxy=None,
            compression=None,
            user_agent_header=None,
            max_size=messages.LARGEST_FROM_A_HOST,
            max_queue=4,
            open_timeout=_OPEN_SECONDS,
            ping_interval=_PING_SECONDS,
            close_timeout=1,
        ) as connection:
            shown = connection.socket.getpeercert(binary_form=True)  # type: ignore[attr-defined]
            if certificates.fingerprint_of(shown) != invitation.fingerprint:
                raise BadInput(
                    f"Whoever answers at {invitation.address} is not the host who made this invitation."
                )
            connection.send(
                messages.Hello(token=invitation.token, release=messages.release()).model_dump_json()
            )
            self._connection = connection
            while not self._closed.is_set():
                message = _next_from(connection)
                if not allowance.take():
                    raise BadInput(f"The host sent more than {MESSAGES_A_SECOND} messages a second.")
                self._put(message)
                if isinstance(message, messages.Answer) and message.final:
                    self._closed.set()

    def _put(self, message: messages.FromHost | None) -> None:
        while not self._closed.is_set():
            with suppress(queue.Full):
                self.heard.put(message, timeout=0.2)
                self._wake()
                return


def _next_from(connection: ClientConnection) -> messages.FromHost:
    try:
        return messages.read(messages.FROM_HOST, connection.recv())
    except BadInput as why:
        raise BadInput(f"From the host, {why}") from None
    except ConnectionClosed as closed:
        if closed.sent and closed.sent.code == CloseCode.MESSAGE_TOO_BIG and not closed.rcvd_then_sent:
            raise BadInput(
                f"The host sent more than {messages.LARGEST_FROM_A_HOST // 10**6} MB at once."
            ) from None
        raise
