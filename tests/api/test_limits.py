import io
import json
import tracemalloc
from base64 import b64encode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.intake.body import MAX_JSON_BYTES, MAX_REQUEST_BYTES, MAX_VALUES, read_json
from ledger.intake.email import MAX_EMAIL_BYTES, parse_email
from ledger.model import Operation
from tests.api.replies import assert_error, post
from tests.support.rig import START, email

MB = 1024 * 1024
BYTES = bytes(range(256))
BEFORE, AFTER = (
    json.dumps(email(attachments=[{"filename": "a.bin", "content": "@@"}])).encode().split(b'"@@"')
)


class Endless(io.RawIOBase):
    """A body that starts as given, and then repeats its filler."""

    def __init__(self, start, filler):
        self.next, self.filler, self.taken = start, filler, 0

    def readinto(self, buffer):
        data = self.next or (self.filler * (len(buffer) // len(self.filler) + 1))[: len(buffer)]
        buffer[: len(data)], self.next = data, b""
        self.taken += len(data)
        return len(data)


def stream(api, path, body, *, length=""):
    environment = {"wsgi.input": body, "wsgi.input_terminated": True, "CONTENT_LENGTH": str(length)}
    return api.post(path, environ_overrides=environment)


@pytest.mark.parametrize(
    ("path", "limit"), [("/emails", MAX_REQUEST_BYTES), ("/webhooks/resend", 1_000_000)]
)
def test_a_declared_length_past_the_limit_is_refused_unread(api, path, limit):
    body = Endless(b"", b" ")
    assert_error(stream(api, path, body, length=limit + 1), 413, f"{limit:,}")
    assert body.taken == 0


@pytest.mark.parametrize(
    ("path", "start", "filler", "limit"),
    [
        ("/emails", b'{"html": "', b"a", MAX_JSON_BYTES),
        ("/emails/batch", b'[{"content": [', b"1," + b" " * 254, MAX_REQUEST_BYTES),
        ("/webhooks/resend", b"", b" ", 1_000_000),
    ],
    ids=["text", "bytes", "webhook"],
)
def test_a_body_of_no_declared_length_is_read_only_to_the_limit(api, path, start, filler, limit):
    body = Endless(start, filler)
    assert_error(stream(api, path, body), 413, "at most", name="payload_too_large")
    assert body.taken < limit + MB


def test_a_swarm_of_small_values_is_refused_but_commas_in_text_are_not(api):
    assert_error(api.post("/emails", json=[[]] * (MAX_VALUES + 1)), 413, "JSON values")
    assert post(api, text='\\",' * (MAX_VALUES + 1)).status_code == 200


def test_an_email_larger_than_resend_allows_is_refused(rig, api):
    body = b'%s"%s"%s' % (BEFORE, b"A" * MAX_EMAIL_BYTES, AFTER)
    assert_error(api.post("/emails", data=body), 422, "40 MB")
    assert not rig.rows(Operation)


def test_the_largest_email_fits_as_a_list_of_integers(rig, api):
    count = (MAX_EMAIL_BYTES - 100) // 4 * 3
    body = b"%s[%s255]%s" % (BEFORE, b"255, " * (count - 1), AFTER)  # the longest way to write it
    id = api.post("/emails", data=body).json["id"]
    assert MAX_EMAIL_BYTES - 100 < rig.op(id).size < MAX_EMAIL_BYTES + 1000


def test_a_list_of_integers_takes_less_memory_than_its_text():
    piece = b"255, " * 10_000
    chunks = [BEFORE, b"[", *[piece] * 100, b"255]", AFTER]
    tracemalloc.start()
    try:
        read_json(iter(chunks))
        assert tracemalloc.get_traced_memory()[1] < len(piece) * 100
    finally:
        tracemalloc.stop()


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    sizes=st.lists(st.integers(1, 1500), min_size=1, max_size=3),
    chunk=st.integers(1, 3000),
    layout=st.sampled_from([{}, {"separators": (",", ":")}, {"indent": 2}]),
)
def test_lists_of_integers_survive_any_cut_into_chunks(sizes, chunk, layout):
    files = [(BYTES * 6)[-size:] for size in sizes]
    attachments = [{"content": list(file), "filename": "a.bin"} for file in files]
    body = json.dumps(email(attachments=attachments), **layout).encode()

    chunks = (body[start : start + chunk] for start in range(0, len(body), chunk))
    read = parse_email(read_json(chunks), now=START).content["attachments"]
    assert [item["content"] for item in read] == [b64encode(file).decode() for file in files]


def test_a_list_of_integers_that_is_cut_short_is_refused(api):
    assert_error(api.post("/emails", data=BEFORE + b"[" + b"1, " * 1000), 422, "`attachments`")
