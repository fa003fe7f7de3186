"""A class starts an exam within ten seconds, works through it, and finishes within ten.

Each student has a connection of their own. Times run from when a request was due, so a server that
falls behind is charged for the wait. `QUIZGEN_STUDENTS=10000` makes the class ten times as large
and gives it ten times as long; `QUIZGEN_ONLY="SQLite REST"` runs only the case with those words.
"""

import asyncio
import os
import random
import re
import resource
import time
from collections import defaultdict
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import product
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from api import create_app
from quizgen.course.assessing import papers
from quizgen.course.site import Settings
from quizgen.store import open_database, sittings
from tests.benchmarks.timing import percentile, report
from tests.classroom import Classroom
from tests.databases import throwaway_cluster
from tests.load.service import SERVE, Client, new_key, serving

STUDENTS = int(os.environ.get("QUIZGEN_STUDENTS", 1000))
QUESTIONS = 20
BURST_SECONDS = STUDENTS / 100
WORK_SECONDS = STUDENTS * 0.12
"""Two hours of reading and saving, pressed into two minutes."""
SECONDS_BETWEEN_POLLS = 15, 25


class Student:
    def __init__(self, room, exam, number, port, key, times):
        self.exam, self.name, self.times = exam.id, f"s{number}", times
        self.browser = room.student_browser(room.enrol(self.name))
        self.connect = partial(Client, port, key, f"quizgen={self.browser.cookie}")
        self.client = self.connect()
        self.chance = random.Random(number)

    async def sit(self, began):
        """Each question is read as soon as the one before has been saved."""
        self.due = began + self.chance.uniform(0, BURST_SECONDS)
        ids = await self.start()
        assert len(ids) == QUESTIONS
        work = (BURST_SECONDS + self.chance.uniform(0, WORK_SECONDS) for _ in ids)
        for id, save_at in zip(ids, sorted(work), strict=True):
            question = await self.read(id)
            self.due = max(self.due, began + save_at)
            await self.save(id, question)
        end = BURST_SECONDS + WORK_SECONDS + self.chance.uniform(0, BURST_SECONDS)
        self.due = max(self.due, began + end)
        await self.finish()
        self.client.close()

    async def timed(self, act, request):
        reply = await self.timed_from(self.due, act, lambda: request)
        self.due = time.perf_counter()
        return reply

    async def timed_from(self, due, act, send, *arguments):
        await asyncio.sleep(due - time.perf_counter())
        status, reply = await send(*arguments)
        assert status in (200, 201, 303), reply
        self.times[act].append((time.perf_counter() - due) * 1000)
        return reply

    def number(self):
        return str(self.chance.randint(1, 99))


class OverRest(Student):
    async def start(self):
        path, body = f"/assessments/{self.exam}/sittings", {"learner": self.name}
        once = f"Idempotency-Key: {self.name}\r\n"
        self.sat = await self.timed("start", self.client.api("POST", path, body, once))
        return [variant["id"] for variant in self.sat["variants"]]

    async def read(self, id):
        return await self.timed("read", self.client.api("GET", f"/variants/{id}"))

    async def save(self, id, view):
        body = {
            "answers": {part["name"]: self.typed(part) for part in view["parts"]},
            "revision": 1,
        }
        path = f"/sittings/{self.sat['id']}/answers/{id}"
        assert (await self.timed("save", self.client.api("PUT", path, body)))["saved"]

    async def finish(self):
        await self.timed("finish", self.client.api("POST", f"/sittings/{self.sat['id']}/finish"))

    def typed(self, part):
        if labels := [option["label"] for option in part.get("options", ())] or part.get("labels"):
            return self.chance.choice(labels)
        rows, columns = [1, 1, *part.get("shape", ())][-2:]
        return "; ".join(", ".join(self.number() for _ in range(columns)) for _ in range(rows))


