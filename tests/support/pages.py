"""A person at the dashboard, without a browser."""

import html
import re

from flask.testing import FlaskClient

from ledger.access.logins import open_login
from ledger.model import User


def session_of(rig, actor):
    """What the cookie of a signed-in browser holds. Adds the cast, if nobody exists yet."""
    if not rig.rows(User):
        rig.add_cast()
    with rig.ledger.write() as tx:
        return {"_user_id": open_login(tx, tx.session.get_one(User, actor.name))}


def text_of(response):
    """The words on a page, as a person reads them."""
    markup = re.sub(r"</?(?:a|b|code|strong|time)\b[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def ids_on(response):
    """Of the operations that a page lists."""
    return re.findall(r'id="op-([^"]+)"', response.text)


def form_on(response, action):
    """The hidden fields of the page's first form that posts to `action`."""
    body = re.search(rf'<form[^>]* action="{action}"(.*?)</form>', response.text, re.DOTALL)[1]
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', body)
    return {name: html.unescape(value) for name, value in hidden}


class Visitor(FlaskClient):
    def read(self, path, **query):
        response = self.get(path, query_string=query or None)
        assert response.status_code == 200, text_of(response)
        return text_of(response)

    def submit(self, path, /, *, follow=True, **fields):
        """Post a form, with the CSRF token that a page would have put in it."""
        token = re.search(r'name="csrf_token" value="([^"]+)"', self.get("/login").text)[1]
        return self.post(path, data={"csrf_token": token, **fields}, follow_redirects=follow)


def visit(rig, actor=None):
    """A client signed in as one of the cast, or as nobody."""
    visitor = Visitor(rig.app, rig.app.response_class, use_cookies=True)
    if actor:
        with visitor.session_transaction() as session:
            session.update(session_of(rig, actor))
    return visitor
