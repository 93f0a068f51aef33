"""Requests and checks that the API's tests share."""

from tests.support.rig import email


def post(api, *, key=None, **fields):
    headers = {} if key is None else {"Idempotency-Key": key}
    return api.post("/emails", json=email(**fields), headers=headers)


def send(api, **fields):
    """Returns the id."""
    response = post(api, **fields)
    assert response.status_code == 200, response.text
    return response.json["id"]


def assert_error(response, status, *words, name=None):
    """It has the shape of Resend's errors, and its message has these words."""
    assert (response.status_code, response.mimetype) == (status, "application/json"), response.text
    assert response.json.keys() == {"statusCode", "name", "message"}
    assert response.json["statusCode"] == status
    assert name in (None, response.json["name"])
    for word in words:
        assert word in response.json["message"]
