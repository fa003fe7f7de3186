"""Past each limit in the manual, a real server with little memory refuses, and says why."""

import gzip
import io
import json
import os
import select
import socket
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPResponse
from itertools import chain, repeat
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import urllib3
from flask import Response

from api import create_app
from quizgen.course.assessing import setting, sitting
from quizgen.course.lti import registering
from quizgen.course.people import keys
from quizgen.course.site import Settings
from quizgen.store import publications
from tests.api.pages import pupils
from tests.classroom import Classroom
from tests.lti.fake_lms import FakeLms
from tests.serving import free_port

DOCS = Path(__file__).parents[3] / "docs"
MANUAL = (DOCS / "access.md").read_text(encoding="utf-8")
MEMORY_KIB = 500 * 1024
PATIENCE_SECONDS = 30
CONV = "cnn.conv-layer"
POOL = f'[[pool]]\ntemplates = ["{CONV}"]\n'


def day(from_now):
    """The server's clock is the real one."""
    return f"{datetime.now(UTC) + timedelta(days=from_now):%Y-%m-%dT%H:%M}"


class Capped:
    """The server, with one course, in which Ada has finished one exam and Bob is sitting it."""

    def __init__(self, folder, start_server):
        self.room = room = Classroom(
            folder, app=create_app(Settings(os.environ["QUIZGEN_DB"], folder))
        )
        exam = room.set(opens=day(-1), closes=day(1), timezone="UTC", room_code="A")
        self.browsers = {
            name: room.student_browser(room.enrol(name)) for name in ("ada", "bob", "cy")
        }
        self.browsers["instructor"] = room.staff_browser()
        over, sat = (room.start(exam, room.enrol(name)) for name in ("ada", "bob"))
        sitting.finish(room.database, over)
        setting.release(room.database, room.instructor, exam, is_out=True)
        self.ids = {"teach": room.root, "exam": exam.id, "over": over.id, "sat": sat.id}
        self.ids |= {"done": room.paper(over)[0].id, "sheet": room.paper(sat)[0].id}
        self.key = keys.create(room.database, "instructor", "Key", room.name)
        port = free_port()
        serve = f"quizgen serve --port {port} --url http://127.0.0.1:{port} --content {folder}"
        self.process, self.address = start_server(f"sh -c 'ulimit -d {MEMORY_KIB}; exec {serve}'")
        self.http = urllib3.PoolManager(timeout=PATIENCE_SECONDS, retries=False)

    def headers(self, who):
        cookie = {"Cookie": f"quizgen={self.browsers[who].cookie}"} if who else {}
        return {"Authorization": f"Bearer {self.key}", **cookie}

    def send(self, route, body=None, who=None):
        """A call, or else the form of `who`."""
        method, path = route.format(**self.ids).split()
        headers, options = self.headers(who), {"json": body}
        if who:
            options = {"fields": {"csrf": self.browsers[who].csrf, **(body or {})}}
        elif isinstance(body, bytes):
            headers["Content-Type"], options = "application/json", {"body": body}
        url = self.address + (path if who or path in ("/healthz", "/") else f"/api/v1{path}")
        reply = self.http.request(method, url, headers=headers, redirect=False, **options)
        return reply.status, reply.data.decode()

    def study(self, route, **form):
        """Ada's request of the manual's lesson, sent until its run has been made."""
        method, path = route.split()
        url, fields = f"{self.address}/lessons/descent/{path}", {"csrf": self.browsers["ada"].csrf}
        options = {"fields": fields | form} if method == "POST" else {}
        options |= {"headers": self.headers("ada"), "redirect": False}
        while (reply := self.http.request(method, url, **options)).status == 202:
            time.sleep(0.25)
        return reply.status, reply.data.decode()

    def flood(self, route, content_type, is_chunked):
        """Send twice the server's memory, or until it answers."""
        piece, count = b"a" * 2**16, MEMORY_KIB // 32
        headers = self.headers("instructor") | {"Host": "localhost", "Content-Type": content_type}
        if is_chunked:
            headers["Transfer-Encoding"], piece = "chunked", b"10000\r\n%s\r\n" % piece
        else:
            headers["Content-Length"] = len(piece) * count
        lines = [f"{route.format(**self.ids)} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items())]
        place = ("127.0.0.1", urlsplit(self.address).port)
        with socket.create_connection(place, PATIENCE_SECONDS) as connection:
            with suppress(ConnectionError):
                for data in chain(["\r\n".join([*lines, "", ""]).encode()], repeat(piece, count)):
                    if select.select([connection], [], [], 0)[0]:
                        break
                    connection.sendall(data)
            with HTTPResponse(connection) as reply:
                reply.begin()
                return reply.status, reply.read().decode()


@pytest.fixture
def server(tmp_path, start_server):
    capped = Capped(tmp_path, start_server)
    with capped.http:
        yield capped
        assert capped.send("GET /healthz")[0] == 200


def answer(text):
    return "POST /grade", {"template": CONV, "seed": 1, "answers": {"output_size": text}}


def assessment(**asked):
    dates = {"opens": day(1), "closes": day(2), "timezone": "UTC"}
    return "POST /assessments", {"kind": "homework", "bank": "quiz", **dates, **asked}


def query(ids, text):
    return "POST /sittings/{over}/queries", {
        "variant": ids["done"],
        "part": "output_size",
        "text": text,
    }


def bank(toml):
    return "POST /banks", {"toml": toml}


def bomb():
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(25_000_001))
    return file.getvalue()


