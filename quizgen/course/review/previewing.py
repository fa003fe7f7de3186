"""Works out all that a remedy would change, and writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from quizgen.course.assessing.judging import Correction
from quizgen.course.assessing.windows import Window, window_of
from quizgen.course.errors import Invalid, NotFound
from quizgen.course.review import rejudging, remedies
from quizgen.course.review.recomputing import Recomputer
from quizgen.course.review.rejudging import Rejudged
from quizgen.course.review.remedies import Remedy
from quizgen.course.site import Site
from quizgen.errors import quoted, suggest
from quizgen.store import candidates, dealt, people, regrades, sittings, variants
from quizgen.store.assessments import Assessment
from quizgen.store.dealt import Dealt
from quizgen.store.questions import counted
from quizgen.store.values import digest, to_json
from quizgen.store.variants import Issued
from quizgen.variant import Variant
from quizgen.wording import series


class Change(NamedTuple):
    """One student's points for one question, and the variant of it that now does best."""

    learner_id: str
    before: float
    earned: float
    best: Rejudged


class Preview(NamedTuple):
    remedy: Remedy
    summary: str
    assessment: Assessment
    """With the corrections that would then stand."""
    rejudged: list[Rejudged]
    changes: list[Change]
    """Losses first."""
    warnings: list[str]
    fingerprint: str
    """Of what was previewed. It leaves out the gains of those who are still working."""

    @property
    def losses(self) -> int:
        return sum(each.earned < each.before for each in self.changes)

    @property
    def unchanged(self) -> int:
        started = (each.question for each in self.rejudged if each.old.counts)
        return sum(question.draw == 1 for question in started) - len(self.changes)


