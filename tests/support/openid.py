"""A real OpenID provider on loopback."""

import shutil
import subprocess
from pathlib import Path

import httpx

from tests.support.processes import PATIENCE
from tests.support.tools import required

_SCRIPT = Path(__file__).with_name("openid_provider.mjs")
ROLES = {"admin": ["platform"], "oncall": ["sre"], "viewer": ["support"]}


class OpenIdProvider:
    def __enter__(self):
        required((_SCRIPT.parents[1] / "node_modules/oidc-provider").exists(), "oidc-provider")
        command = [required(shutil.which("node"), "Node"), _SCRIPT]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.issuer = self._process.stdout.readline().strip()
        return self

    def __exit__(self, *_):
        with self._process:
            self._process.kill()

    def steer(self, **changes):
        httpx.post(f"{self.issuer}/_steer", json=changes, timeout=PATIENCE).raise_for_status()


def use_sso(rig, issuer="https://id.acme.test", **more):
    section = {"issuer": issuer, "client_id": "sendledger", "roles": ROLES}
    rig.configure(sso=section | more, secrets={"SSO_CLIENT_SECRET": "a-client-secret"})