def sizes(ids):
    """The figure that a refusal must give, and a request that is past it."""
    late = [{"until": day(days), "percent": 50} for days in range(3, 14)]
    regrade = {"kind": "void", "template": CONV, "fingerprint": "a", "reason": "a" * 2001}
    draws = "draw = { size = [20, 21, 22, 23, 24, 25, 26, 27] }\nparts.parameters.weight = 2\n"
    return [
        ("16", "POST /grade", b'{"a":' + b"[" * 200_000),
        ("100", "POST /grade", b'{"a":' + b"9" * 200_000 + b"}"),
        ("1000", "GET /templates?limit=1001"),
        ("200", "POST /variants", {"template": CONV, "learner": "a" * 201}),
        ("2,000", *answer("1" * 200_000)),
        ("400", *answer("1+" * 900 + "1")),
        ("30", *answer("(" * 150 + "1" + ")" * 150)),
        ("200", *answer("1" * 201)),
        ("1000", *answer("1e1001")),
        (
            "10,000",
            "PUT /sittings/{sat}/answers/{sheet}",
            {"answers": {"parameters": "1" * 10_001}},
        ),
        ("2,000", *query(ids, "a" * 2001)),
        ("2,000", "POST /assessments/{exam}/regrades", regrade),
        ("2,000", "POST /assessments/{exam}/announcements", {"text": "a" * 2001}),
        ("200", *assessment(title="a" * 201)),
        ("20,000", *assessment(instructions="a" * 20_001)),
        ("50", *assessment(room_code="a" * 51)),
        ("10,080", *assessment(minutes=10_081)),
        ("1,000", *assessment(attempts=1001)),
        ("100", *assessment(variants=101)),
        ("10", *assessment(late=late)),
        ("20,000", *assessment(kind="exam", expected_students=10**9)),
        ("100", "POST /course-links", {"name": "a" * 101}),
        ("100", "POST /keys", {"name": "a" * 101, "role": "lms"}),
        ("100", "POST /course/copies", {"name": "a" * 101, "days": 364}),
        ("100", "POST {teach}/settings/my-name", {"name": "a" * 101}, "instructor"),
        ("200", "POST /learners", {"name": "a" * 201, "student_id": "1"}),
        ("200", "POST /learners", {"name": "a", "student_id": "1" * 201}),
        ("200", "POST /learners", {"name": "a", "student_id": "1", "section": "a" * 201}),
        ("400", "PATCH /learners/ada", {"extra_percent": 401}),
        ("60", "POST /entry-links", {"learner": "ada", "minutes": 61}),
        ("25,000", "PUT /roster/file", b"Name,Student ID\n" + b"a,1\n" * 1_200_000),
        ("100,000", "PUT /roster/file", b"Name,Student ID\na,1\n" + b"\n" * 4_900_000),
        ("25,000,000", "PUT /roster/file", bomb()),
        ("200,000", *bank("#" * 200_001)),
        ("16", *bank(f"{POOL}pins = {{ size = {'[' * 50_000}{']' * 50_000} }}")),
        ("16", *bank("a." * 90_000 + "a = 1")),
        ("500", *bank(POOL * 501)),
        ("200", *bank(f"{POOL}pick = 100\n" * 3)),
        ("10,000", *bank(f"{POOL}draw = {{ size = {{ from = 9, to = {10**15} }} }}")),
        ("3,000", *bank((POOL + draws) * 200)),
        ("5,000", f"GET /banks/quiz/export?format=json&variants={10**12}"),
    ]


def unclear(figure, statuses, status, text):
    is_stated = any(
        each in MANUAL
        for each in (f" {figure}", f" {int(figure.replace(',', '')):,}", f"1e{figure}")
    )
    return not (status in statuses and figure in text and is_stated)


def test_size_and_nesting(server):
    replies = [(figure, *server.send(*request)) for figure, *request in sizes(server.ids)]
    assert [each for each in replies if unclear(each[0], (400, 422), *each[1:])] == []


