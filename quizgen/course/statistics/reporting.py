"""The statistics of one assessment, and of one template in it."""

import json
import math

import numpy as np

from quizgen.banks.fixed import staff_title
from quizgen.course import access
from quizgen.course.access import Actor, Right
from quizgen.course.errors import Forbidden, NotFound
from quizgen.course.statistics import advice, cohort, examining, measures, shares, tallies
from quizgen.course.statistics.cohort import Cohort, Item
from quizgen.course.statistics.findings import Band, Flag, Marks, Statistics, Template
from quizgen.course.statistics.measures import Measured, Numbers
from quizgen.errors import quoted
from quizgen.store import Database, cohorts
from quizgen.store.assessments import Assessment

# Opening a paper costs 20 times what counting its verdicts does. A whole assessment's report
# opens this many, and of one template no more than a sample unless all of them fit.
PAPERS_OPENED, SAMPLE = 2_400, 120
_MOST_BANDS = 12


def of_assessment(database: Database, actor: Actor, assessment: Assessment) -> Statistics:
    sat = _cohort(database, actor, assessment)
    found = _counted(database, sat)
    pairs = [pair for pair in zip(sat.items, found.templates, strict=True) if pair[1].parts]
    room = PAPERS_OPENED
    most = room if sum(each.count - each.skipped for _, each in pairs) <= room else SAMPLE
    for item, template in sorted(pairs, key=lambda pair: -_suspicion(pair[1])):
        if room > 0:
            examining.examine(database, sat, item, template, most)
            room -= template.examined
    found.summary = advice.summary(assessment, found)
    found.cautions = [*advice.cautions(assessment, found)]
    return found


def of_template(
    database: Database, actor: Actor, assessment: Assessment, pool: str, template: str
) -> Template:
    """With every paper opened. `pool` is its number, as an address has it."""
    sat = _cohort(database, actor, assessment)
    for place, item in enumerate(sat.items):
        if (str(item.pool), item.template) == (pool, template):
            found = _counted(database, sat).templates[place]
            if found.parts:
                examining.examine(database, sat, item, found, found.count)
            return found
    raise NotFound(f"No finished paper has {quoted(template)} from pool {quoted(pool)}.")


def _cohort(database: Database, actor: Actor, assessment: Assessment) -> Cohort:
    access.require(actor, Right.SEE_WORK)
    if not access.sees_keys(actor, assessment, database.timestamp()):
        raise Forbidden(
            "Statistics give keys away, so until the results are released only an instructor may "
            "see them."
        )
    return cohort.of(database, assessment, so_far=True)


def _counted(database: Database, sat: Cohort) -> Statistics:
    """All that needs no paper opened, but one of each template for its wording."""
    measured, marks = _measured(sat) if sat.sitters else (_means(sat), None)
    samples = [min(each.variant_id for each in item.responses) for item in sat.items]
    contents = cohorts.contents(database, samples)
    templates = [
        _template(sat.assessment, item, contents[sample], measured.get(place))
        for place, (item, sample) in enumerate(zip(sat.items, samples, strict=True))
    ]
    return Statistics(len(sat.sitters), sat.unfinished, sat.assessment.out_of, marks, templates)


def _means(sat: Cohort) -> dict[int, Measured]:
    """Until papers are whole, there is no rest of the paper to compare a question with."""
    live = ((place, item) for place, item in enumerate(sat.items) if not item.is_void)
    return {place: measures.alone(np.array([*map(sat.score, i.responses)])) for place, i in live}


def _measured(sat: Cohort) -> tuple[dict[int, Measured], Marks]:
    slots, rows = sat.assessment.slots, {s.sitting_id: n for n, s in enumerate(sat.sitters)}
    scores, dealt = np.zeros((len(rows), len(slots))), np.full((len(rows), len(slots)), -1)
    for place, item in enumerate(sat.items):
        if not item.is_void:
            at = (
                [rows[r.sitting_id] for r in item.responses],
                [r.number - 1 for r in item.responses],
            )
            scores[at], dealt[at] = [*map(sat.score, item.responses)], place
    worths = np.where(dealt >= 0, [float(slot.points) for slot in slots], 0.0)
    live = {n: (item.pool, dealt == n) for n, item in enumerate(sat.items) if not item.is_void}
    measured = measures.measure(scores, worths, [slot.pool for slot in slots], live)
    return measured, _marks(sat, scores * worths)


def _template(assessment: Assessment, item: Item, sample: str, got: Measured | None) -> Template:
    variant = json.loads(sample)
    found = Template(
        item.template,
        staff_title(variant["title"], variant["text"]),
        item.pool,
        next(slot.title for slot in assessment.slots if slot.pool == item.pool),
        len(item.responses),
        item.is_void,
        sorted(item.voided - {""}),
    )
    if got is None:
        return found
    found.skipped = tallies.skipped(item)
    found.parts = tallies.parts(item, {part["name"]: part["prompt"] for part in variant["parts"]})
    found.difficulty, found.difficulty_error = got.mean, got.error
    found.discrimination = got.discrimination
    if got.gap:
        found.gap, found.gap_error = got.gap.size, got.gap.error
    if got.gap and got.is_harder:
        message = (
            f"Students of equal ability scored {100 * got.gap.size:.0f} percentage points less on "
            "it than on the rest of its pool."
        )
        found.flags.append(Flag("harder", message))
    if got.is_backwards:
        message = "Students who did better on the rest of the paper did worse on this."
        found.flags.append(Flag("negative-discrimination", message))
    return found


def _marks(sat: Cohort, earned: Numbers) -> Marks:
    points = np.array([each.points for each in sat.sitters]).round(6)
    # Extra credit can take a mark past the total.
    top = max(sat.assessment.out_of, points.max(), 1)
    unit = 10.0 ** math.floor(math.log10(top / _MOST_BANDS))
    width = next(unit * step for step in (1, 2, 5, 10, 20) if top <= _MOST_BANDS * unit * step)
    edges = np.unique(np.append(np.arange(0, top, width), top).round(6))
    counts, _ = np.histogram(points, edges)
    lowest, lower, median, upper, highest = np.percentile(points, [0, 25, 50, 75, 100]).tolist()
    return Marks(
        float(points.mean()),
        float(points.std(ddof=1)) if len(points) > 1 else None,
        *(lowest, lower, median, upper, highest),
        measures.reliability(earned),
        [*map(Band, edges[:-1].tolist(), edges[1:].tolist(), counts.tolist())],
    )


def _suspicion(template: Template) -> float:
    """The most of any part's answers that may be one wrong answer."""
    alike = [(p.unnamed + sum(m.count for m in p.mistakes[:1]), p.answered) for p in template.parts]
    return max((shares.at_least(*each) for each in alike if each[1]), default=0.0)
