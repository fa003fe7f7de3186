"""`make check-kills`: SIGKILL under load loses nothing acknowledged, and doubles nothing."""

import asyncio
import os
import random
from collections import Counter
from datetime import UTC, datetime, timedelta
from itertools import count

from quizgen.store import open_database
from tests.load.service import SERVE, Client, new_key, serving

KILLS = int(os.environ.get("QUIZGEN_KILLS", 50))
STUDENTS, ATTEMPTS = 8, 3


class Student:
    """Sends each request until it is answered, as a careful client does. Notes what it was told."""

    def __init__(self, client, name):
        self.client, self.name, self.interruptions = client, name, 0
        self.sittings, self.variants, self.submissions, self.saves = set(), [], [], []

    async def call(self, method, path, body, key=None):
        header = f"Idempotency-Key: {key}\r\n" if key else ""
        is_first_try = True
        while True:
            try:
                status, reply = await self.client.api(method, path, body, header)
            except (OSError, EOFError):
                self.interruptions += is_first_try
                is_first_try = False
                await asyncio.sleep(0.02)
            else:
                assert status in (200, 201), reply
                return reply

    async def work(self, exam, is_over):
        for round in count():
            if is_over.is_set():
                break
            learner = f"{self.name}-{round}"
            asked = {"template": "cnn.conv-layer", "learner": learner, "max_attempts": ATTEMPTS}
            variant = (await self.call("POST", "/variants", asked, key=learner))["id"]
            self.variants.append(variant)
            sat = await self.call(
                "POST", f"/assessments/{exam}/sittings", {"learner": f"{learner}x"}
            )
            self.sittings.add(sat["id"])
            question = sat["variants"][0]["id"]
            part = (await self.call("GET", f"/variants/{question}", None))["parts"][0]["name"]
            for n in range(1, ATTEMPTS + 1):
                body = {"answers": {"output_size": str(-n)}}
                reply = await self.call("POST", f"/variants/{variant}/submissions", body)
                self.submissions.append((variant, reply["attempt"], f'{{"output_size":"{-n}"}}'))
                body = {"answers": {part: str(n)}, "revision": n}
                await self.call("PUT", f"/sittings/{sat['id']}/answers/{question}", body)
                self.saves.append((question, n, f'{{"{part}":"{n}"}}'))
        self.client.close()


async def work_through_kills(server, key):
    now, staff = datetime.now(UTC), Client(server.port, key)
    window = {"opens": now.isoformat(), "closes": (now + timedelta(days=1)).isoformat()}
    plan = {"kind": "exam", "bank": "unit-6", "timezone": "UTC", **window}
    exam = (await staff.api("POST", "/assessments", plan))[1]["id"]
    staff.close()
    students = [Student(Client(server.port, key), f"s{n}") for n in range(STUDENTS)]
    is_over, chance = asyncio.Event(), random.Random(0)
    async with asyncio.TaskGroup() as group:
        for student in students:
            group.create_task(student.work(exam, is_over))
        for _ in range(KILLS):
            await asyncio.sleep(chance.uniform(0.1, 0.5))
            server.kill()
            await asyncio.to_thread(server.start)
        is_over.set()
    return students


def test_nothing_acknowledged_is_lost_or_counted_twice():
    location = os.environ["QUIZGEN_DB"]
    key = new_key(location)
    with serving(location, (*SERVE, "--workers", 2)) as server:
        students = asyncio.run(work_through_kills(server, key))
    read = open_database(location).read

    def told(name):
        return Counter(each for student in students for each in getattr(student, name))

    assert sum(student.interruptions for student in students) >= KILLS
    assert Counter(read("SELECT variant_id, attempt, answers FROM submissions")) == told(
        "submissions"
    )
    assert Counter(read("SELECT variant_id, number, answers FROM saves")) == told("saves")
    for table in ("variants", "sittings"):
        stored = read(f"SELECT id FROM {table} WHERE learner_id IS NOT NULL")
        assert Counter(id for (id,) in stored) == told(table)
    latest = {(id, answers) for id, number, answers in told("saves") if number == ATTEMPTS}
    assert set(read("SELECT variant_id, answers FROM questions WHERE revision > 0")) == latest
    sizes = read(
        "SELECT COUNT(variant_id) FROM sittings LEFT JOIN questions ON sitting_id = id GROUP BY id"
    )
    assert len(set(sizes)) == 1, "a paper is incomplete"
    print(f"\n{KILLS} kills: {told('submissions').total():,} submissions and as many saves")
