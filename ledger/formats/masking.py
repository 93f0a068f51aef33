"""Hides what could be a one-time code or a secret link.

Every pattern is bounded, or starts only at the beginning of a run, so the time is linear.
"""

import re

from ledger.formats.wire import storable

MASK = "••••••"
MAX_MESSAGE_LENGTH = 500

_LINK = re.compile(
    r"""
      [a-z][a-z0-9+.-]{0,31}://\S+
    | \bwww\.\S+
    | (?<![a-z0-9.-]) (?:[a-z0-9-]++\.)++ [a-z]{2,}+ (?::\d{1,5})? [/?\#]\S+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_HELP_PAGE = re.compile(r"(?:https://)?resend\.com/[a-z/-]*[.,]?")

_RUN = re.compile(
    r"""
      (?P<date_or_price>
          (?: (?:19|20)\d\d-[01]\d-[0-3]\d
            | [0-3]?\d[-/.][0-3]?\d[-/.](?:19|20)\d\d
            | (?:19|20)\d\d-(?:19|20)\d\d
            | (?:[$€£¥₹]|(?:USD|EUR|GBP)[ ])[ ]?\d{1,9}(?:[ ]\d{3})?
            | \d{1,9}\.\d\d
            | \d{1,9}(?:[ ]\d{3})?[ ]?(?:[$€£¥₹]|USD|EUR|GBP)
          ) (?![A-Za-z\d_-]) )
    | (?P<grouped_digits>
          (?: \d{3,4}(?:[\s-]\d{3,4}){1,7} | \d\d(?:[\s-]\d\d){2,7} | \d(?:[\s-]\d){3,11} )
          (?![A-Za-z\d]) )
    | [A-Za-z\d]++ (?:[-_]++[A-Za-z\d]++)*+
    """,
    re.VERBOSE,
)
_ANNOUNCES_CODE = re.compile(
    r"code|c[oó]digo|\bpin\b|\botp\b|password|token|verif|one-time|2fa|log.?in|sign.?in|验证码|コード",
    re.IGNORECASE,
)
_NUMBERED_WORD = re.compile(r"[A-Za-z][a-zA-Z][a-z]+\d{1,2}|\d{1,4}[a-z]{1,3}")  # Pixel9, 1080px


def mask_links(text: str) -> str:
    """Hide links, except those to the pages that Resend's own errors recommend."""
    return _LINK.sub(lambda link: link[0] if _HELP_PAGE.fullmatch(link[0]) else MASK, text)


def mask_message(text: str) -> str:
    """A provider's message as it may be kept: short, storable and without links."""
    return mask_links(storable(text[:MAX_MESSAGE_LENGTH]))[:MAX_MESSAGE_LENGTH]


def mask_codes(text: str) -> str:
    """Hide links and code-like runs in a subject. Words, prices and dates stay."""
    announced = bool(_ANNOUNCES_CODE.search(text))

    def mask(run: re.Match[str]) -> str:
        if run["date_or_price"]:
            return run[0]
        if run["grouped_digits"] or _is_code(run[0]) or (announced and _could_be_code(run[0])):
            return MASK
        return run[0]

    return _RUN.sub(mask, _LINK.sub(MASK, text))


def _is_code(run: str) -> bool:
    groups = re.split("[-_]+", run)
    if _are_even(groups) and (run.isupper() or not all(map(str.isalpha, groups))):
        return True
    if len(run) >= 20 and not all(group.islower() or group.istitle() for group in groups):
        return True
    return any(map(_is_code_group, groups))


def _is_code_group(group: str) -> bool:
    if group.isdigit():
        return len(group) >= 5
    if group.isalpha():
        return len(group) >= 32
    return len(group) >= 6 and not _NUMBERED_WORD.fullmatch(group)


def _could_be_code(run: str) -> bool:
    """What passes for a word or a short number, unless the subject speaks of a code."""
    groups = run.split("-")
    if len(groups) >= 3 and _are_even(groups):
        return True
    if any(map(str.isdigit, run)):
        return len(run) >= 4
    return len(run) >= 5 and run.isupper() and not _ANNOUNCES_CODE.search(run)


def _are_even(groups: list[str]) -> bool:
    return len(groups) > 1 and len(groups[0]) >= 3 and len(set(map(len, groups))) == 1
