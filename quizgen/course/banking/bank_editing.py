"""Making, changing and deleting a course's own banks. Only one that can be read is stored."""

import re
from collections.abc import Callable
from itertools import count

from quizgen.banks import bank_ids, toml_text
from quizgen.banks.outline import Outline, read_outline
from quizgen.course.access import Actor, Right, require
from quizgen.course.banking import publishing
from quizgen.course.banking.library import BANK_ID, Entry
from quizgen.course.errors import Closed, Forbidden, Invalid
from quizgen.course.site import Site
from quizgen.errors import quoted
from quizgen.store import course_banks, publications

MOST_BANKS = 200


class Overtaken(Closed):
    def __init__(self) -> None:
        super().__init__(
            "This bank was changed, in another tab or by someone else, after you opened it. "
            "Your change was not saved."
        )


def create(site: Site, actor: Actor, toml: str, bank_id: str | None = None) -> Entry:
    """With no id, it gets one from its title."""
    require(actor, Right.RUN)
    if bank_id is not None and not BANK_ID.fullmatch(bank_id):
        raise Invalid("An id is up to 60 small letters, digits and hyphens, like midterm-2.", "id")
    title = site.library.read(Entry(bank_id or "bank", "course", toml)).title
    stem = "-".join(re.findall("[a-z0-9]+", title.lower()))[:50] or "bank"
    numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    database, on_disk = site.database, bank_ids(site.catalog)
    with database.transaction():
        if course_banks.lock_and_count(database, actor.course_id) >= MOST_BANKS:
            raise Closed(f"A course may have {MOST_BANKS} banks. Delete one first.")
        for id in [bank_id] if bank_id else numbered:
            if id not in on_disk and course_banks.add(database, actor.course_id, id, toml):
                # A file that has since gone may have been published under this id.
                publications.delete(database, actor.course_id, "bank", id)
                return Entry(id, "course", toml)
    raise Closed(f"There is already a bank {quoted(bank_id)}.")


def copy(site: Site, actor: Actor, bank_id: str) -> Entry:
    require(actor, Right.RUN)
    original = site.library.find(actor.course_id, bank_id)
    title, outline = site.library.read(original).title, read_outline(original.toml)
    outline.pop("title", None)
    return create(site, actor, toml_text.write({"title": f"{title} (copy)", **outline}))


def own(site: Site, actor: Actor, bank_id: str) -> Entry:
    """One that `actor` may change."""
    require(actor, Right.RUN)
    entry = site.library.find(actor.course_id, bank_id)
    if entry.origin != "course":
        raise Forbidden("This bank is a file on the server. Make a copy of it, and change that.")
    return entry


def replace(site: Site, actor: Actor, bank_id: str, toml: str, seen: str | None) -> Entry:
    """`seen` is the revision that the change was made to, if it matters."""
    old = own(site, actor, bank_id)
    new = old._replace(toml=toml)
    publishing.check_edit(site, actor.course_id, old, site.library.read(new))
    seen = old.revision if seen is None else seen
    if new != old and not course_banks.replace(site.database, actor.course_id, bank_id, toml, seen):
        raise Overtaken
    return new


def edit(
    site: Site, actor: Actor, bank_id: str, seen: str | None, change: Callable[[Outline], object]
) -> Entry:
    """`change` alters the outline in place. One that only adds needs no `seen`."""
    old = own(site, actor, bank_id)
    if seen not in (None, old.revision):
        raise Overtaken
    outline = read_outline(old.toml)
    change(outline)
    return replace(site, actor, bank_id, toml_text.write(outline), old.revision)


def delete(site: Site, actor: Actor, bank_id: str) -> Entry:
    """Homework and exams keep their own copies."""
    entry = own(site, actor, bank_id)
    with site.database.transaction():
        publications.delete(site.database, actor.course_id, "bank", bank_id)
        course_banks.delete(site.database, actor.course_id, bank_id)
    return entry
