"""An exam with a room code opens only in browsers that have given it."""

from itsdangerous import URLSafeSerializer

from quizgen.course import limits
from quizgen.course.assessing import allowing, setting
from quizgen.store import sittings


def is_asked(reply):
    return 'name="room_code"' in reply.text and "data-variant" not in reply.text


def change(ada, **asked):
    setting.change(ada.classroom.site, ada.classroom.instructor, ada.assessment, asked)


def test_another_browser_can_do_nothing_with_the_paper_until_it_gives_the_code(classroom, sit):
    ada = sit(bank="kinds", room_code="Maple 7")
    first, filed = ada.paper[0].id, ada.paper[2].id
    typed = {"revision": 1, "part": "parameters", "answer.parameters": "5"}
    refused = [
        *map(ada.get, (f"/sheets/{first}", f"/attachments/{filed}/drop.csv", "/pulse", "/finish")),
        *(ada.post(f"/{path}/{first}", typed) for path in ("answers", "sheets", "previews")),
        ada.post("/finish", {"sitting": ada.sitting.id}),
        ada.post("/start"),
        ada.post("/start", {"room_code": "oak"}),
    ]
    assert {(each.status_code, is_asked(each)) for each in refused} == {(403, True)}
    assert "That is not the room code" in refused[-1].text
    assert (ada.get().status_code, is_asked(ada.get())) == (200, True)
    assert sittings.get(classroom.database, ada.sitting.id) == ada.sitting
    assert first in ada.post("/start", {"room_code": "maple7"}, follow_redirects=True).text
    assert ada.save(1, parameters="5").status_code == 200


def test_a_new_code_stops_only_browsers_that_are_not_in_yet(classroom, sit):
    ada = sit()
    ada.post("/start")  # as yet there is no code
    spare = classroom.student_browser(ada.id)
    assert not is_asked(spare.get(ada.home))
    for revision, code in enumerate(("maple", "oak"), 1):
        change(ada, room_code=code)
        assert ada.save(revision, parameters=str(revision)).status_code == 200
    assert spare.post(f"{ada.home}/start", {"room_code": "maple"}).status_code == 403
    assert spare.post(f"{ada.home}/start", {"room_code": "oak"}).status_code == 303
    assert not is_asked(spare.get(ada.home))
    ada.save(3, parameters="3")
    assert ada.held() == {"parameters": "3"}


def test_a_finished_exam_needs_no_code_and_lets_no_browser_in_for_later(classroom, sit):
    ada = sit(room_code="maple")
    sittings.finish(classroom.database, ada.sitting.id)
    ada.post("/start")
    assert not is_asked(ada.get())
    allowing.reopen(classroom.database, classroom.instructor, ada.assessment, ada.id)
    assert is_asked(ada.get())
    tries = [ada.post("/start", {"room_code": "oak"}) for _ in range(limits.ROOM_CODES)]
    assert [each.status_code for each in tries[-2:]] == [403, 429]


def test_the_ticket_is_kept_in_an_lms_frame_too(classroom, sit):
    ada, signer = sit(room_code="maple"), URLSafeSerializer(classroom.site.secret, salt="visitor")
    framed = [*signer.loads(ada.browser.cookie), "", {}, ["https://lms.example.edu"]]
    ada.browser.client.set_cookie("quizgen", signer.dumps(framed))
    reply = ada.post("/start", {"room_code": "maple"}, headers={"Sec-Fetch-Dest": "iframe"})
    (cookie,) = (each for each in reply.headers.getlist("Set-Cookie") if "-room-" in each)
    assert {"Partitioned", "SameSite=None", "HttpOnly"} <= {*cookie.split("; ")}
    assert not is_asked(ada.get())


def test_a_ticket_is_for_one_paper(classroom, sit):
    ada = sit(room_code="maple")
    ada.post("/start", {"room_code": "maple"})
    allowing.fresh_paper(classroom.database, classroom.instructor, ada.assessment, ada.id)
    classroom.start(ada.assessment, ada.id)
    assert is_asked(ada.get())
