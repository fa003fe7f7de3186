from collections.abc import Sequence
from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.parts import PartDraft

DAYS = 4
PLANNERS = "ABCD"
INVALID = -1
"""In `excess`, a day on which the planner's route cannot be driven."""


class Quality(NamedTuple):
    meaning: str
    demand: str
    test: str
    cases: tuple[str, str, str]


QUALITIES = {
    "optimal": Quality(
        "no other solution is better",
        "Every day we need a valid route, and if a shorter one exists then ours will not do.",
        "equal the shortest length on every day",
        (
            "A contest accepts a solution to a puzzle only if none has fewer moves.",
            "By law, a council must pick the cheapest of the valid ways to award its contracts.",
            "A mathematician wants a colouring of a map that uses as few colours as possible.",
        ),
    ),
    "satisficing": Quality(
        "it meets a fixed standard of good enough, whatever the best may be",
        "Every day we need a valid route that the battery can manage, which is up to @limit km. "
        "One such route is as good as another.",
        "be valid and at most @limit km on every day",
        (
            "A school needs a timetable with no clashes, and has no favourite among those.",
            "A hospital's menu must provide at least 60 g of protein. Any that does will do.",
            "A traveller must reach the airport by noon, and gains nothing by being earlier.",
        ),
    ),
    "approximate": Quality(
        "its cost is within a stated margin of the best possible",
        "Every day we need a valid route, and we can put up with one that is up to @margin% longer "
        "than that day's shortest.",
        "be valid and at most @margin% above the shortest length on every day",
        (
            "A mill needs a valid cutting plan that uses at most 3% more steel than it must.",
            "A chip's wiring must work, and be at most a tenth longer than the least possible.",
            "An airline needs a legal roster that costs within £500 of the cheapest there is.",
        ),
    ),
    "probable": Quality(
        "it is likely to be a solution, but is allowed to be wrong now and then",
        "Length is of no concern. A route that cannot be driven is soon put right by phone, so we "
        "can put up with that on up to one day in four.",
        "be valid on at least three of the four days",
        (
            "A sorting office accepts that 1 postcode in 200 will be read wrongly.",
            "A quick test for prime numbers is allowed to be wrong once in a million runs.",
            "A phone must recognise its owner's face, but may get it wrong 2% of the time.",
        ),
    ),
}
CASES = {
    f"{name}-{number}": (name, case)
    for name, quality in QUALITIES.items()
    for number, case in enumerate(quality.cases, 1)
}
OPTIONS = {
    "optimal": "An optimal solution",
    "satisficing": "A satisficing solution",
    "approximate": "An approximately optimal solution",
    "probable": "A probable solution",
}
# The excesses of an exact, a close, a rough and an unreliable planner.
HABITS = ((0,) * 7 + (2,), (0, 2, 3, 5, 8, 10), (0, 4, 9, 14, 18, 25), (0, 0, 6, INVALID, INVALID))


def _excess(stream: qg.Stream) -> tuple[tuple[int, ...], ...]:
    habits = stream.shuffled([*HABITS, HABITS[-1]])[: len(PLANNERS)]
    return tuple([tuple([stream.choice(habit) for _ in range(DAYS)]) for habit in habits])


