"""All the checks of one template that can be made within one process."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import fmean, median
from time import perf_counter
from typing import NamedTuple

from quizgen.authoring.drawing import Draw, NoFairDraw, Reason, draw
from quizgen.authoring.parts import Collision
from quizgen.authoring.template import Template
from quizgen.checks import finish, guessing, marking, odd_pins, repeatability, wording
from quizgen.checks.faults import Fault, Kind, fault_of
from quizgen.checks.report import Figures, Report
from quizgen.checks.workers import Starting
from quizgen.errors import TemplateError
from quizgen.variant import Variant

_MOST_REJECTED = 0.8
_VARIANTS_PICTURED = 3


class Plan(NamedTuple):
    variants: int = 200
    finished: bool = False
    """Hold an instructor's templates to the limits that the built-in ones keep."""
    count_variety: bool = True


class Examination:
    """`starting` is told each seed before it is drawn."""

    def __init__(self, template: Template, plan: Plan, starting: Starting) -> None:
        self.report = Report(template.id, template.path)
        self.variants: list[Variant] = []
        self._template = template
        self._plan = plan
        self._finished = plan.finished or template.builtin
        self._starting = starting
        self._seed = 0
        self._engine_gave_up = False
        self._proofreader = wording.Proofreader(template.path.read_text("utf-8", "replace"))
        self._rejections: Counter[Reason] = Counter()
        self._seconds: list[float] = []

    def run(self) -> None:
        for seed in range(self._plan.variants):
            self._start(seed)
            self._record(fault._replace(seed=seed) for fault in self._variant_faults(seed))
            # Each such seed costs a thousand draws, and the next would say the same.
            if self._engine_gave_up:
                break
        if self.variants:
            self._record(self._overall_faults())

    def _start(self, seed: int, context: str = "") -> None:
        self._seed = seed
        self._starting(seed, context)

    def _record(self, faults: Iterable[Fault]) -> None:
        try:
            for fault in faults:
                self.report.add(fault)
        except Exception as error:
            self._engine_gave_up = isinstance(error, NoFairDraw)
            self.report.add(_raised(error)._replace(seed=self._seed))

    def _variant_faults(self, seed: int) -> Iterator[Fault]:
        drawn, variant = self._draw(seed)
        yield from repeatability.lost_in_json(variant)
        yield from wording.shown_keys(drawn.question)
        yield from self._proofreader.faults(variant)
        yield from self._proofreader.telling_names(drawn.question, variant)
        yield from marking.failing_answers(variant)
        yield from marking.misjudged_mistakes(variant)
        yield from marking.harsh_tolerances(drawn.question)
        yield from repeatability.lost_in_pins(drawn, variant)
        if len(self.variants) <= _VARIANTS_PICTURED:
            yield from wording.undrawable_figures(variant)
        if self._finished:
            yield from finish.missing_help(variant)

    def _draw(self, seed: int) -> tuple[Draw, Variant]:
        started = perf_counter()
        drawn = draw(self._template, seed)
        variant = drawn.freeze()
        self._seconds.append(perf_counter() - started)
        self._rejections.update(drawn.rejections)
        self.variants.append(variant)
        return drawn, variant

    def _overall_faults(self) -> Iterator[Fault]:
        template, variants = self._template, self.variants
        figures = self.report.figures = self._figures()
        draws = self._rejections.total() + len(variants)
        if guessing.exceeds(figures.rejected, _MOST_REJECTED, draws):
            summary = f"{figures.rejected:.0%} of draws are rejected"
            yield _rejection_fault(Kind.MOSTLY_REJECTS, summary, self._rejections)
        yield from repeatability.clock_readings(template, variants[0].seed)
        if self._finished:
            yield from finish.shortfalls(template, variants, figures)
            yield from odd_pins.mishandled_pins(template, variants, self._start)
            if self._plan.count_variety:
                yield from finish.too_few_variants(template, variants, self._start)

    def _figures(self) -> Figures:
        variants, rejected = self.variants, self._rejections.total()
        guesses, scores, weights, tells, mistakes = {}, [], [], {}, set[str]()
        for name, parts in guessing.parts_by_name(variants).items():
            self._start(self._seed)
            guesses[name], score = guessing.best_guess(parts)
            scores.append(score)
            weights.append(sum(part.weight for part in parts))
            if (found := guessing.tells(parts)) is not None:
                tells[name] = list(found)
            mistakes.update(mistake.name for part in parts for mistake in part.mistakes)
        return Figures(
            variants=len(variants),
            distinct=len({repr(variant.parameters) for variant in variants}),
            guess_score=fmean(scores, weights),
            guesses=guesses,
            rejected=rejected / (rejected + len(variants)),
            milliseconds=1000 * median(self._seconds),
            tells=tells,
            mistakes=sorted(mistakes),
            hints=min(map(finish.hint_count, variants)),
        )


def _raised(error: Exception) -> Fault:
    if isinstance(error, NoFairDraw):
        summary = f"{len(error.rejections):,} draws in a row were rejected"
        return _rejection_fault(Kind.NO_DRAW, summary, Counter(error.rejections))
    if isinstance(error, TemplateError):
        return fault_of(error)
    name = type(error).__name__
    return Fault(Kind.EXCEPTION, f"Using the variant raises {name}: {error}", name)


def _rejection_fault(kind: Kind, summary: str, reasons: Counter[Reason]) -> Fault:
    """The engine redraws when a wrong answer passes, so that fault shows only as rejections."""
    ((reason, _),) = reasons.most_common(1)
    if not isinstance(reason, Collision):
        return Fault(kind, f"{summary}, most often because it needs that {reason}.")
    kind = Kind.MISTAKE_PASSES if reason.answer.startswith("the mistake") else Kind.GUESS_PASSES
    message = f"{summary}, most often because {reason.answer} passes for {reason.part}."
    return Fault(kind, message, str(reason))
