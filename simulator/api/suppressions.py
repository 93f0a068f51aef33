"""The routes of the suppression list."""

from urllib.parse import unquote

from simulator.api.reading import page_size
from simulator.api.validation import invalid
from simulator.messages import Json, Refusal, Reply, Request
from simulator.suppressions import Suppression, Suppressions


def serve_suppressions(entries: Suppressions, request: Request) -> Reply:
    if not entries.has_api:
        raise Refusal(403, "invalid_access", "Suppressions are not available for this team.")
    name = unquote(request.path.removeprefix("/suppressions").removeprefix("/"))
    match request.method, name:
        case "GET", "":
            return Reply.json(_list(entries, request))
        case "POST", "":
            address = request.emails[0].get("email") if request.emails else None
            if not isinstance(address, str) or "@" not in address:
                raise invalid("Invalid `email` field.")
            return Reply.json({"object": "suppression", "id": entries.add(address).id}, 201)
        case "GET", _:
            return Reply.json({"object": "suppression", **_find(entries, name).summary()})
        case "DELETE", _:
            gone = entries.remove(_find(entries, name).email)
            return Reply.json({"object": "suppression", "id": gone.id, "deleted": True})
    raise Refusal(405, "method_not_allowed", "Method is not allowed for the requested path.")


def _find(entries: Suppressions, name: str) -> Suppression:
    if not (entry := entries.find(name)):
        raise Refusal(404, "not_found", "Suppression not found")
    return entry


def _list(entries: Suppressions, request: Request) -> Json:
    rest, size = list(entries.values())[::-1], page_size(request)
    if after := request.query.get("after"):
        rest = rest[rest.index(_find(entries, after)) + 1 :]
    rest = [entry for entry in rest if request.query.get("origin") in (None, entry.origin)]
    data = [entry.summary() for entry in rest[:size]]
    return {"object": "list", "has_more": len(rest) > size, "data": data}