def test_bodies_larger_than_memory(server):
    form, parts = "application/x-www-form-urlencoded", "multipart/form-data; boundary=b"
    floods = [
        ("262,144", "POST /api/v1/grade", "application/json"),
        ("262,144", "POST {teach}/banks", form),
        ("262,144", "POST /lti/launch", form),
        ("1,000,000", "POST {teach}/import-bank", parts),
        ("5,000,000", "PUT /api/v1/roster/file", "text/csv"),
        ("10,000,000", "POST {teach}/roster/import", parts),
        ("10,000,000", "POST {teach}/roster/import", form),
    ]
    for figure, route, content_type in floods:
        for is_chunked in (False, True):
            status, text = server.flood(route, content_type, is_chunked)
            assert not unclear(figure, [413], status, text), (route, is_chunked, status, text)


def test_queries_and_replies(server):
    for _ in range(3):
        status, text = server.send(*query(server.ids, "Why?"))
        assert status == 201, text
        close = f"POST /queue/{json.loads(text)['id']}/close"
        status, text = server.send(*query(server.ids, "And why?"))
        assert (status, "already has a query" in text) == (409, True)
        assert not unclear("2,000", [422], *server.send(close, {"reply": "a" * 2001}))
        assert server.send(close, {"reply": "a" * 2000})[0] == 200
    status, text = server.send(*query(server.ids, "Why?"))
    assert (status, "3 times" in text, "| 3 in all" in MANUAL) == (409, True, True)


def test_a_lessons_run_and_takeaway(server, tmp_path):
    room, caption = server.room, 'f"x is {x:.2f}."'
    wordy = pupils.EXAMPLE.replace(caption, f'{caption} * (10_000 if rate == "0.1" else 1)')
    pupils.write_content(tmp_path, wordy)
    publications.add(room.database, room.id, "lesson", "descent")
    assert server.study("POST predict", choice="settles")[0] == 303

    # The author is told, in the log.
    assert server.study("GET run?rate=0.1")[0] == 500
    assert "2,000,000 bytes" in next(line for line in server.process.stdout if " ERROR " in line)
    assert " 2 MB" in pupils.MANUAL

    for step in ("run?rate=1.1", "compare", "gate"):
        assert server.study(f"POST {step}")[0] == 303
    book = pupils.notebook(room.site, server.browsers["ada"].cookie, "descent")
    for place, variant in enumerate(pupils.issued(book)[:2], 1):
        server.study(f"POST gate/1-{place}", choice=variant["key"])
    assert not unclear("400", [422], *server.study("POST takeaway", takeaway="a" * 401))
    assert server.study("POST takeaway", takeaway="a" * 400)[0] == 303


def test_an_lms_reply_larger_than_memory(server):
    """Twice the server's memory, as it is and packed into a megabyte."""
    piece, count = bytes(2**20), MEMORY_KIB // 512
    replies = [
        lambda: Response(repeat(piece, count)),
        lambda: Response(gzip.compress(piece) * count, headers={"Content-Encoding": "gzip"}),
    ]
    with closing(FakeLms()) as lms:
        link = registering.invite(server.room.database, server.address, [lms.address])
        for answering in replies:
            lms.interfere = answering
            reply = server.http.request("GET", f"{link}?{lms.registration_query()}")
            assert f"over the limit of {8 * 2**20:,} bytes" in reply.data.decode()
    assert " 8 MiB" in (DOCS / "lti.md").read_text(encoding="utf-8")


def test_counts_and_rates(server):
    """Each is let through so many times, and then refused."""
    preview = f"POST /practice/{CONV}/preview?question=1"
    repeated = [
        (100, 409, lambda n: ("POST /assessments/{exam}/announcements", {"text": str(n)})),
        (200, 409, lambda n: bank(f'title = "Bank {n}"')),
        (6, 429, lambda _: ("POST /work/{exam}/start", {"room_code": "B"}, "cy")),
        (120, 429, lambda _: ("POST /data/link", {}, "ada")),
        (180, 429, lambda _: (preview, {}, "ada")),
        (300, 429, lambda _: ("GET /teach", {}, "instructor")),
        (1200, 429, lambda _: ("GET /work/{exam}/pulse", {}, "bob")),
        (2000, 429, lambda _: ("GET /",)),
    ]
    for most, refusal, request in repeated:
        # On a busy machine, a rate's minute may start again meanwhile.
        for n in range(most * (3 if refusal == 429 else 1) + 1):
            if (reply := server.send(*request(n)))[0] == refusal:
                break
        assert n >= most
        assert not unclear(f"{most:,}", [refusal], *reply), most
