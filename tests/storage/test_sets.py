from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import bindparam, select, update
from sqlalchemy.exc import IntegrityError, StatementError

from ledger.model import Message
from ledger.storage.sets import execute_for_each, insert_into, insert_numbered

pytestmark = pytest.mark.both_databases

TWICE = datetime(2026, 10, 25, 2, 30, tzinfo=ZoneInfo("Europe/Berlin"))  # as summer time ends


def message(key, **values):
    body = b'"%s"' % (b"long " * 500)
    return {"key": key, "app": "shop", "type": "a", "body": body, "created_at": TWICE} | values


def test_rows_are_stored_as_they_would_be_one_by_one(rig):
    rows = [message("first"), message("second", created_at=TWICE.replace(fold=1), body=None)]
    with rig.ledger.write() as tx:
        execute_for_each(tx.connection, insert_into(Message), rows)

    assert [(row.created_at, row.body, row.tries, row.due_at) for row in rig.rows(Message)] == [
        (datetime(2026, 10, 25, 0, 30, tzinfo=UTC), rows[0]["body"], 0, None),
        (datetime(2026, 10, 25, 1, 30, tzinfo=UTC), None, 0, None),
    ]


def test_each_row_is_told_its_own_number(rig):
    numbers = {}
    for keys in (["z"], ["c", "a", "b"]):
        with rig.ledger.write() as tx:
            given = insert_numbered(tx.connection, Message, [message(key) for key in keys])
        numbers |= zip(keys, given, strict=True)

    assert {row.key: row.seq for row in rig.rows(Message)} == numbers


def test_a_statement_keeps_its_own_values_and_wants_all_the_others(rig):
    fail = update(Message).filter_by(key=bindparam("its_key")).values(tries=Message.tries + 2)
    with rig.ledger.write() as tx:
        tx.insert(Message, [message("a"), message("b")])
        execute_for_each(tx.connection, fail, [{"its_key": "b", "error": "HTTP 500"}])

    assert [(row.tries, row.error) for row in rig.rows(Message)] == [(0, None), (2, "HTTP 500")]
    with pytest.raises((KeyError, StatementError), match="its_key"), rig.ledger.write() as tx:
        execute_for_each(tx.connection, fail, [{"error": "HTTP 500"}])


def test_a_quick_read_gives_what_an_ordinary_one_does(rig):
    keys = ['a "quoted\\" one', "Zoë 🙂", "7", "left out"]
    query = select(Message.key, Message.created_at, Message.due_at, Message.body)
    query = query.where(Message.key.in_(bindparam("keys")), Message.app.in_(["shop"]))
    query = query.order_by(Message.seq)
    with rig.ledger.write() as tx:
        tx.insert(Message, [message(key) for key in keys])
        found = tx.tuples(query, keys=keys[:3])

        assert found == tx.connection.execute(query, {"keys": keys[:3]}).all()
        assert [row[0] for row in found] == keys[:3]
        assert tx.tuples(query, keys=[]) == []


def test_a_refusal_is_the_usual_error_and_shows_no_value(rig):
    with pytest.raises(IntegrityError) as refusal, rig.ledger.write() as tx:
        tx.insert(Message, [message("a", type="private"), message("a", type="private")])

    assert "private" not in str(refusal.value)
