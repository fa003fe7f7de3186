"""A small bank whose questions can be made wrong, and a class that has sat it."""

from quizgen.course.review import regrading
from quizgen.course.review.regrading import Decision
from quizgen.course.review.remedies import Remedy
from quizgen.store import assessments, sittings

AREA, CAPITAL, PRIMES = "shapes.area", "own.pool-2-question-1", "own.pool-3-question-1"
TEMPLATE = """import quizgen as qg

@qg.template("shapes.area", "A triangle")
def area(base: int = qg.between(11, 900)) -> qg.Question:
    slip = qg.Mistake("added", base + 6, "Multiply them.")
    area = qg.number("area", "Its area?", KEY, slip, places=1)
    return qg.Question(
        text="A triangle has base @base and height 6.",
        parts=[area, qg.number("twice", "Twice that?", 2 * area, places=1)],
        hints=qg.Hints("Which formula?", "Base and height.", "The base is @base."),
        solution="The area is @area.",
    )
"""
WRONG_KEY, RIGHT_KEY = "base * 6", "base * 3"
BANK = """title = "Shapes"
[[pool]]
templates = ["shapes.area"]
points = 4
[[pool]]
points = 2
[[pool.question]]
title = "Capital"
text = "What is the capital of Australia?"
options = ["Sydney", "Canberra", "Perth"]
answer = "Sydney"
[[pool]]
[[pool.question]]
title = "Primes"
text = "Which are prime?"
options = ["1", "2", "3", "4"]
answer = ["2", "3"]
"""


def label(issued, text):
    return next(label for label, words in issued.variant.parts[0].options if words == text)


class Case:
    """The triangle's key is twice what it should be, and the capital's is wrong too."""

    def __init__(self, room, kind="exam", **asked):
        self.room, self.site, self.database = room, room.site, room.database
        self.write_template(TEMPLATE.replace("KEY", WRONG_KEY))
        self.write_bank(BANK)
        self.site.catalog.refresh()
        self.id, self.sittings = room.set(kind, bank="shapes", **asked).id, {}

    @property
    def assessment(self):
        return assessments.get(self.database, self.id)

    def write_template(self, source):
        (self.room.content / "templates").mkdir(exist_ok=True)
        (self.room.content / "templates" / "area.py").write_text(source)

    def write_bank(self, toml):
        (self.room.content / "banks" / "shapes.toml").write_text(toml)

    def mend_template(self):
        self.write_template(TEMPLATE.replace("KEY", RIGHT_KEY))

    def paper(self, name):
        if name not in self.sittings:
            self.sittings[name] = self.room.start(self.assessment, self.room.enrol(name))
        return self.room.paper(self.sittings[name])

    def answer(self, name, place, answers):
        issued = self.paper(name)[place]
        return self.room.answer(self.assessment, self.sittings[name], issued, answers)

    def area(self, name, times, plus=0, **others):
        """Answer the first part with a multiple of the base."""
        base = self.paper(name)[0].variant.parameters["base"]
        return self.answer(name, 0, {"area": str(base * times + plus), **others})

    def choose(self, name, place, *texts):
        labels = [label(self.paper(name)[place], text) for text in texts]
        return self.answer(name, place, {"answer": ", ".join(labels)})

    def end(self):
        self.room.clock.advance(days=5)

    def points(self):
        return {n: sittings.get(self.database, sat.id).points for n, sat in self.sittings.items()}

    def preview(self, kind, template="", **terms):
        remedy = Remedy(kind, template, **terms)
        return regrading.preview(self.site, self.room.instructor, self.assessment, remedy)

    def apply(self, kind, template="", lower=False, seen=None, closing="", **terms):
        fingerprint = (seen or self.preview(kind, template, **terms)).fingerprint
        remedy, decision = (
            Remedy(kind, template, **terms),
            Decision("Why.", fingerprint, lower, closing),
        )
        return regrading.apply(self.site, self.room.instructor, self.assessment, remedy, decision)
