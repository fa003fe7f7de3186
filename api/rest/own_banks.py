"""A course's own banks, and publishing banks for practice."""

from flask_smorest import Blueprint

from quizgen.course.banking import bank_editing, banks, publishing
from quizgen.course.banking.library import Entry

from .operation import Call, Reply, operation
from .refusals import INSTRUCTORS, NOT_AN_INSTRUCTOR
from .schemas.banks import BankChange, BankPublication, BankRequest, BankText, PublishQuery

blueprint = Blueprint("own_banks", __name__)

_REFUSALS = {**INSTRUCTORS, 404: "There is no such bank."}
_NOT_OWN = {
    **_REFUSALS,
    403: f"{NOT_AN_INSTRUCTOR} Or: The bank is not the course's own.",
}
_FAULTY = {422: "The bank is faulty. `detail` gives the line."}
_BUILT_IN = "The bank is built in, and so always published."


@operation(
    blueprint,
    "POST /banks",
    {
        201: ("The bank, unpublished.", BankText),
        **INSTRUCTORS,
        409: "The id is taken, or the course has too many banks.",
        **_FAULTY,
    },
    body=BankRequest,
)
def make_bank(call: Call) -> Reply:
    """Make a bank

    It belongs to the key's course. Until it is published, only instructors can use it.
    """
    asked = call.arguments
    return 201, _text(bank_editing.create(call.site, call.caller, asked["toml"], asked.get("id")))


@operation(blueprint, "GET /banks/<bank_id>/toml", {200: ("Its text.", BankText), **_REFUSALS})
def get_bank_toml(call: Call, bank_id: str) -> Reply:
    """Read a bank's TOML"""
    return 200, _text(banks.text(call.site, call.caller, bank_id))


@operation(
    blueprint,
    "PUT /banks/<bank_id>",
    {
        200: ("The bank.", BankText),
        409: "It has changed since `revision`, or is published and would give an exam away.",
        **_NOT_OWN,
        **_FAULTY,
    },
    body=BankChange,
)
def replace_bank(call: Call, bank_id: str) -> Reply:
    """Replace a bank

    Homework and exams keep the copy that they were set with. If the bank is published, students
    see the change at once.
    """
    toml, seen = call.arguments["toml"], call.arguments.get("revision")
    return 200, _text(bank_editing.replace(call.site, call.caller, bank_id, toml, seen))


@operation(blueprint, "DELETE /banks/<bank_id>", {200: ("What it held.", BankText), **_NOT_OWN})
def delete_bank(call: Call, bank_id: str) -> Reply:
    """Delete a bank"""
    return 200, _text(bank_editing.delete(call.site, call.caller, bank_id))


@operation(
    blueprint,
    "PUT /banks/<bank_id>/publication",
    {
        200: ("It is published.", BankPublication),
        409: f"An unreleased exam has its questions. Or: {_BUILT_IN}",
        **_REFUSALS,
        **_FAULTY,
    },
    query=PublishQuery,
)
def publish_bank(call: Call, bank_id: str) -> Reply:
    """Publish a bank for practice

    The course's students can then practise its templates and fixed questions, and see their
    solutions.
    """
    publishing.publish(call.site, call.caller, "bank", bank_id, **call.arguments)
    return 200, {"id": bank_id, "published": True}


@operation(
    blueprint,
    "DELETE /banks/<bank_id>/publication",
    {200: ("It is not published.", BankPublication), 409: _BUILT_IN, **_REFUSALS},
)
def unpublish_bank(call: Call, bank_id: str) -> Reply:
    """Take a bank out of practice"""
    publishing.withdraw(call.site, call.caller, "bank", bank_id)
    return 200, {"id": bank_id, "published": False}


def _text(entry: Entry) -> dict[str, str]:
    return {"id": entry.id, "toml": entry.toml, "revision": entry.revision}
