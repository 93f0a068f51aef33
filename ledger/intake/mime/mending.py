"""Headers as scripts write them, put right where the parser would silently misread them."""

import re

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_BETWEEN_ENCODED_WORDS = re.compile(r"(?<=\?=)\s+(?==\?)")
_GROUP = re.compile(r"[^:]*+:.*;")
_SEMICOLON = re.compile(f"({_QUOTED})|;")
# A comma is part of a name unless an address comes before it.
_BARE_NAME = re.compile(
    rf"""{_QUOTED}
    | (?:^|(?<=,)) (?P<bare> (?:[^"<>,@\\]++,){{0,3}} [^"<>,\\]++ ) (?= <[^<>]*+> (?!\?=) )""",
    re.VERBOSE,
)
_BARE_FILENAME = re.compile(
    rf'{_QUOTED}|;\s*+(?:file)?name=(?P<bare>[^";\\]++)(?=;|$)', re.IGNORECASE
)


def mend(name: str, value: str) -> str:
    # In a display name, the parser would keep that space in the middle of a word.
    value = _BETWEEN_ENCODED_WORDS.sub("", value).strip()
    match name.lower():
        case "from" | "to" | "cc" | "reply-to" if not _GROUP.match(value):
            # Or `a@b.test; c@d.test` would end early, and `Acme (EU) <a@b.test>` lose a word.
            listed = _SEMICOLON.sub(lambda found: found[1] or ",", value)
            return _BARE_NAME.sub(_in_quotes, listed)
        case "content-type" | "content-disposition":
            return _BARE_FILENAME.sub(_in_quotes, value)  # or it would end at its first space
    return value


def _in_quotes(found: re.Match[str]) -> str:
    if not (found["bare"] or "").strip():
        return found[0]
    return f'{found[0].removesuffix(found["bare"])}"{found["bare"].strip()}"'
