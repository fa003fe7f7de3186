from datetime import timedelta

import pytest

from quizgen.course import idempotency
from quizgen.store import StoreError, courses, replies
from tests.databases import only_sqlite


@only_sqlite
def test_an_effect_is_undone_if_its_reply_cannot_be_stored(database, caller):
    def perform():
        courses.find_or_create(database, "half done")
        return 201, "too long for the disk" * 10_000

    database.read("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="full"):
        idempotency.once(database, caller, "key", "request", perform)
    assert database.read("SELECT name FROM courses") == [("default",)]


@pytest.mark.parametrize(("minutes", "body"), [(-1, "first"), (1, "second")])
def test_a_key_is_free_again_after_a_day(database, caller, minutes, body):
    idempotency.once(database, caller, "key", "request", lambda: (201, "first"))
    age = timedelta(hours=24, minutes=minutes)
    database.write("UPDATE replies SET created_at = :then", then=database.timestamp(ago=age))
    assert (
        idempotency.once(database, caller, "key", "request", lambda: (201, "second")).body == body
    )
    assert replies.find(database, caller, "key").body == body
