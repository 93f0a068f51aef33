"""An operator key is its user, for as long as that user may come in."""

import pytest

from ledger.access import sso, users
from ledger.access.keys import revoke_keys
from ledger.errors import ForbiddenError
from ledger.model import Role
from tests.support.openid import use_sso
from tests.support.ops import script
from tests.support.pages import text_of, visit
from tests.support.rig import ADMIN, ONCALL, VIEWER


def refusal(client):
    return client.read("/ops/status", expect=401)["message"]


@pytest.mark.both_databases
def test_it_follows_its_users_role_and_stops_with_them(rig):
    oncall = script(rig, ONCALL)

    with rig.ledger.write() as tx:
        users.set_role(tx, ADMIN, "oncall", Role.VIEWER)
    assert oncall.do("/ops/pauses", note="Prices", expect=403)["name"] == "forbidden"
    with rig.ledger.write() as tx:
        users.disable_user(tx, ADMIN, "oncall")
    assert "Its user, oncall, is disabled" in refusal(oncall)


def test_it_stops_when_its_user_is_found_in_no_group(rig):
    use_sso(rig)
    sso.sign_in(rig.ledger, sso.Identity("https://id.acme.test", "1", "oncall", {"sre"}))
    oncall = script(rig, ONCALL)

    with pytest.raises(ForbiddenError):
        sso.sign_in(rig.ledger, sso.Identity("https://id.acme.test", "1", "oncall", set()))

    assert "no longer in a group" in refusal(oncall)


def test_a_key_that_fails_is_told_the_true_reason(rig):
    client = script(rig, VIEWER)
    with rig.ledger.write() as tx:
        revoke_keys(tx, ADMIN, "Viewer")

    assert "It has been revoked" in refusal(client)
    for key, why in {client.key[:-1]: "did not make it", rig.sim.api_key: "not Resend's"}.items():
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {key}"
        assert why in refusal(client)


def test_the_audit_log_names_the_user_and_the_key(rig):
    oncall = script(rig, ONCALL)
    oncall.do("/ops/pauses", note="Prices")

    page = visit(rig, VIEWER).read("/audit", subject=oncall.key[:14])

    assert f"oncall by key {oncall.key[:14]} Pause all mail Prices" in page


def test_it_is_made_only_for_a_user_who_exists(rig):
    admin = visit(rig, ADMIN)

    def create(name):
        return text_of(admin.submit("/admin/keys", app=name, scope="operator"))

    assert "Nothing was saved. There is no user named maria." in create("maria")
    assert "The new operator key for" in create("OnCall")
