"""Every final mark arrives, though the LMS fails at random and both workers are killed.

It takes a minute, so `make check-lti` runs it and `make test` does not.
"""

import os
import random
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import requests
from flask import request

from quizgen.course.people import keys
from quizgen.store import courses
from quizgen.store.database import system_clock
from quizgen.store.lti import scores
from tests.api.conftest import start_server  # noqa: F401
from tests.classroom import right_answers
from tests.lti.fake_lms import FakeLms
from tests.lti.school import School
from tests.serving import await_closing, free_port

STUDENTS, KILLS, PATIENCE_SECONDS = 60, 3, 300


def until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def make_unreliable(lms, faults):
    """A third of its calls fail: some at once, some slowly, and some after taking the score."""
    chance = random.Random(12)

    def before():
        roll = chance.random()
        if roll < 0.2:
            faults.append(status := chance.choice([401, 429, 500, 502, 503]))
            return "Oh dear", status
        if roll < 0.25:
            faults.append("hung up")
            request.environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
            return "", 500
        time.sleep(0.5 if roll > 0.97 else 0)
        return None

    def after(response):
        if faults and response.status_code == 200 and chance.random() < 0.1:
            faults.append("taken, but not acknowledged")
            response.status_code = 500
        return response

    lms.interfere = before
    lms.app.after_request_funcs.setdefault(None, []).append(after)


def test_every_final_mark_arrives(start, content, start_server):  # noqa: F811
    port = free_port()
    address = f"http://127.0.0.1:{port}"
    app, lms = start(address, system_clock), FakeLms("moodle")
    school = School(app, lms, address).register()
    homework = school.set("homework", opens="2020-01-01T09:00", closes="2900-01-01T09:00")
    link = school.choose(f"assessment:{homework.id}")
    users = [str(100 + number) for number in range(STUDENTS)]
    papers = {}
    for user in users:
        lms.enrol(user)
        school.launch(user, link)
        papers[user] = school.sit(homework, user)[2]
    course = courses.find(school.database, homework.course_id)
    headers = {"Authorization": f"Bearer {keys.create(school.database, 'lms', 'k', course.name)}"}
    lms.tool_keys, faults, is_killing_over = lms._fetch_tool_keys, [], Event()
    make_unreliable(lms, faults)
    command = f"quizgen serve --workers 2 --port {port} --url {address}"
    command += f" --content {content} 2>/dev/null"

    def submit(issued):
        url = f"{address}/api/v1/variants/{issued.id}/submissions"
        body = {"answers": right_answers(issued.variant)}
        try:
            # A right answer closes its question, so 409 means that a lost reply was a success.
            return requests.post(url, json=body, headers=headers, timeout=30).status_code in (
                200,
                201,
                409,
            )
        except requests.RequestException:
            return False

    def work(user):
        """A third stop at 4 points, and the rest go on to 10."""
        for issued in papers[user][: 1 + bool(int(user) % 3)]:
            until(lambda issued=issued: submit(issued))
            is_killing_over.wait(random.Random(user).random() * 2)

    (server, _), waiting_at_kills = start_server(command), []
    with ThreadPoolExecutor(6) as pool:
        working = pool.map(work, users)
        for kill in range(1, KILLS + 1):
            until(lambda kill=kill: len(lms.scores) >= kill * STUDENTS // 8)
            os.killpg(server.pid, signal.SIGKILL)
            server.wait()
            await_closing(port)
            waiting_at_kills.append(len(scores.undelivered(school.database, course.id)))
            server, _ = start_server(command)
        is_killing_over.set()
        list(working)
    until(lambda: not scores.undelivered(school.database, course.id))
    lms.close()

    assert {user: lms.grade(link, user) for user in users} == {
        user: 10 if int(user) % 3 else 4 for user in users
    }
    for user in users:
        arrived = [grade for _, who, grade in lms.scores if who == user]
        assert arrived == sorted(arrived), "an older score overtook a newer"
    assert len({*faults}) >= 5
    assert any(waiting_at_kills), "no kill was midway"
    print(f"{len(lms.calls)} calls, {len(faults)} faults, {len(lms.scores)} scores taken")
    print("Waiting at each kill:", *waiting_at_kills)
