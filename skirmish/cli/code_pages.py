"""Output for an old console or a redirected file, whose code page lacks some of our signs."""

import codecs
import io
import sys
import unicodedata

_PLAIN = {
    **dict.fromkeys("−–—\u2011─", "-"),
    **dict.fromkeys("‘’′", "'"),
    **dict.fromkeys("“”″", '"'),
    **{
        "×": "x",
        "÷": "/",
        "±": "+/-",
        "·": ";",
        "→": "->",
        "≥": ">=",
        "≤": "<=",
        "≈": "~",
        "ł": "l",
        "Ł": "L",
    },
    **{"¼": " 1/4", "½": " 1/2", "¾": " 3/4"},
}


def spell_out_missing_letters() -> None:
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore")
    plain = _PLAIN.get(sign) or (unaccented or sign.encode("ascii", "backslashreplace")).decode()
    return plain, error.start + 1
