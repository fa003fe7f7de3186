"""The bank editor: its settings, its pools and its fixed questions."""

from collections.abc import Callable

from flask import Response, request, url_for

from quizgen.banks.outline import Outline, has_comments, read_outline
from quizgen.course.access import Right
from quizgen.course.banking import bank_editing
from quizgen.course.banking.bank_editing import Overtaken
from quizgen.course.errors import Closed, Invalid, NotFound
from quizgen.errors import BadBank, QuizgenError
from quizgen.store import publications
from quizgen.store.staff import Staff

from ..context import current_site
from ..pages.visitor import done
from . import bank_forms
from .bank_fields import Form, blamed
from .desk import course_blueprint, staff_route, teach_page
from .pool_choices import PoolChoices

blueprint = course_blueprint("bank_editor")

_SHIFTS = {"up": -1, "down": 1, "remove": 0}
_POOL = "/banks/<bank_id>/pools/<pool>"


@staff_route(blueprint, "GET /banks/<bank_id>/settings", Right.RUN)
def settings(member: Staff, bank_id: str) -> Response:
    form = bank_forms.settings_form(_outline(member, bank_id))
    return editor_page("bank-settings.html", member, bank_id, form)


@staff_route(blueprint, "POST /banks/<bank_id>/settings", Right.RUN)
def save_settings(member: Staff, bank_id: str) -> Response:
    def change(outline: Outline) -> None:
        pools = outline["pool"]
        outline.clear()
        outline.update(bank_forms.read_settings(request.form), pool=pools)

    if error := _save(member, bank_id, change):
        return editor_page("bank-settings.html", member, bank_id, request.form, error)
    return done("Saved.", url_for("teach_banks.show", bank_id=bank_id))


@staff_route(blueprint, f"GET {_POOL}", Right.RUN)
def edit_pool(member: Staff, bank_id: str, pool: str) -> Response:
    old = _entry(_outline(member, bank_id)["pool"], pool)
    parameters = PoolChoices(bank_forms.pool_form(old, ())).parameter_names
    return _pool_page(member, bank_id, pool, bank_forms.pool_form(old, parameters))


@staff_route(blueprint, f"POST {_POOL}", Right.RUN)
def save_pool(member: Staff, bank_id: str, pool: str) -> Response:
    parameters, pools = PoolChoices(request.form).parameter_names, []

    def change(outline: Outline) -> None:
        old = _entry(outline["pool"], pool)
        _put(outline["pool"], pool, bank_forms.read_pool(request.form, old, parameters))
        pools.extend(outline["pool"])

    if error := _save(member, bank_id, change, is_new=pool == "new"):
        return _pool_page(member, bank_id, pool, request.form, error)
    number = len(pools) if pool == "new" else pool
    if "stay" in request.form:
        return done("Saved.", url_for(".edit_pool", bank_id=bank_id, pool=number))
    return done(f"Pool {number} is saved.", url_for("teach_banks.show", bank_id=bank_id))


@staff_route(blueprint, f"POST {_POOL}/arrange", Right.RUN)
def arrange(member: Staff, bank_id: str, pool: str) -> Response:
    shift, place = _SHIFTS.get(request.form["do"]), 0
    if shift is None:
        raise Invalid("A pool can go up or down, or be removed.")

    def change(outline: Outline) -> None:
        nonlocal place
        place = _place(outline["pool"], pool)
        taken = outline["pool"].pop(place)
        if shift:
            outline["pool"].insert(place := max(place + shift, 0), taken)

    bank_editing.edit(current_site(), member, bank_id, request.form["revision"], change)
    anchor = f"pool-{place + 1}" if shift else None
    notice = f"Pool {pool} is now pool {place + 1}." if shift else f"Pool {pool} is removed."
    return done(notice, url_for("teach_banks.show", bank_id=bank_id, _anchor=anchor))


@staff_route(blueprint, f"GET {_POOL}/questions/<question>", Right.RUN)
def edit_question(member: Staff, bank_id: str, pool: str, question: str) -> Response:
    questions = _entry(_outline(member, bank_id)["pool"], pool).get("question", [])
    form = bank_forms.question_form(_entry(questions, question))
    return editor_page("bank-question.html", member, bank_id, form, is_new=question == "new")


@staff_route(blueprint, f"POST {_POOL}/questions/<question>", Right.RUN)
def save_question(member: Staff, bank_id: str, pool: str, question: str) -> Response:
    is_removed = "remove" in request.form

    def change(outline: Outline) -> None:
        holder = _entry(outline["pool"], pool)
        questions = holder.setdefault("question", [])
        if is_removed:
            del questions[_place(questions, question)]
        else:
            _put(questions, question, bank_forms.read_question(request.form))
        if questions or any(holder.get(field) for field in bank_forms.CONTENTS):
            _put(outline["pool"], pool, holder)
        else:
            outline["pool"].remove(holder)

    if error := _save(member, bank_id, change, is_new=pool == "new"):
        is_new = question == "new"
        return editor_page(
            "bank-question.html", member, bank_id, request.form, error, is_new=is_new
        )
    notice = f"The question is {'removed' if is_removed else 'saved'}."
    return done(notice, url_for("teach_banks.show", bank_id=bank_id))


def editor_page(
    name: str,
    member: Staff,
    bank_id: str,
    form: Form,
    error: QuizgenError | None = None,
    **context: object,
) -> Response:
    entry = bank_editing.own(current_site(), member, bank_id)
    is_overtaken = isinstance(error, Overtaken)
    return teach_page(
        name,
        member,
        409 if is_overtaken else 422 if error else 200,
        entry=entry,
        bank_title=read_outline(entry.toml).get("title") or entry.id,
        has_comments=has_comments(entry.toml),
        is_published=entry.id
        in publications.names(current_site().database, member.course_id, "bank"),
        form=form,
        error=error,
        is_overtaken=is_overtaken,
        **context,
    )


def _save(
    member: Staff, bank_id: str, change: Callable[[Outline], None], is_new: bool = False
) -> QuizgenError | None:
    """Why it was refused, if it was. A new pool can overwrite nothing, so it needs no revision."""
    seen = None if is_new else request.form["revision"]
    try:
        bank_editing.edit(current_site(), member, bank_id, seen, change)
    except BadBank as error:
        return blamed(error, request.form)
    except (Invalid, Closed) as error:
        return error
    return None


def _pool_page(
    member: Staff, bank_id: str, pool: str, form: Form, error: QuizgenError | None = None
) -> Response:
    choices = PoolChoices(form)
    return editor_page("bank-pool.html", member, bank_id, form, error, pool=pool, choices=choices)


def _outline(member: Staff, bank_id: str) -> Outline:
    return read_outline(bank_editing.own(current_site(), member, bank_id).toml)


def _place(entries: list[Outline], number: str) -> int:
    if number not in map(str, range(1, len(entries) + 1)):
        raise NotFound("The bank has no such pool or question.")
    return int(number) - 1


def _entry(entries: list[Outline], number: str) -> Outline:
    return {} if number == "new" else entries[_place(entries, number)]


def _put(entries: list[Outline], number: str, entry: Outline) -> None:
    if number == "new":
        entries.append(entry)
    else:
        entries[_place(entries, number)] = entry
