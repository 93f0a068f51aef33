import pytest

from dashboard.app import create_app
from ledger.access.audit import COMMAND_LINE
from ledger.access.users import disable_user, hash_password
from tests.support.pages import form_on, text_of, visit
from tests.support.rig import ONCALL

PASSWORD = "correct horse"


@pytest.fixture
def nobody(rig):
    rig.add_cast(hash_password(PASSWORD))
    return visit(rig)


def sign_in(visitor, password=PASSWORD, **fields):
    return visitor.submit("/login", follow=False, name="oncall", password=password, **fields)


def test_with_no_user_it_shows_the_command_that_adds_one(rig):
    assert "sendledger user add NAME --role admin" in visit(rig).read("/login")


def test_signing_in_leads_to_the_page_that_was_asked_for(nobody):
    page = nobody.get("/operations?q=unknown", follow_redirects=True)
    assert "user add" not in page.text

    assert sign_in(nobody, next=page.request.args["next"]).location == "/operations?q=unknown"
    assert "oncall Sign out" in nobody.read("/")


def test_it_never_leads_to_another_site(nobody):
    for elsewhere in ("https://other.test", "//other.test", "/\\other.test", "/\t/other.test"):
        assert sign_in(nobody, next=elsewhere).location == "/"


def test_wrong_passwords_are_refused_and_then_throttled(rig, nobody):
    refusals = [sign_in(nobody, "wrong") for _ in range(5)]
    assert {refusal.status_code for refusal in refusals} == {403}
    assert "do not match" in text_of(refusals[0])

    assert sign_in(nobody).status_code == 429
    rig.skip("11m")
    assert sign_in(nobody).status_code == 303


def test_a_cookie_is_worthless_after_signing_out(nobody):
    sign_in(nobody)
    cookie = nobody.get_cookie("sendledger_session")
    nobody.submit("/logout")

    nobody.set_cookie(cookie.key, cookie.value)
    assert nobody.get("/").location == "/login"


def test_a_disabled_user_is_signed_out_at_once(rig):
    oncall = visit(rig, ONCALL)
    with rig.ledger.write() as tx:
        disable_user(tx, COMMAND_LINE, "oncall")

    assert oncall.get("/").location == "/login"


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_cookie_is_secure_where_the_public_address_is(rig, scheme):
    rig.configure(public_url=f"{scheme}://ledger.acme.test")
    cookie = visit(rig).get("/login").headers["Set-Cookie"]

    assert ("Secure" in cookie) == (scheme == "https")
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie


def test_only_the_demo_signs_in_with_one_click(rig, nobody):
    assert "approver" not in nobody.read("/login")
    assert nobody.submit("/login/demo", name="admin").status_code == 404

    rig.app = create_app(rig.ledger, demo=True)
    guest = visit(rig)
    assert "approver" in guest.read("/login")
    page = text_of(guest.submit("/login/demo", name="approver"))
    assert "approver Sign out" in page
    assert "no mail leaves this machine" in page


def test_a_second_sign_in_tab_goes_on_or_asks_again(nobody):
    fields = {"name": "oncall", "password": PASSWORD}
    tabs = [form_on(nobody.get(f"/login?next=/{page}"), "/login") for page in ("spend", "audit")]

    assert [nobody.post("/login", data=tab | fields).location for tab in tabs] == [
        "/spend",
        "/audit",
    ]
    nobody.submit("/logout")
    again = nobody.post("/login", data=tabs[1] | fields, follow_redirects=True)
    assert "That page was out of date" in text_of(again)
    assert nobody.post("/login", data=form_on(again, "/login") | fields).location == "/audit"


def test_a_user_changes_their_own_password_and_stays_signed_in_only_there(rig, nobody):
    sign_in(nobody)
    elsewhere = visit(rig, ONCALL)

    def change(current=PASSWORD, password="battery staple", again="battery staple"):
        form = {"current": current, "password": password, "again": again}
        return text_of(nobody.submit("/account/password", **form))

    assert "not your current password" in change(current="a guess")
    assert "two new passwords differ" in change(again="battery stable")
    assert "A password has 8 to" in change(password="short", again="short")
    assert elsewhere.get("/").status_code == 200

    assert "Your password is changed" in change()
    assert elsewhere.get("/").location == "/login"
    assert [sign_in(visit(rig), p).status_code for p in (PASSWORD, "battery staple")] == [403, 303]