class Previewer:
    """Asked again, under the lock, it redoes only the questions that have changed since."""

    def __init__(self, site: Site, assessment: Assessment, remedy: Remedy) -> None:
        self._database = site.database
        self._loaded: dict[str, tuple[str, Variant]] = {}
        self._done: dict[str, tuple[object, Rejudged]] = {}
        if remedy.kind not in remedies.KINDS:
            advice = suggest(remedy.kind, remedies.KINDS)
            raise Invalid(f"There is no remedy {quoted(remedy.kind)}. {advice}", "kind")
        self._named = None
        if remedy.kind == "override" or (remedy.kind == "accept" and remedy.variant):
            self._named = find_variant(site, assessment, remedy.variant)
            remedy = remedy._replace(template=self._named.variant.template)
        self._withdrawn = self._correction(assessment, remedy) if remedy.kind == "withdraw" else {}
        self._remedy = remedy._replace(template=self._withdrawn.get("template", remedy.template))
        is_recomputed = remedy.kind == "recompute"
        self.recomputer = Recomputer(site, assessment, remedy.template) if is_recomputed else None

    def preview(self, assessment: Assessment) -> Preview:
        remedy, named, recomputer = self._remedy, self._named, self.recomputer
        only = named.sitting_id if named and remedy.kind == "override" else None
        found = dealt.of_template(self._database, assessment.id, remedy.template, only)
        if not found and not self._withdrawn:
            raise Invalid(f"No paper that counts has {quoted(remedy.template)}.", "template")
        if only:
            summary, places = self._override(assessment, found)
        else:
            remedy, summary, assessment = self._corrected(assessment, found)
            places = [*self._places(assessment, found)]
        changes = sorted(filter(None, map(_change, places)), key=lambda c: c.earned >= c.before)
        settled = [
            (each.best.question.variant_id, each.before, each.earned)
            for each in changes
            if each.earned < each.before or only or not each.best.old.is_open
        ]
        source = recomputer and (recomputer.edition, recomputer.bank.toml)
        fingerprint = digest(to_json([remedy, assessment.corrections, source, settled]))[:32]
        warnings = [*recomputer.warnings] if recomputer else []
        if not only:
            warnings += self._overrides_kept(assessment, places)
        rejudged = [each for draws in places for each in draws]
        return Preview(remedy, summary, assessment, rejudged, changes, warnings, fingerprint)

    def _overrides_kept(self, assessment: Assessment, places: list[list[Rejudged]]) -> list[str]:
        """An override for one part would otherwise hide, unseen, what another part now earns."""
        kept = [first.old for first, *_ in places if first.question.override is not None]
        known = people.of_course(self._database, assessment.course_id) if kept else {}
        names = sorted({known[each.learner_id or ""].shown_name for each in kept if each.counts})
        said = "Overridden marks stay as they are, so look again at those of"
        return [f"{said} {series(names)}."] if names else []

    def _corrected(self, old: Assessment, found: Sequence[Dealt]) -> tuple[Remedy, str, Assessment]:
        remedy, standing = self._remedy, {each["id"]: each for each in old.corrections}
        if remedy.kind == "recompute":
            return remedy, f"{remedies.named(self._variant(found[0]))}: keys recomputed", old
        if remedy.kind == "withdraw":
            summary = f"Withdrawn: {standing.pop(remedy.correction, self._withdrawn)['summary']}"
        else:
            shown = [self._named.variant] if self._named else [*map(self._variant, found)]
            new = remedies.correction_for(remedy, shown, old.corrections)
            standing[new["id"]], summary = new, new["summary"]
            remedy = remedy._replace(correction=new["id"])
        return remedy, summary, replace(old, corrections=tuple(standing.values()))

    def _places(self, assessment: Assessment, found: Sequence[Dealt]) -> Iterator[list[Rejudged]]:
        everyone = () if assessment.is_exam else candidates.everyone(self._database, assessment)
        windows = {each.learner_id: window_of(assessment, each) for each in everyone}
        for _, draws in groupby(found, lambda d: (d.question.sitting_id, d.question.number)):
            yield rejudging.overtaking(
                [self._rejudged(assessment, d, windows.get(d.learner_id or "")) for d in draws]
            )

    def _rejudged(self, assessment: Assessment, old: Dealt, own: Window | None) -> Rejudged:
        inputs, variant_id = (old, own, assessment.corrections), old.question.variant_id
        if self._done.get(variant_id, (None,))[0] != inputs:
            variant, content = self._variant(old), None
            if self.recomputer:
                variant = self.recomputer.recomputed(old.question.number, variant)
                content = to_json(variant.to_dict())
            new = rejudging.rejudged(assessment, old, variant, own)
            content = None if content == old.content else content
            self._done[variant_id] = inputs, new._replace(content=content)
        return self._done[variant_id][1]

    def _override(
        self, assessment: Assessment, found: Sequence[Dealt]
    ) -> tuple[str, list[list[Rejudged]]]:
        variant_id, points = self._remedy.variant, self._remedy.points
        number = next(d.question.number for d in found if d.question.variant_id == variant_id)
        worth = assessment.slots[number - 1].points
        if points is not None and not 0 <= points <= worth:
            raise Invalid(f"This question's points are from 0 to {worth:g}.", "points")
        draws = [
            Rejudged(each, self._variant(each), each.question, each.history)
            for each in found
            if each.question.number == number
        ]
        done = "override lifted" if points is None else f"mark set to {points:g} of {worth:g}"
        return f"{remedies.named(draws[0].variant)}: {done}", [rejudging.overridden(draws, points)]

    def _variant(self, each: Dealt) -> Variant:
        variant_id = each.question.variant_id
        if self._loaded.get(variant_id, ("",))[0] != each.content:
            self._loaded[variant_id] = each.content, each.variant()
        return self._loaded[variant_id][1]

    def _correction(self, assessment: Assessment, remedy: Remedy) -> Correction:
        """The log has those that were withdrawn, so that doing it twice is no error."""
        for standing in assessment.corrections:
            if standing["id"] == remedy.correction:
                return standing
        for each in regrades.of_assessment(self._database, assessment.id):
            if each.remedy.get("correction") == remedy.correction:
                return {"template": each.remedy["template"], "summary": each.summary}
        raise Invalid(f"There is no correction {quoted(remedy.correction)}.", "correction")


def find_variant(site: Site, assessment: Assessment, variant_id: str) -> Issued:
    """One on a student's paper for this assessment."""
    database = site.database
    issued = variants.find(database, assessment.course_id, variant_id)
    sitting = issued and issued.sitting_id and sittings.get(database, issued.sitting_id)
    if not (issued and sitting and sitting.assessment_id == assessment.id):
        raise NotFound(f"This {assessment.kind} has no variant {quoted(variant_id)}.")
    if sitting.set_aside_at:
        raise Invalid("That paper was set aside, so it counts for nothing.", "variant")
    return issued


def _change(draws: Sequence[Rejudged]) -> Change | None:
    before, earned = counted(d.old.question for d in draws), counted(d.question for d in draws)
    best = max(draws, key=lambda each: each.question.points)
    learner_id = best.old.learner_id
    is_moved = best.old.counts and earned != before
    return Change(learner_id, before, earned, best) if learner_id and is_moved else None
