"""The editor's three forms: each fills its boxes from an outline, and gives an outline back."""

from collections.abc import Collection

from quizgen.banks.outline import Outline
from quizgen.banks.table import TOLERANCE_FIELDS
from quizgen.course.errors import Invalid
from quizgen.ladder import USUAL_LADDER

from .bank_fields import Form, boxes, filled, prose, shown, shown_draw, typed, typed_draw, values

CONTENTS = ("templates", "outcomes", "topics")
_SWITCHES = ("evaluated", "follow_through")


def settings_form(bank: Outline) -> Form:
    form = Form([*_texts(bank, "title", "instructions"), *boxes(bank, *_SWITCHES, "tolerance")])
    form.setlist("hint_ladder", map(str, bank.get("hint_ladder", USUAL_LADDER)))
    return form


def read_settings(form: Form) -> Outline:
    if not form.get("title", "").strip():
        raise Invalid("A bank needs a title.", "title")
    ladder = [typed(count.strip()) for count in form.getlist("hint_ladder")]
    own_ladder = {"hint_ladder": ladder if ladder != list(USUAL_LADDER) else []}
    return _without_empties(_prose(form, "title", "instructions") | _marking(form) | own_ladder)


def pool_form(pool: Outline, parameters: Collection[str]) -> Form:
    """A bank may write a parameter's name in any letter case, and a box has just one."""
    spelling = {name.lower(): name for name in parameters} | {name: name for name in parameters}
    form = Form([*_texts(pool, "title"), *boxes(pool, "pick", "points", *_SWITCHES)])
    form.update(boxes(pool, "tolerance", "parts"))
    for field, show in (("pins", shown), ("draw", shown_draw)):
        for name, value in pool.get(field, {}).items():
            form[f"{field}.{spelling.get(name) or spelling.get(name.lower(), name)}"] = show(value)
    for field in CONTENTS:
        form.update((field, name.strip().lower()) for name in pool.get(field, ()))
    return form


def read_pool(form: Form, old: Outline, parameters: Collection[str]) -> Outline:
    """Pins go with the last template that has their parameter. Fixed questions are kept."""
    pool = _prose(form, "title")
    for field in CONTENTS:
        ticked = form.getlist(field)
        kept = (name for name in old.get(field, ()) if name in ticked)
        pool[field] = list(dict.fromkeys([*kept, *ticked]))
    if not (any(pool[field] for field in CONTENTS) or old.get("question")):
        raise Invalid("Tick at least one template, outcome or topic.")
    pool |= values(form, "pick", "points")
    for field, read in (("pins", typed), ("draw", typed_draw)):
        texts = filled(form, f"{field}.").items()
        pool[field] = {name: read(text) for name, text in texts if name in parameters}
    marked = ("weight", "omit", *TOLERANCE_FIELDS)
    pool["parts"] = {name: values(form, *marked, prefix=f"parts.{name}.") for name in parts(form)}
    return _without_empties(pool | _marking(form) | {"question": old.get("question", [])})


def parts(form: Form) -> list[str]:
    """Those for which something is set."""
    return list(dict.fromkeys(name.rpartition(".")[0] for name in filled(form, "parts.")))


def question_form(question: Outline) -> Form:
    form = Form([*_texts(question, "title", "text", "solution")])
    form.update(boxes(question, *TOLERANCE_FIELDS))
    form["shuffle"] = "true" * question.get("shuffle", True)
    answer, options = question.get("answer"), [str(o).strip() for o in question.get("options", ())]
    form["kind"] = "several" if isinstance(answer, list) else "choice"
    if options:
        right = [str(each).strip() for each in (answer if isinstance(answer, list) else [answer])]
        form.setlist("options", options)
        form.update(("right", str(n)) for n, option in enumerate(options) if option in right)
    elif answer is not None:
        form["kind"], form["answer"] = "number", shown(answer)
    return form


def read_question(form: Form) -> Outline:
    question = _prose(form, "title", "text")
    if form.get("kind") == "number":
        question |= values(form, "answer", *TOLERANCE_FIELDS)
    else:
        question |= _choice(form)
    return question | _prose(form, "solution")


def _choice(form: Form) -> Outline:
    options, ticked = [*map(prose, form.getlist("options"))], form.getlist("right")
    right = [option for number, option in enumerate(options) if str(number) in ticked]
    is_single = form.get("kind") != "several"
    if len(written := [*filter(None, options)]) < 2:
        raise Invalid("Write two options or more.", "options")
    if not all(right):
        raise Invalid("An empty option is ticked as right.", "options")
    if is_single and len(right) != 1:
        raise Invalid("Tick one option as right, or choose “Several may be right”.", "options")
    choice: Outline = {"options": written, "answer": right[0] if is_single else right}
    return choice if form.get("shuffle") else choice | {"shuffle": False}


def _marking(form: Form) -> Outline:
    tolerance = values(form, *TOLERANCE_FIELDS, prefix="tolerance.")
    return values(form, *_SWITCHES) | {"tolerance": tolerance}


def _texts(table: Outline, *names: str) -> list[tuple[str, str]]:
    return [(name, str(table.get(name, ""))) for name in names]


def _prose(form: Form, *names: str) -> Outline:
    return {name: text for name in names if (text := prose(form.get(name, "")))}


def _without_empties(table: Outline) -> Outline:
    return {name: value for name, value in table.items() if value not in ([], {})}