class InPages(Student):
    """What the exam page's script sends. It polls at its real rate, on a second connection."""

    async def start(self):
        page = await self.post_and_follow("start")
        self.polling = asyncio.create_task(self.poll())
        self.sitting = re.search(r'data-sitting="(\w+)"', page)[1]
        return [*dict.fromkeys(re.findall(r'data-variant="(\w+)"', page))]

    async def read(self, id):
        path = f"/work/{self.exam}/sheets/{id}"
        return (await self.timed("read", self.client.send("GET", path))).decode()

    async def save(self, id, sheet):
        fields, chosen = [("revision", 1)], {}
        for kind, name, value in re.findall(
            r'type="(\w+)" name="answer\.(\w+)" value="(.*?)"', sheet
        ):
            if kind == "text" or name not in chosen:
                fields.append((f"answer.{name}", value or self.number()))
                chosen[name] = ("part", name)
        await self.timed("save", self.post(f"answers/{id}", *fields, *chosen.values()))

    async def poll(self):
        chance = random.Random(self.name)
        with closing(self.connect()) as client:
            while True:
                due = time.perf_counter() + chance.uniform(*SECONDS_BETWEEN_POLLS)
                await self.timed_from(due, "poll", client.send, "GET", f"/work/{self.exam}/pulse")

    async def finish(self):
        assert self.polling.cancel(), self.polling.exception()
        await self.post_and_follow("finish", ("sitting", self.sitting))

    async def post_and_follow(self, act, *fields):
        async def both():
            assert (await self.post(act, *fields))[0] == 303
            return await self.client.send("GET", f"/work/{self.exam}")

        return (await self.timed(act, both())).decode()

    def post(self, path, *fields):
        form = urlencode([("csrf", self.browser.csrf), *fields]).encode()
        kind = "application/x-www-form-urlencoded"
        return self.client.send("POST", f"/work/{self.exam}/{path}", form, kind)


def hold_exam(room, servers, key, kind):
    now, times = datetime.now(UTC), defaultdict(list)
    window = {"opens": now.isoformat(), "closes": (now + timedelta(days=1)).isoformat()}
    exam = room.set(bank="final-exam", **window)
    ports = [server.port for server in servers]
    students = [kind(room, exam, n, ports[n % len(ports)], key, times) for n in range(STUDENTS)]
    while len(sittings.papers(room.database, exam.id)) < STUDENTS + papers.SPARE:
        time.sleep(1)

    async def everyone():
        began = time.perf_counter() + 1
        await asyncio.gather(*(student.sit(began) for student in students))

    cpu_before = sum(server.cpu_seconds() for server in servers)
    asyncio.run(everyone())
    cpu = sum(server.cpu_seconds() for server in servers) - cpu_before
    assert room.database.read("SELECT COUNT(*) FROM saves") == [(STUDENTS * QUESTIONS,)]
    assert room.database.read("SELECT COUNT(finished_at) FROM sittings") == [(STUDENTS,)]
    return times, cpu


@contextmanager
def sqlite(folder):
    yield f"{folder}/exam.db", [(*SERVE, "--workers", 2)]


@contextmanager
def postgresql(folder):
    with throwaway_cluster() as cluster:
        database = open_database(cluster.url)
        database.read("ALTER SYSTEM SET fsync = on")
        database.read("SELECT pg_reload_conf()")
        database.disconnect()
        yield cluster.url, [SERVE, SERVE]


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    stores = {"SQLite with two workers": sqlite, "PostgreSQL with two servers": postgresql}
    doors = {"over REST": OverRest, "in the pages": InPages}
    for store, door in product(stores, doors):
        if not all(
            word in f"{store} {door}" for word in os.environ.get("QUIZGEN_ONLY", "").split()
        ):
            continue
        with TemporaryDirectory() as folder, ExitStack() as stack:
            location, commands = stack.enter_context(stores[store](folder))
            room = Classroom(folder, "default", create_app(Settings(location)))
            servers = [stack.enter_context(serving(location, command)) for command in commands]
            times, cpu = hold_exam(room, servers, new_key(location, "lms"), doors[door])
        report(
            f"{STUDENTS:,} students {door}, on {store}. "
            f"quizgen's CPU for each: {1000 * cpu / STUDENTS:.0f} ms",
            ("request", "count", "median ms", "p99 ms", "worst ms"),
            [
                (a, len(t), percentile(t, 0.5), percentile(t, 0.99), max(t))
                for a, t in times.items()
            ],
        )
