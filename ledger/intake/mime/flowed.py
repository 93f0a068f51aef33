"""Text in `format=flowed` (RFC 3676), which the provider would send on without that label."""

import io


def unflow(text: str, *, delete_space: bool) -> str:
    """A line that ends in a space goes on in the next, if that is quoted as deeply."""
    joined = io.StringIO()
    open_depth = None  # of a line that may go on
    for line in text.removesuffix("\n").split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            joined.write(f"\n{'>' * depth} " if depth else "\n")
        flows = words.endswith(" ") and words != "-- "
        joined.write(words[:-1] if flows and delete_space else words)
        open_depth = depth if flows else None
    return joined.getvalue()[1:] + ("\n" if text.endswith("\n") else "")
