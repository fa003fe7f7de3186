"""New keys for stored variants, from the corrected template or bank and their own parameters."""

from dataclasses import replace

from quizgen.banks.bank import Drawn, Source
from quizgen.course.assessing import papers
from quizgen.course.errors import Invalid
from quizgen.course.review import bank_copy
from quizgen.course.site import Site
from quizgen.errors import BadBank, BadPin, TemplateError
from quizgen.store.assessments import Assessment
from quizgen.store.values import to_json
from quizgen.variant import Part, Variant

_INSTEAD = "Put that back as it was, or void the question or accept another answer."


class Recomputer:
    """It reads the template's file, or the course's bank, when it is made."""

    def __init__(self, site: Site, assessment: Assessment, template: str) -> None:
        site.catalog.refresh()
        try:
            self.old_bank, self.edition = papers.source(site, assessment)
        except (BadBank, TemplateError) as error:
            raise Invalid(str(error), "template") from None
        self.bank = bank_copy.corrected(site, assessment, self.old_bank, template)
        self.warnings: dict[str, None] = {}
        self._assessment, self._drawn = assessment, dict[tuple[int, str], Variant]()

    def recomputed(self, number: int, shown: Variant) -> Variant:
        """What the student saw stays. Keys, mistakes, follow-through and help are replaced."""
        new = self._draw(self._assessment.slots[number - 1].pool, shown)
        if new.parameters != shown.parameters:
            raise Invalid(f"{shown.template} now has other parameters. {_INSTEAD}", "template")
        if [*map(_form, new.parts)] != [*map(_form, shown.parts)]:
            raise Invalid(
                f"“{shown.title}” now has other parts or options than the students saw. {_INSTEAD}",
                "template",
            )
        if _wording(new) != _wording(shown):
            self.warnings[
                "The question's wording has changed. Papers keep the wording that they had, so "
                "check that the new keys answer that."
            ] = None
        parts = (
            replace(part, prompt=old.prompt, options=old.options, weight=old.weight)
            for part, old in zip(new.parts, shown.parts, strict=True)
        )
        return replace(shown, parts=tuple(parts), hints=new.hints, solution=new.solution)

    def _draw(self, pool: int, shown: Variant) -> Variant:
        sources: dict[str, Source] = {each.id: each for each in self.bank.pools[pool - 1].sources}
        source = sources.get(shown.template)
        if source is None:
            raise Invalid(f"{shown.template} is no longer in its pool. {_INSTEAD}", "template")
        if not isinstance(source, Drawn):
            return source.variant
        known = pool, to_json(shown.parameters)
        if known not in self._drawn:
            try:
                drawn = source.template.draw(shown.seed, shown.parameters)
            except (BadPin, TemplateError) as error:
                raise Invalid(f"A paper's key cannot be recomputed. {error}", "template") from None
            self._drawn[known] = source.marking.apply(drawn)[0]
        return self._drawn[known]


def _form(part: Part) -> tuple[object, ...]:
    """What decides how an answer was given. One box takes a whole number or any other."""
    form = part.key.form()
    kind = "number" if form["kind"] == "integer" else form["kind"]
    return part.name, kind, form.get("shape"), form.get("entries"), {*form.get("labels", ())}


def _wording(variant: Variant) -> tuple[object, ...]:
    prompts = [(part.prompt, sorted(part.options)) for part in variant.parts]
    return variant.text, prompts, variant.attachments, [figure.alt for figure in variant.figures]
