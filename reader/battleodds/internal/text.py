"""The text of a file that a user brings. No look-up needs it, so the reader does without."""

NOT_TEXT = "is not text in UTF-8, UTF-16 or Windows ANSI; save it as UTF-8"

_ENCODINGS = ["ascii", "utf_8", "utf_16", "cp1252"]
# Where a file is a few words, these can pass ANSI off as Chinese.
_UNMARKED = ["utf_16_le", "utf_16_be"]


def decoded(data: bytes, *, unmarked_utf16: bool = False) -> str | None:
    """None if it is not text. `unmarked_utf16` allows UTF-16 with no byte order mark.

    >>> decoded("Köln".encode("cp1252")), decoded("Köln".encode("utf-16"))
    ('Köln', 'Köln')
    """
    from charset_normalizer import from_bytes

    encodings = _ENCODINGS + _UNMARKED * unmarked_utf16
    readings = from_bytes(data, threshold=1, cp_isolation=encodings, preemptive_behaviour=False)
    # By its own ranking, the UTF-8 of "Market→Old Town" would be ANSI.
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    return None if best is None or "\0" in str(best) else str(best)
