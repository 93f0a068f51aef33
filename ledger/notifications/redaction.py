"""What is left of an event once its email's content has been erased."""

from typing import Any

from ledger.formats.masking import mask_message

_KEPT = ("email_id", "created_at", "from", "to", "message_id", "tags", "template_id", "ledger")
_KEPT_OF_SECTION = {
    "bounce": ("type", "subType", "message"),
    "failed": ("reason",),
    "suppressed": ("type", "message"),
    "click": ("timestamp",),
}


def without_content(data: dict[str, Any]) -> dict[str, Any]:
    """Keeps the members that a handler counts on, and nothing that could hold a code or a link."""
    kept = {name: data[name] for name in _KEPT if name in data}
    for name, members in _KEPT_OF_SECTION.items():
        if isinstance(section := data.get(name), dict):
            kept[name] = {member: section[member] for member in members if member in section}
            if "message" in kept[name]:
                kept[name]["message"] = mask_message(str(section["message"]))
    if "click" in kept:
        kept["click"]["link"] = ""
    return kept | {"subject": ""}
