"""Single sign-on: who vouches for people, and which of their groups give which role."""

from datetime import timedelta
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field, field_validator

from ledger.formats.values import BaseUrl, Duration, Section

SECRET_VARIABLE = "SSO_CLIENT_SECRET"

_Names = Annotated[
    tuple[Annotated[str, Field(min_length=1)], ...],
    BeforeValidator(lambda names: [names] if isinstance(names, str) else names),
]


class SsoSection(Section):
    issuer: BaseUrl
    client_id: str = Field(min_length=1)
    roles: dict[Literal["viewer", "oncall", "manager", "admin"], _Names] = Field(min_length=1)
    groups_claim: str = Field(default="groups", min_length=1)
    emergency_users: _Names = ()
    keys_last: Duration = timedelta(days=7)  # a person's operator keys, from their last sign-in

    @property
    def discovery_url(self) -> str:
        return f"{self.issuer}/.well-known/openid-configuration"

    @field_validator("issuer")
    @classmethod
    def _cannot_be_impersonated(cls, issuer: str) -> str:
        url = urlsplit(issuer)
        if url.scheme != "https" and url.hostname not in ("localhost", "127.0.0.1", "::1"):
            raise ValueError("it must start with https://, unless it is on this machine")
        return issuer.removesuffix("/.well-known/openid-configuration")