@qg.template("agents.behaviour", "How good must a solution be?", outcomes=["solution-quality"])
def behaviour(
    quality: str = qg.one_of(*QUALITIES),
    shortest: tuple[int, ...] = qg.list_of(qg.between(40, 120, step=10, allow=(1, 10_000)), DAYS),
    excess: tuple[tuple[int, ...], ...] = qg.drawn(
        _excess,
        "the extra kilometres of each planner on each day, or -1 for an invalid route",
        like=qg.list_of(qg.list_of(qg.between(INVALID, 10_000, allow=(0, 0)), DAYS), len(PLANNERS)),
    ),
    margin: int = qg.one_of(10, 20, allow=(1, 1000)),
    limit: int = qg.given(
        lambda shortest: qg.between(
            max(shortest) + 5, max(shortest) + 15, step=5, allow=(1, 20_000)
        )
    ),
    case: str = qg.one_of(*CASES),
) -> qg.Question:
    lengths = {
        name: [None if km == INVALID else best + km for best, km in zip(shortest, row, strict=True)]
        for name, row in zip(PLANNERS, excess, strict=True)
    }

    def passing(ceilings: Sequence[int] | None, misses: int = 0) -> list[str]:
        return [name for name, row in lengths.items() if _misses(row, ceilings) <= misses]

    ceilings = {
        "optimal": shortest,
        "satisficing": [limit] * DAYS,
        "approximate": [best * (100 + margin) // 100 for best in shortest],
        "probable": None,
    }[quality]
    allowed = int(quality == "probable")
    good = passing(ceilings, allowed)
    qg.prefer(0 < len(good) < len(PLANNERS), "some planners will do, and some will not")
    slips = {
        "best-demanded": (
            passing(shortest),
            "The manager does not insist on the shortest route.",
        ),
        "bad-day-forgiven": (
            passing(ceilings, allowed + 1),
            "Count each planner's bad days again, and compare with what the manager allows.",
        ),
        "no-failure-allowed": (passing(ceilings), "The manager can live with some failures."),
        "margin-in-kilometres": (
            passing([best + margin for best in shortest]) if quality == "approximate" else good,
            "The margin is a percentage of each day's shortest route, not a number of kilometres.",
        ),
    }
    other, story = CASES[case]
    rows = [(name, *(km or "invalid" for km in row)) for name, row in lengths.items()]
    bad_days = [(name, _misses(row, ceilings)) for name, row in lengths.items()]
    meaning, demand, test, _ = QUALITIES[quality]
    return qg.Question(
        text="""A courier firm is choosing a route planner. Its manager says: “@demand”

            Four planners were tried on four days. The table gives their routes' lengths in
            kilometres; an invalid route is one that cannot be driven.

            @trials""",
        parts=[
            _naming("quality", "Which term best describes what the manager asks for?", quality),
            qg.subset(
                "planners",
                "Which planners met the manager's demand in this trial?",
                good,
                *(qg.Mistake(name, v, text, when=v != good) for name, (v, text) in slips.items()),
                labels=PLANNERS,
            ),
            _naming("other", "@story Which term best describes what is needed here?", other),
        ],
        hints=qg.Hints(
            question="What would make the manager reject a planner?",
            narrowing="""Ask whether a wrong answer is ever tolerated. If not, ask whether the
                standard is the best itself, is measured from the best, or has nothing to do with
                it.""",
            fragment="To pass, a planner's route must @test.",
        ),
        solution="""The manager needs **@term**: @meaning. So a planner's route must @test.

            @bad_days

            That leaves: @planners.

            The last case needs **@other_term**: @other_meaning. It pays to ask for no more than a
            problem needs, since a weaker demand can often be met with far less computation.""",
    ).where(
        demand=qg.fill(demand, limit=limit, margin=margin),
        test=qg.fill(test, limit=limit, margin=margin),
        trials=qg.table(
            ("Planner", "Mon", "Tue", "Wed", "Thu"), [*rows, ("Shortest possible", *shortest)]
        ),
        story=story,
        term=OPTIONS[quality].lower(),
        meaning=meaning,
        bad_days=qg.table(("Planner", "Days on which it failed"), bad_days),
        other_term=OPTIONS[other].lower(),
        other_meaning=QUALITIES[other].meaning,
    )


def _misses(lengths: Sequence[int | None], ceilings: Sequence[int] | None) -> int:
    return sum(
        km is None or (ceilings is not None and km > ceilings[day])
        for day, km in enumerate(lengths)
    )


def _naming(name: str, prompt: str, right: str) -> PartDraft:
    mistakes = (
        qg.Mistake(
            f"taken-for-{label}",
            label,
            f"A solution is called that if {each.meaning}. Is that the demand?",
        )
        for label, each in QUALITIES.items()
        if label != right
    )
    return qg.choice(name, prompt, right, *mistakes, options=OPTIONS, shuffle=False)
