"""Progress lasts, moves, and can be taken away or deleted."""

import re

from tests.api.pages.people import CONV, WRONG, Visitor


def private_link(visitor):
    return re.search(r"/continue\?key=\w+", visitor.post("/data/link").text)[0]


def follow(visitor, link):
    offer = visitor.get(link)
    visitor.post("/continue", {"key": link.partition("=")[2]})
    return offer


def test_progress_and_the_next_question_outlast_a_restart(ada, start):
    ada.solve()
    record, question = ada.record, ada.get(CONV).text
    ada.client.application = start()
    assert (ada.record, ada.get(CONV).text) == (record, question)
    assert record["questions"][0]["submissions"][0]["score"] == 1


def test_a_private_link_shares_progress_until_it_is_replaced(app, ada, bob, stored):
    ada.solve()
    link, phone = private_link(ada), Visitor(app)
    assert link.partition("=")[2] not in "".join(stored())
    assert "progress of its own" not in follow(phone, link).text
    phone.solve()
    assert ada.record["exercises"][0]["level"] == "mastered"

    bob.solve()
    assert "progress of its own" in bob.get(link).text
    assert len(bob.record["questions"]) == 1
    private_link(ada)
    assert follow(bob, link).status_code == 404
    assert len(bob.record["questions"]) == 1


def test_a_shared_computer_forgets_and_the_server_does_not(ada):
    ada.solve()
    link = private_link(ada)
    ada.post("/data/forget")
    assert ada.record["questions"] == []
    follow(ada, link)
    assert len(ada.record["questions"]) == 1


def test_deleting_leaves_no_trace_and_spares_others(app, ada, bob, stored):
    bob.solve()
    before = stored()
    ada.get(CONV)
    first = ada.variant
    ada.answer({**WRONG, "parameters": first.part("parameters").mistakes[0].answer})
    phone = Visitor(app)
    follow(phone, private_link(ada))
    assert "has been deleted" in phone.post("/data/delete").text
    assert stored() == before
    ada.get(CONV)
    assert ada.variant.seed != first.seed
