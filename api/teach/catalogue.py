"""The instructor's catalogue, and previews with their keys: of one template, or of a paper."""

from flask import Response, request, url_for

from quizgen.authoring.drawing import choose_seed
from quizgen.banks import toml_text
from quizgen.banks.outline import Outline
from quizgen.course.access import Right
from quizgen.course.banking import bank_editing, banks
from quizgen.course.banking.publishing import WouldExpose
from quizgen.course.errors import Invalid
from quizgen.errors import BadBank, BadPin, BadSeed, TemplateError, quoted
from quizgen.grading import grade
from quizgen.render.standalone import data_url
from quizgen.store.staff import Staff
from quizgen.variant import Attachment, Part, Variant

from ..context import current_site
from ..pages.catalog import MAX_QUERY_LENGTH, sections
from ..pages.inputs import Input
from ..pages.rows import Row, preview_reply, readable_answers, right_answer
from ..pages.visitor import done
from .bank_fields import filled, shown, typed
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("catalogue")
blueprint.add_app_template_filter(right_answer, "key_shown")
blueprint.add_app_template_filter(shown, "as_typed")

VIEWS = {"topic": "Topics", "outcome": "Outcomes"}


@blueprint.app_template_filter()
def options_in(answer: str, part: Part) -> list[str]:
    """The Markdown of those that `answer` chooses, if the part is a menu."""
    chosen = Input.from_answer(part, answer) if Input(part).widget in ("radios", "ticks") else None
    return [each.text for each in part.options if chosen and each.label in chosen.values]


@blueprint.app_template_filter()
def as_data_url(file: Attachment) -> str:
    return data_url("application/octet-stream", file.text.encode())


@staff_route(blueprint, "GET /catalogue", Right.RUN)
def browse(member: Staff) -> Response:
    site = current_site()
    site.catalog.refresh()
    catalogue = banks.catalogue(site)
    by = request.args["by"] if request.args.get("by") in VIEWS else "topic"
    query = request.args.get("q", "")[:MAX_QUERY_LENGTH].strip()
    found = catalogue.search(query)
    matching = (section.only(found) for section in sections(catalogue, by))
    return teach_page(
        "catalogue.html",
        member,
        views=VIEWS,
        by=by,
        query=query,
        total=len(catalogue.templates),
        count=len(found),
        sections=[section for section in matching if section.lists],
        problems=[*map(site.library.without_paths, site.catalog.problems())],
    )


@staff_route(blueprint, "GET /catalogue/<template_id>", Right.RUN)
def preview(member: Staff, template_id: str) -> Response:
    current_site().catalog.refresh()
    return _preview_page(member, template_id)


@staff_route(blueprint, "POST /catalogue/<template_id>", Right.RUN)
def try_answers(member: Staff, template_id: str) -> Response:
    """Nothing is stored."""
    return _preview_page(member, template_id)


@staff_route(blueprint, "POST /catalogue/<template_id>/reading", Right.RUN)
def reading(member: Staff, template_id: str) -> Response:
    return preview_reply(_draw(template_id))


@staff_route(blueprint, "POST /catalogue/<template_id>/add", Right.RUN)
def add(member: Staff, template_id: str) -> Response:
    site, bank_id = current_site(), request.form["bank"]
    pool: Outline = {"templates": [template_id]}
    if "with_pins" in request.form and (pins := _pins()):
        pool["pins"] = pins
    try:
        if bank_id:
            bank_editing.edit(site, member, bank_id, None, lambda bank: bank["pool"].append(pool))
        else:
            toml = toml_text.write({"title": "New bank", "pool": [pool]})
            bank_id = bank_editing.create(site, member, toml).id
    except (BadBank, WouldExpose) as error:
        return _preview_page(member, template_id, Invalid(f"It was not added. {error}"))
    title = banks.load(site, member.course_id, bank_id).title
    back = {**_carried(), "bank": bank_id}
    return done(
        f"Added to {quoted(title, 80)}, as a new pool.", _address(".preview", template_id, back)
    )


@staff_route(blueprint, "GET /banks/<bank_id>/paper", Right.RUN)
def paper(member: Staff, bank_id: str) -> Response:
    site, seed = current_site(), choose_seed(request.args.get("seed") or None)
    bank = banks.find(site, member, bank_id).usable()
    try:
        items = banks.draw_paper(site, bank, seed).items
    except TemplateError as error:
        return teach_page("bank-paper.html", member, 422, bank=bank, error=error)
    return teach_page("bank-paper.html", member, bank=bank, items=items)


def _preview_page(member: Staff, template_id: str, error: Invalid | None = None) -> Response:
    site, variant, rows, result = current_site(), None, [], None
    try:
        with site.library.hiding_paths():
            template = site.catalog.get(template_id)
    except TemplateError as fault:
        raise Invalid(str(fault)) from fault
    try:
        variant = _draw(template_id)
        inputs = [Input.from_form(part, request.form) for part in variant.parts]
        rows = [Row(each) for each in inputs]
        if "check" in request.form:
            result = grade(variant, readable_answers(inputs))
            verdicts = result.to_dict()["parts"]
            rows = [Row(each, verdicts[each.part.name]) for each in inputs]
    except (BadPin, BadSeed, TemplateError, Invalid) as refusal:
        error = Invalid(str(refusal))
    carried = _carried() | ({"seed": str(variant.seed)} if variant else {})
    return teach_page(
        "template.html",
        member,
        422 if error else 200,
        template=template,
        variant=variant,
        rows=rows,
        result=result,
        error=error,
        is_pinned=bool(_pins()),
        address=lambda endpoint, **changes: _address(endpoint, template_id, carried | changes),
        own_banks=[each for each in banks.listing(site, member) if each.entry.origin == "course"],
    )


def _draw(template_id: str) -> Variant:
    site = current_site()
    with site.library.hiding_paths():
        return site.catalog.get(template_id).draw(request.args.get("seed") or None, _pins())


def _pins() -> Outline:
    return {name: typed(text) for name, text in filled(request.args, "pins.").items()}


def _carried() -> Outline:
    """What the address says of the variant, and of the bank that is being filled."""
    pins = {f"pins.{name}": text for name, text in filled(request.args, "pins.").items()}
    return {"seed": request.args.get("seed"), "bank": request.args.get("bank"), **pins}


def _address(endpoint: str, template_id: str, query: Outline) -> str:
    return url_for(endpoint, template_id=template_id, **query)
