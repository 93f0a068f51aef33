"""Every provider. The name of its field is its name in settings, policies, routes and records."""

from typing import get_args

from ledger.formats.values import Section
from ledger.providers.resend.section import ResendSection
from ledger.providers.section import ProviderSection
from ledger.providers.smtp.section import SmtpSection

DEFAULT_PROVIDER = "resend"


class ProviderSections(Section):
    resend: ResendSection = ResendSection()
    smtp: SmtpSection | None = None

    @classmethod
    def known_providers(cls) -> dict[str, type[ProviderSection]]:
        return {
            name: kind
            for name, field in cls.model_fields.items()
            for kind in (field.annotation, *get_args(field.annotation))
            if isinstance(kind, type) and issubclass(kind, ProviderSection)
        }

    @classmethod
    def provider_variables(cls) -> list[str]:
        return [name for kind in cls.known_providers().values() for name in kind.secret_variables]

    @property
    def providers(self) -> dict[str, ProviderSection]:
        """Those that are configured."""
        return {name: section for name, section in self if isinstance(section, ProviderSection)}
