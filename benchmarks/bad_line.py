"""A proxy on the loopback address, which delays and slows what passes, and can cut the line."""

import math
import queue
import socket
import threading
import time
from contextlib import suppress

from skirmish.remote.invitations import Address

LOOPBACK = "127.0.0.1"


class BadLine:
    def __init__(self, port: int, delay: float = 0.0, bits_a_second: float = math.inf) -> None:
        """`delay` is in seconds. Both are each way."""
        self._port, self._delay, self._speed = port, delay, bits_a_second
        self._listener, self._open = socket.create_server((LOOPBACK, 0)), list[socket.socket]()
        self.address = Address(LOOPBACK, self._listener.getsockname()[1])
        self.carried = bytearray()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        """What was on its way is lost."""
        while self._open:
            with suppress(OSError), self._open.pop() as each:
                each.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._open.append(self._listener)
        self.cut()

    def _accept(self) -> None:
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                try:
                    far = socket.create_connection((LOOPBACK, self._port))
                except OSError:
                    near.close()
                    continue
                self._open += [near, far]
                for source, sink in ((near, far), (far, near)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    held = queue.Queue[tuple[float, bytes]]()
                    threading.Thread(target=self._read, args=(source, held), daemon=True).start()
                    threading.Thread(target=_write, args=(sink, held), daemon=True).start()

    def _read(self, source: socket.socket, held: queue.Queue[tuple[float, bytes]]) -> None:
        sent = 0.0  # when the last piece will have gone
        with suppress(OSError):
            while data := source.recv(65536 if math.isinf(self._speed) else 1400):
                self.carried += data
                sent = max(sent, time.monotonic()) + 8 * len(data) / self._speed
                held.put((sent + self._delay, data))
        held.put((0.0, b""))


def _write(sink: socket.socket, held: queue.Queue[tuple[float, bytes]]) -> None:
    with suppress(OSError):
        for due, data in iter(held.get, (0.0, b"")):
            time.sleep(max(0.0, due - time.monotonic()))
            sink.sendall(data)
        sink.shutdown(socket.SHUT_RDWR)
