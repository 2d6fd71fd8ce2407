"""The line that a host passes on: where it listens, a seat's token, and its certificate's fingerprint."""

import base64
import ipaddress
import re
import secrets
from typing import NamedTuple

from skirmish.files.errors import BadInput, shorten

_ADDRESS = r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]{1,253})):(\d{1,5})"
_INVITATION = re.compile(rf"skirmish://{_ADDRESS}/([a-z2-7]{{32}})/([a-z2-7]{{52}})(?![a-z0-9])")
_LONGEST = 2000  # of what is pasted, with any words round it


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_everywhere(self) -> bool:
        """Whether listening here is listening on every network."""
        return self.host in ("0.0.0.0", "::")


class Invitation(NamedTuple):
    address: Address
    token: str
    fingerprint: str

    def __str__(self) -> str:
        return f"skirmish://{self.address}/{self.token}/{self.fingerprint}"


def base32(data: bytes) -> str:
    """Lower-case base32, which survives mail programs and being read aloud."""
    return base64.b32encode(data).decode("ascii").rstrip("=").lower()


def new_token() -> str:
    return base32(secrets.token_bytes(20))


def read_address(text: str, usual_port: int | None = None) -> Address:
    text = text.strip().lower()
    found = re.fullmatch(_ADDRESS, text)
    if not found and usual_port is not None:
        found = re.fullmatch(_ADDRESS, f"{text}:{usual_port}")
    if not found or int(found[3]) > 65535:
        raise BadInput(f'"{shorten(text)}" is not an address and a port, such as 192.168.1.20:7457.')
    return _address_in(found)


def _address_in(found: re.Match[str]) -> Address:
    host = found[1] or found[2]
    try:
        if found[1] or not host.strip("0123456789."):
            ipaddress.ip_address(host)
        host.encode("idna")  # as a socket would, which refuses an empty or overlong part of a name
    except ValueError:
        raise BadInput(f'the address "{shorten(host)}" is mistyped.') from None
    return Address(host, int(found[3]))


def read_listening_address(text: str) -> Address:
    address = read_address(text)
    try:
        ipaddress.ip_address(host := "127.0.0.1" if address.host == "localhost" else address.host)
    except ValueError:
        advice = "Give one of this computer's addresses, in numbers."
        raise BadInput(f'"{address.host}" is a name. {advice}') from None
    return Address(host, address.port)


def read_invitation(text: str) -> Invitation:
    """Finds an invitation in pasted text, even if it was wrapped over lines."""
    text = text[:_LONGEST].lower()
    found = _INVITATION.search(text) or _INVITATION.search("".join(text.split()))
    if not found or not 0 < int(found[3]) <= 65535:
        cause = "is cut short or mistyped" if "skirmish://" in text else "does not begin with skirmish://"
        raise BadInput(f"the invitation {cause}. Paste the whole line, as the host sent it.")
    return Invitation(_address_in(found), found[4], found[5])
