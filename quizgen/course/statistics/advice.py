"""What a report comes to, in a few plain sentences."""

from collections import Counter
from collections.abc import Iterator
from statistics import median

from quizgen.course.statistics.findings import Mistake, Part, Statistics, Template, WrongAnswer
from quizgen.course.statistics.shares import ENOUGH_FOR_CORRELATION, FEW, at_least
from quizgen.store.assessments import Assessment
from quizgen.wording import counted, series

WEAK = 0.7
_NAMED = 2
_ERRORS_TO_FLAG, _WIDE_GAP = 3, 0.2
_REASONS = {
    "same-wrong-answer": "where nearly everyone gave the same wrong answer",
    "few-right": "where hardly anyone agreed with the key",
    "negative-discrimination": "on which stronger students did worse",
    "harder": "which was markedly harder than the rest of its pool",
}


def summary(assessment: Assessment, found: Statistics) -> list[str]:
    """How it went, what to teach again, and what to check."""
    if found.marks is None:
        if not found.templates:
            return [f"Nobody has finished this {assessment.kind} yet."]
        so_far = "This homework is still open, so these are the first attempts so far."
        return [so_far, _reteach(found), _check(found)]
    middle, low, high = (
        f"{round(each, 1):g}"
        for each in (found.marks.median, found.marks.lower_quartile, found.marks.upper_quartile)
    )
    went = f"{counted(found.students, 'student')} finished, with a median of {middle} out of"
    went += f" {found.out_of:g}"
    if found.students < FEW:
        return [f"{went}.", "That is too few to tell what to teach again or what to check."]
    return [f"{went}; the middle half got {low} to {high}.", _reteach(found), _check(found)]


def cautions(assessment: Assessment, found: Statistics) -> Iterator[str]:
    if found.templates and not found.students:
        yield "Marks, discrimination and the fairness of pools come once it closes."
        return
    if not assessment.is_exam:
        yield "Marks are as they count. All else is from each student's first attempt."
    if found.unfinished:
        yield f"This leaves out {counted(found.unfinished, 'student')} still working."
    live = [each for each in found.templates if not each.is_void]
    if few := sum(each.count < ENOUGH_FOR_CORRELATION for each in live):
        yield (
            f"{few} of {counted(len(live), 'question')} went to fewer than "
            f"{ENOUGH_FOR_CORRELATION} students: too few to tell discrimination."
        )
    rivals = Counter(each.pool for each in live)
    if few := sum(each.gap is None and rivals[each.pool] > 1 for each in live):
        yield (
            f"For {counted(few, 'question')} there are too few students to tell if the pool was "
            f"even: that takes {FEW} who had the question and {FEW} who had another."
        )
    errors = [each.gap_error for each in live if each.gap_error is not None]
    if errors and (least := _ERRORS_TO_FLAG * median(errors)) > _WIDE_GAP:
        yield (
            "With this few students, a question that is harder than its pool by less than about "
            f"{round(100 * least, -1):.0f} percentage points will probably not be flagged."
        )
    if any(each.examined < each.count - each.skipped for each in live):
        yield (
            "Wrong answers with no name are sought in a sample of papers, from the questions that "
            "have most. Open a question to count them on every paper."
        )


def misunderstandings(found: Statistics) -> list[tuple[Template, Part, Mistake]]:
    """Commonest first, and none from a template whose key is in doubt."""
    trusted = (each for each in found.templates if not each.is_suspect)
    made = [(t, p, m) for t in trusted for p in t.parts for m in p.mistakes if m.count > 1]
    return sorted(made, key=lambda each: -at_least(each[2].count, each[1].answered))


def unnamed(found: Statistics) -> list[tuple[Template, Part, WrongAnswer]]:
    """Commonest first."""
    given = [(t, p, wrong) for t in found.templates for p in t.parts for wrong in p.wrong_answers]
    return sorted(given, key=lambda each: -at_least(each[2].count, each[2].out_of))


def _reteach(found: Statistics) -> str:
    known = [each for each in found.templates if each.count >= FEW and not each.is_void]
    if not known:
        return "Too few students had any one question to tell what to teach again."
    weak = [each for each in known if not each.is_suspect and (each.difficulty or 0) < WEAK]
    # Of two that scored alike, the one that more students had is the surer.
    weak.sort(key=lambda each: (each.difficulty or 0) + (each.difficulty_error or 0))
    if not weak:
        return f"Nothing stands out to teach again: no sound question averaged under {WEAK:.0%}."
    made, phrases = misunderstandings(found), []
    for template in weak[:_NAMED]:
        facts = f"mean {template.difficulty:.0%}"
        for _, part, mistake in [each for each in made if each[0] is template][:1]:
            if mistake.count >= part.answered / 10:
                facts += f"; {mistake.count / part.answered:.0%} made the mistake {mistake.name}"
        phrases.append(f"“{template.title}” ({facts})")
    return f"Teach again: {series(phrases)}."


def _check(found: Statistics) -> str:
    flagged = sorted((t for t in found.templates if t.flags), key=lambda t: not t.is_suspect)
    if not flagged:
        parts = [(t, p) for t in found.templates for p in t.parts if p.answered >= FEW]
        if doubtful := [(t, p) for t, p in parts if 2 * p.incorrect > p.answered]:
            template, part = max(doubtful, key=lambda e: at_least(e[1].incorrect, e[1].answered))
            where = f", part {part.name}" * (len(template.parts) > 1)
            return (
                f"Nothing is flagged, but look at the key of “{template.title}”{where}: "
                f"{part.incorrect:,} of {part.answered:,} were marked wrong."
            )
        if all(each.count < ENOUGH_FOR_CORRELATION for each in found.templates):
            return "No question is flagged, but there is too little to tell that all were sound."
        return "Nothing points to a wrong key or an unfair question."
    phrases = []
    for template in flagged[:_NAMED]:
        kinds = {flag.kind for flag in template.flags}
        phrases.append(f"“{template.title}”, {next(_REASONS[k] for k in _REASONS if k in kinds)}")
    if more := len(flagged[_NAMED:]):
        phrases.append(f"{more} more")
    return f"Check {'; and '.join(filter(None, ['; '.join(phrases[:-1]), phrases[-1]]))}."
