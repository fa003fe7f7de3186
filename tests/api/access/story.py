"""What happens in the term. It gives each $name of routes.txt its value, and keeps each @moment."""

from quizgen.banks import toml_text
from quizgen.course import attempts
from quizgen.course.assessing import announcing, setting, sitting
from quizgen.course.banking import bank_editing, banks, publishing
from quizgen.course.experimenting import lesson_exercises, notebooks
from quizgen.course.lti import entering, items, linking, picking, signing
from quizgen.course.people import links, personal_links, roster, staff, students, team
from quizgen.course.people.entries import from_fields
from quizgen.course.practising import practice
from quizgen.course.practising.syllabus import Recalled
from quizgen.course.review import queue, regrading
from quizgen.course.review.remedies import Remedy
from quizgen.store.lti import contexts, members, platforms, tickets
from tests.api.access.routes import GROUPS, Line
from tests.api.pages.people import student_of
from tests.api.pages.pupils import issued, patiently
from tests.classroom import Browser

# Whatever a user can write is this: a spreadsheet's formula, HTML and Jinja.
TEXT = '=1" onq="\' onq=\'"></script><q-z>Z{{7*191}}Z&'
# Where Markdown is read, its own ways of making markup too.
PROSE = f"{TEXT}\n\n[a](javascript:q) ![b](http://q.invalid) <javascript:q> $\\text{{<q-z>}}$"
LMS = "http://localhost:9"


def bank(title):
    fixed = {"title": TEXT, "text": PROSE, "options": [TEXT, "No"], "answer": TEXT}
    pools = [
        {"title": TEXT, "templates": ["cnn.conv-layer"]},
        {"templates": ["own.drop"]},
        {"title": TEXT, "question": [fixed | {"text": f"{PROSE} {title}?", "solution": PROSE}]},
    ]
    return toml_text.write({"title": TEXT, "instructions": PROSE, "pool": pools})


def tell(term):
    term.names |= {"text": TEXT, "teach": term.ours.root, "toml": bank("New"), "lms": LMS}
    term.names["roster"] = 'Name,Student ID\n"{}",0042\n'.format(TEXT.replace('"', '""'))
    for step in (_people, _banks, _lms, _practice, _assessments, _review, _lesson, _exam):
        step(term)


def _people(term):
    ours, theirs, database = term.ours, term.theirs, term.database
    boss = ours.instructor
    for member in (boss, ours.assistant):
        team.rename_self(database, member, TEXT)
    for name in ("ada", "bob"):
        term.names[name] = ours.enrol(name)
        details = {"name": f"{TEXT} {name}", "section": TEXT, "student_id": f"00{name}"}
        details["username"] = TEXT if name == "bob" else "ada"
        roster.write(database, boss, from_fields(details), term.names[name])
        term.browsers[name] = ours.student_browser(term.names[name])
    term.browsers["their student"] = theirs.student_browser(theirs.enrol("cy"))
    course_link = _token(links.create_as(database, boss, TEXT))
    guest, passes = students.admit(term.site, students.join(term.site, (), course_link))
    term.browsers["guest"] = Browser(term.app, passes)
    entry, _ = entering.mint(term.site, ours.lms, "http://localhost", "ada", None, 5, None)
    term.names |= {
        "assistant": ours.assistant.id,
        "key": ours.lms.id,
        "link": links.follow(database, course_link).id,
        "course_link": course_link,
        "personal_link": _token(personal_links.for_one(database, boss, term.names["ada"])),
        "private_link": students.new_private_link(term.site, guest),
        "entry_link": _token(entry),
        "sign_in_link": _token(staff.new_link(database, "link", [boss])),
        "other_sign_in_link": staff.new_link(database, "link", [theirs.instructor]),
        "invitation": _token(staff.new_link(database, "invitation", [ours.assistant])),
        "my_course": ours.name,
    }
    term.own_names = {role: {} for role in term.browsers}
    term.own_names["their instructor's key"] = {"my_course": theirs.name}


def _banks(term):
    site, boss = term.site, term.ours.instructor
    for id in ("shared", "secret"):
        term.names["revision"] = bank_editing.create(site, boss, bank(id), id).revision
    shared, secret = (banks.load(site, boss.course_id, id) for id in ("shared", "secret"))
    term.names["fixed"] = Recalled(shared.pools[2].sources[0]).id
    term.names["secret_fixed"] = secret.pools[2].sources[0].id
    publishing.publish(site, boss, "bank", "shared")
    publishing.publish(site, boss, "lesson", "descent")


