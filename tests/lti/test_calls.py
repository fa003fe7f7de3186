"""The guards on what we call, against servers that the tests start."""

import threading

import pytest
from flask import Response, redirect, request

from quizgen.course.lti import calls
from quizgen.course.lti.errors import CallFailed, Unreachable
from tests.lti.fake_lms import AGS, FakeLms
from tests.lti.school import User, field, words


@pytest.fixture
def server():
    yield (lms := FakeLms())
    lms.close()


def call(server):
    return calls.call([server.address], f"{server.address}/keys", {})


def test_a_column_or_a_page_at_another_address_is_not_called(school, server):
    link, browser = school.choose("template:cnn.conv-layer"), User(school.app)
    state, claims = school.begin(browser, "5", link)
    claims[AGS + "claim/endpoint"]["lineitem"] = f"{server.address}/2/lineitems/1/lineitem"
    school.hand_in(browser, state, school.lms.sign(claims))
    school.practise("5", "cnn.conv-layer", True, True)
    school.deliver()
    teacher, page = school.status()
    assert f"{server.address} is not one of this LMS's registered addresses" in words(page)

    onward = {"members": []}, {"Link": f'<{server.address}/2/members>; rel="next"'}
    school.lms.interfere = lambda: onward if request.path == "/2/members" else None
    page = teacher.post(page, f"{page.request.path}/sync", context=field(page, "context"))
    assert f"The roster is as it was. {server.address} is not one" in words(page)
    assert server.calls == []


def test_no_redirect_is_followed(server):
    server.interfere = lambda: redirect("/configuration")
    with pytest.raises(CallFailed, match="a redirect"):
        call(server)
    assert server.calls == ["/keys"]


def test_an_endless_reply_is_cut_off(server, monkeypatch):
    monkeypatch.setattr(calls, "MAX_BYTES", 100_000)
    server.interfere = lambda: Response(b"x" * 10_000 for _ in range(10**9))
    with pytest.raises(CallFailed, match="over the limit of 100,000 bytes"):
        call(server)
    server.interfere = lambda: None
    assert "keys" in call(server).json()


@pytest.mark.parametrize("is_trickling", [False, True])
def test_a_slow_reply_is_given_up(server, monkeypatch, is_trickling):
    monkeypatch.setattr(calls, "SECONDS", 0.2)
    is_over = threading.Event()

    def trickle():
        while not is_over.wait(0.02):
            yield b" "

    server.interfere = lambda: Response(trickle() if is_trickling else str(is_over.wait(10)))
    with pytest.raises(Unreachable, match=r"did not answer within 0\.2 seconds"):
        call(server)
    is_over.set()
