"""Past each limit of docs/access.md, a real server with little memory refuses, and says why."""

import io
import os
import select
import socket
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from http.client import HTTPResponse
from itertools import chain, repeat
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import urllib3

from api import create_app
from quizgen.course.assessing import setting, sitting
from quizgen.course.people import keys
from quizgen.course.site import Settings
from tests.classroom import Classroom

MANUAL = (Path(__file__).parents[3] / "docs" / "access.md").read_text(encoding="utf-8")
MEMORY_KIB = 500 * 1024
PATIENCE_SECONDS = 30
CONV = "cnn.conv-layer"
POOL = f'[[pool]]\ntemplates = ["{CONV}"]\n'
DATES = {"opens": "2027-12-17T09:00", "closes": "2027-12-18T09:00", "timezone": "UTC"}


class Capped:
    """The server, with one course, in which Ada has finished one exam and Bob is sitting it."""

    def __init__(self, folder, start_server):
        self.room = room = Classroom(
            folder, app=create_app(Settings(os.environ["QUIZGEN_DB"], folder))
        )
        now = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
        opens, closes = ((now + timedelta(days=days)).isoformat() for days in (-1, 1))
        exam = room.set(opens=opens, closes=closes, timezone="UTC", room_code="A")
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
        serve = f"quizgen serve --port 0 --no-open --content {folder}"
        _, self.address = start_server(f"sh -c 'ulimit -d {MEMORY_KIB}; exec {serve}'")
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
    return "POST /assessments", {"kind": "homework", "bank": "quiz", **DATES, **asked}


def bank(toml):
    return "POST /banks", {"toml": toml}


def bomb():
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as packed:
        packed.writestr("xl/sharedStrings.xml", bytes(25_000_001))
    return file.getvalue()


def sizes(ids):
    """The figure that a refusal must give, and a request that is past it."""
    late = [{"until": f"2028-01-{day:02}T09:00", "percent": 50} for day in range(1, 12)]
    query = {"variant": ids["done"], "part": "output_size", "text": "a" * 2001}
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
        ("2,000", "POST /sittings/{over}/queries", query),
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
        ("200", "POST /learners", {"name": "a" * 201, "student_id": "1"}),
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
            assert not unclear(figure, (413, 422), status, text), (route, is_chunked, status, text)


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
