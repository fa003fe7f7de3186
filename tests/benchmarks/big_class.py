"""A course whose exam has ended: many simulated students, 20 questions each, really graded.

    with big_class(2_000) as (classroom, exam):
        classroom.staff_browser().get(f"{classroom.root}/gradebook")

A few papers are drawn, and each of their questions is answered in several ways and graded. Every
student then gets a copy of one paper, and at each question a way that suits their ability.
"""

import math
import random
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from api import create_app
from quizgen.banks import load_bank
from quizgen.banks.dealing import Dealer
from quizgen.catalog import Catalog
from quizgen.course.assessing import judging, settling
from quizgen.course.site import Settings
from quizgen.course.times import later
from quizgen.store import assessments
from quizgen.store.questions import Question
from quizgen.store.values import to_json
from tests.classroom import Classroom, Clock, right_answers

SIZES = (2_000, 20_000)
QUESTIONS = 20
PAPERS = 100
WAYS_TO_ERR = 4
ABSENT, BLANK = 0.02, 0.15
FIRST_NAMES = [
    "Ada",
    "Bo",
    "Chidi",
    "Dana",
    "Émile",
    "Farah",
    "Goran",
    "Hana",
    "Ivo",
    "Jun",
    "Kofi",
    "Lena",
    "Mateo",
    "Noor",
]
LAST_NAMES = [
    "Adeyemi",
    "Berg",
    "Chen",
    "Dubois",
    "Evans",
    "Fujita",
    "García",
    "Haddad",
    "Ito",
    "Jones",
    "O'Neil",
]


@contextmanager
def big_class(students, whole_variants=True, papers=PAPERS, location=None):
    """Gives a `Classroom` and its released exam, and deletes the database afterwards.

    Without `whole_variants`, each variant's content is empty, which saves most of the disk.
    """
    with TemporaryDirectory() as folder:
        settings = Settings(location or f"{folder}/class.db", Path(folder))
        classroom = Classroom(folder, app=create_app(settings, Clock()))
        (classroom.content / "banks" / "big.toml").write_text(_bank_toml())
        exam = classroom.set(bank="big")
        assert len(exam.slots) == QUESTIONS
        _fill(classroom, exam, students, whole_variants, papers)
        classroom.clock.advance(days=2)
        settling.catch_up(classroom.database)
        yield classroom, assessments.get(classroom.database, exam.id)
        classroom.database.disconnect()


def insert(database, table, rows):
    if rows:
        names = [*rows[0]]
        values = ", ".join(f":{name}" for name in names)
        database.write_many(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({values})", rows)


@cache
def _bank_toml():
    """The final exam's pools, cut or gone round again to make 20 questions."""
    pools = load_bank("final-exam", Catalog(None)).pools
    text = 'title = "Final exam"\n'
    for number in range(QUESTIONS):
        pool = pools[number % len(pools)]
        templates = to_json([source.id for source in pool.sources])
        text += f"[[pool]]\ntitle = {to_json(pool.title)}\n"
        text += f"templates = {templates}\npoints = {pool.points}\n"
    return text


def _graded(exam, number, variant, answers):
    blank = Question("", "", number, 1, variant.template)
    question = judging.answered(exam, blank, variant, answers) if answers else blank
    return {
        "number": number,
        "template": variant.template,
        "score": question.score,
        "points": question.points,
        "unreadable": len(question.errors),
        "answers": to_json(question.answers),
        "verdicts": to_json(question.verdicts),
    }


def _slips(variant, chance):
    """At least one part is a named mistake, another wrong answer or empty."""
    answers = right_answers(variant)
    for part in chance.sample(variant.parts, chance.randint(1, len(variant.parts))):
        wrong = [label for label, _ in part.options if label != part.answer]
        if part.key.kind in ("integer", "number"):
            wrong = ["0", "1", str(chance.randint(2, 40))]
        if part.mistakes and chance.random() < 0.6:
            wrong = [mistake.answer for mistake in part.mistakes]
        answers[part.name] = chance.choice(wrong or [""])
    return answers


def _papers(classroom, exam, count, chance):
    """Each question's content, and its rows when right, blank and wrong."""
    bank = load_bank("big", classroom.site.catalog)
    for paper in islice(Dealer(bank, 1).papers(), count):
        questions = []
        for number, variant in enumerate((item.variant for item in paper.items), 1):
            ways = [right_answers(variant), {}]
            ways += [_slips(variant, chance) for _ in range(WAYS_TO_ERR)]
            rows = [_graded(exam, number, variant, answers) for answers in ways]
            questions.append((to_json(variant.to_dict()), rows))
        yield questions, to_json(bank.hint_ladder)


def _fill(classroom, exam, students, whole_variants, papers):
    chance, database = random.Random(1), classroom.database
    drawn = [*_papers(classroom, exam, min(papers, students), chance)]
    hardness = [chance.gauss(-0.7, 0.7) for _ in range(QUESTIONS)]
    ours, start = {"course_id": classroom.id}, database.timestamp()
    deadline, end = (later(start, timedelta(minutes=n)) for n in (exam.minutes, 90))
    for first in range(0, students, 500):
        names = ("learners", "learner_identifiers", "sittings", "variants", "questions", "saves")
        tables = {name: [] for name in names}

        def add(table, tables=tables, **row):
            tables[table].append(ours | row)

        for n in range(first, min(first + 500, students)):
            learner, sitting = f"a{n:023x}", f"b{n:023x}"
            name = f"{chance.choice(FIRST_NAMES)} {chance.choice(LAST_NAMES)}"
            person = {"name": name, "section": f"Lab {n % 8 + 1}", "standing": "active"}
            add("learners", id=learner, created_at=start, **person)
            known_as = {"student_id": f"{n:07}", "username": f"s{n}", "canvas_id": str(n + 5000)}
            for scheme, value in (known_as | {"email": f"s{n}@example.edu"}).items():
                add("learner_identifiers", scheme=scheme, value=value, learner_id=learner)
            if chance.random() < ABSENT:
                continue
            (paper, ladder), ability, points = drawn[n % len(drawn)], chance.gauss(0, 1), 0.0
            for place, (content, (right, blank, *wrong)) in enumerate(paper):
                if chance.random() < 1 / (1 + math.exp(hardness[place] - 1.2 * ability)):
                    row = right
                else:
                    row = blank if chance.random() < BLANK else chance.choice(wrong)
                variant, points = f"c{n:021x}{place:02x}", points + row["points"]
                kept = {"ladder": ladder, "content": content if whole_variants else ""}
                add("variants", id=variant, template=row["template"], created_at=start, **kept)
                placed = {
                    "sitting_id": sitting,
                    "draw": 1,
                    "saved_at": None if row is blank else end,
                }
                add("questions", variant_id=variant, **placed, **row)
                if row is not blank:
                    add(
                        "saves",
                        variant_id=variant,
                        number=1,
                        created_at=end,
                        answers=row["answers"],
                    )
            times = {"started_at": start, "due_at": deadline, "deadline": deadline}
            times |= {"saved_at": end, "finished_at": end}
            whose = {"assessment_id": exam.id, "learner_id": learner}
            add("sittings", id=sitting, kind="exam", edition="", points=points, **whose, **times)
        with database.transaction():
            for table, rows in tables.items():
                insert(database, table, rows)
