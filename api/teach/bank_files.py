"""A bank as files: its TOML to edit, upload or download, and its exports."""

from io import BytesIO

from flask import Response, request, send_file, url_for

from quizgen.course.access import Right
from quizgen.course.banking import bank_editing, banks
from quizgen.course.errors import Closed, Invalid
from quizgen.errors import BadBank, BadSeed, QuizgenError
from quizgen.export import FORMATS
from quizgen.export.job import PAPER_SIZES
from quizgen.store.staff import Staff
from quizgen.variant import Attachment

from ..context import current_site
from ..downloads import send
from ..pages.visitor import done
from .bank_editor import editor_page
from .bank_fields import Form
from .desk import course_blueprint, staff_route, teach_page

blueprint = course_blueprint("bank_files")

# Well over a bank's own limit, so that one which is a little too long comes back to be cut.
MOST_SENT = 1_000_000


@staff_route(blueprint, "GET /import-bank", Right.RUN)
def start_import(member: Staff) -> Response:
    return teach_page("bank-toml.html", member, form=Form())


@staff_route(blueprint, "POST /import-bank", Right.RUN, MOST_SENT)
def import_bank(member: Staff) -> Response:
    form = Form(request.form)
    try:
        entry = bank_editing.create(current_site(), member, _take_toml(form))
    except (BadBank, Closed) as error:
        refusal = Invalid(str(error), "toml")
        return teach_page("bank-toml.html", member, 422, form=form, error=refusal)
    return done("The bank is imported.", url_for("teach_banks.show", bank_id=entry.id))


@staff_route(blueprint, "GET /banks/<bank_id>/toml", Right.RUN)
def edit_toml(member: Staff, bank_id: str) -> Response:
    toml = bank_editing.own(current_site(), member, bank_id).toml
    return editor_page("bank-toml.html", member, bank_id, Form({"toml": toml}))


@staff_route(blueprint, "POST /banks/<bank_id>/toml", Right.RUN, MOST_SENT)
def save_toml(member: Staff, bank_id: str) -> Response:
    form = Form(request.form)
    try:
        seen = form.get("overwrite") or form["revision"]
        bank_editing.replace(current_site(), member, bank_id, _take_toml(form), seen)
    except BadBank as error:
        return editor_page("bank-toml.html", member, bank_id, form, Invalid(str(error), "toml"))
    except Closed as error:
        return editor_page("bank-toml.html", member, bank_id, form, error)
    return done("Saved.", url_for("teach_banks.show", bank_id=bank_id))


@staff_route(blueprint, "GET /banks/<bank_id>/download", Right.RUN)
def download(member: Staff, bank_id: str) -> Response:
    entry = banks.text(current_site(), member, bank_id)
    return _private(send(Attachment(f"{entry.id}.toml", entry.toml, "application/toml")))


@staff_route(blueprint, "GET /banks/<bank_id>/export", Right.RUN)
def choose_export(member: Staff, bank_id: str) -> Response:
    bank = banks.find(current_site(), member, bank_id).usable()
    return teach_page("bank-export.html", member, bank=bank, form=Form())


@staff_route(blueprint, "POST /banks/<bank_id>/export", Right.RUN)
def export(member: Staff, bank_id: str) -> Response:
    site, form = current_site(), request.form
    bank, format, paper = banks.find(site, member, bank_id).usable(), form["format"], form["paper"]
    try:
        if format not in FORMATS or paper not in PAPER_SIZES:
            raise Invalid("Choose a format and a paper size from the lists.")
        variants, seed = form.get("variants", 0, type=int), form.get("seed", "").strip() or None
        if not 1 <= variants <= banks.MAX_EXPORTED:
            raise Invalid(f"Give a whole number from 1 to {banks.MAX_EXPORTED:,}.", "variants")
        packed, notes = banks.export(site, member, bank, format, variants, seed, paper)
    except QuizgenError as error:
        refusal = Invalid(str(error), "seed") if isinstance(error, BadSeed) else error
        return teach_page("bank-export.html", member, 422, bank=bank, form=form, error=refusal)
    if "report" in form:
        return teach_page("bank-export.html", member, bank=bank, form=form, notes=notes)
    name = f"{bank.id}-{format}-export.zip"
    return _private(send_file(BytesIO(packed), "application/zip", True, name))


def _take_toml(form: Form) -> str:
    """A chosen file takes the place of what was typed, so a refused one comes back to be mended."""
    if upload := request.files.get("file"):
        try:
            form["toml"] = upload.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise BadBank("The file is not in UTF-8, as TOML must be. Save it as UTF-8.") from None
    if not (toml := form.get("toml", "").replace("\r\n", "\n")).strip():
        raise BadBank("Paste a bank, or choose its file.")
    return toml


def _private(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response