def _lms(term):
    """It offers no services, so nothing ever calls it."""
    site, database = term.site, term.database
    platforms.add(database, platforms.Platform("p", TEXT, LMS, "c", *[LMS] * 4, (LMS,), ("1",)))
    contexts.add(database, context := contexts.Context("c", term.ours.id, "p", "2", TEXT))
    members.save(database, context, members.Member("3", "teacher", term.ours.assistant.id))
    asked = picking.Request(context, "1", LMS, True, True, {})
    tickets.put(database, "choice", "t", asked, picking.LASTS)
    item = items.signed(site, items.Item("assessment", term.ours.id, "deleted"))
    link = linking.note(site, context, "1", TEXT, item, "")
    term.names |= {"context": context.id, "ticket": "t", "lms_link": link.id}
    signing.public_keys(database)
    term.keep("empty")


def _practice(term):
    site = term.site
    for role in GROUPS["any learner"]:
        drill = practice.deal(site, _student(term, role), "cnn.conv-layer")
        _own(term, role, "question", drill.issued.id)
    drill = practice.deal(site, ada := _student(term, "ada"), "own.drop")
    practice.answer(site, ada, drill, {"height": "-7"})
    variant = site.catalog.get("cnn.conv-layer").draw(1)
    over_rest = attempts.issue(term.database, term.ours.lms, "ada", variant)
    term.names |= {"drill": drill.issued.id, "issued": over_rest.id}


def _assessments(term):
    ours, database = term.ours, term.database
    written = {"bank": "secret", "title": TEXT, "instructions": PROSE}
    homework = ours.set("homework", variants=2, **written)
    past = ours.set(**written)
    term.exam = ours.set(room_code=TEXT, release="manual", **written)
    for name, each in {"homework": homework, "past": past, "exam": term.exam}.items():
        term.names[name] = each.id
        term.names[f"{name}_news"] = announcing.announce(database, ours.instructor, each, TEXT).id
    for role in GROUPS["our students"]:
        sat, paper = _sit(term, role, "homework", homework)
        ours.answer(homework, sat, paper[0], {"output_size": "-7"})
        sat, paper = _sit(term, role, "past", past)
        ours.answer(past, sat, paper[0], {"output_size": "-7", "parameters": TEXT})
        ours.answer(past, sat, paper[2])
        sitting.finish(database, sat)
    setting.release(database, ours.instructor, past, is_out=True)


def _review(term):
    site, names, boss = term.site, term.names, term.ours.instructor
    about = (site, term.ours.lms, names["past_sitting"], names["past_variant"])
    queue.close(term.database, boss, queue.ask(*about, "output_size", TEXT).id, TEXT)
    names["query"] = queue.ask(*about, "parameters", TEXT).id

    def preview(template):
        asked = (site, boss, setting.find(term.database, boss, names["past"]))
        asked += (Remedy("void", template),)
        return asked, regrading.preview(*asked).fingerprint

    asked, fingerprint = preview("own.drop")
    names["regrade"] = regrading.apply(*asked, regrading.Decision(TEXT, fingerprint)).id
    _, names["fingerprint"] = preview("cnn.conv-layer")
    term.keep("usual")


def _lesson(term):
    def do(role, action, **form):
        line = Line((), "POST", f"/lessons/descent/{action}")
        assert patiently(lambda: term.send(role, line, form)).status_code == 303

    def book(role):
        return notebooks.notebook(term.site, _student(term, role), "descent")

    pupils = GROUPS["our learners"]
    for role in pupils:
        do(role, "predict", choice="settles")
        do(role, "run?rate=1.1")
        do(role, "run?rate=0.1")
        patiently(lambda r=role: term.send(r, Line((), "GET", "/lessons/descent/run?rate=1.1")))
    (worked,) = lesson_exercises.exercises(book("ada")).values()
    term.names["lesson_question"] = worked.issued.id
    term.names["lesson_part"] = worked.issued.variant.parts[0].name
    term.keep("watched")
    for action, moment in (("compare", "compared"), ("gate", "gate")):
        for role in pupils:
            do(role, action)
        term.keep(moment)
    for role in pupils:
        for place, variant in enumerate(issued(book(role)), 1):
            do(role, f"gate/1-{place}", choice=variant["key"])
        do(role, "run?gate-variant=1-1")
        do(role, "takeaway", takeaway=TEXT)
    term.keep("passed")


def _exam(term):
    sittings = [_sit(term, role, "exam", term.exam)[0] for role in GROUPS["our students"]]
    term.keep("exam")
    for sat in sittings:
        sitting.finish(term.database, sat)
    term.keep("finished")


def _sit(term, role, name, assessment):
    sat = term.ours.start(assessment, term.names[role])
    paper = term.ours.paper(sat)
    _own(term, role, f"{name}_sitting", sat.id)
    for kind, each in zip(("variant", "file", "fixed"), paper, strict=True):
        _own(term, role, f"{name}_{kind}", each.id)
    return sat, paper


def _own(term, role, name, value):
    """Those who have none of their own try Ada's."""
    term.own_names[role][f"my_{name}"] = value
    if role == "ada":
        term.names |= {name: value, f"my_{name}": value}


def _student(term, role):
    return student_of(term.site, term.browsers[role].cookie)


def _token(link):
    return link.partition("key=")[2]
