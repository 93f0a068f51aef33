import pytest

from ledger.access import users
from ledger.access.audit import COMMAND_LINE
from ledger.access.logins import sign_out, signed_in
from ledger.access.passwords import ThrottledError, sign_in
from ledger.errors import ConflictError, ForbiddenError
from ledger.model import Role
from tests.support.rig import ADMIN, ONCALL

PASSWORD = "crème brûlée"
HASH = users.hash_password(PASSWORD)


@pytest.fixture(autouse=True)
def cast(rig):
    rig.add_cast(HASH)


def who(rig, token):
    with rig.ledger.read() as tx:
        return signed_in(tx, token)


@pytest.mark.both_databases
def test_a_name_and_password_match_however_a_keyboard_spells_them(rig):
    token = sign_in(rig.ledger, " OnCall ", "cre\u0300me bru\u0302le\u0301e", source="here")
    assert who(rig, token) == ONCALL
    with pytest.raises(ConflictError), rig.ledger.write() as tx:
        users.add_user(tx, ADMIN, "ONCALL", Role.ONCALL, HASH)


@pytest.mark.parametrize(
    "end",
    [
        lambda rig, tx, token: sign_out(tx, token),
        lambda rig, tx, token: users.disable_user(tx, COMMAND_LINE, "oncall"),
        lambda rig, tx, token: users.set_password(tx, COMMAND_LINE, "oncall", HASH),
        lambda rig, tx, token: rig.skip("12h"),
    ],
)
def test_a_login_ends(rig, end):
    token = sign_in(rig.ledger, "oncall", PASSWORD, source="here")
    with rig.ledger.write() as tx:
        end(rig, tx, token)
    assert who(rig, token) is None


def test_guessing_is_throttled_without_locking_the_user_out_elsewhere(rig):
    for _ in range(5):
        with pytest.raises(ForbiddenError, match="do not match"):
            sign_in(rig.ledger, "oncall", "a guess", source="there")
    with pytest.raises(ThrottledError):
        sign_in(rig.ledger, "oncall", PASSWORD, source="there")

    assert sign_in(rig.ledger, "oncall", PASSWORD, source="here")
    rig.skip("10m")
    assert sign_in(rig.ledger, "oncall", PASSWORD, source="there")


def test_a_new_password_from_an_admin_ends_the_wait(rig):
    for _ in range(5):
        with pytest.raises(ForbiddenError, match="do not match"):
            sign_in(rig.ledger, "oncall", "forgotten", source="here")
    with rig.ledger.write() as tx:
        users.set_password(tx, ADMIN, "OnCall", HASH)

    assert sign_in(rig.ledger, "oncall", PASSWORD, source="here")
