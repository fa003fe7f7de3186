import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizgen.course.errors import Invalid, NotFound
from quizgen.course.people import enrolling, naming
from quizgen.course.people.entries import Entry
from quizgen.store import courses, open_database, people


def entry(name="", section="", **identifiers):
    return Entry(identifiers, name, section)


ADA = entry("Lovelace, Ada", "A1", student_id="0017", email="Ada@example.edu")
BOB = entry("Bob Khan", "A2", student_id="0018", email="bob@example.edu")


class Course:
    def __init__(self):
        self.database = open_database(os.environ["QUIZGEN_DB"])
        self.at = self.database, courses.add(self.database, "Course")

    def bring_in(self, *entries, **options):
        self.result = enrolling.bring_in(*self.at, entries, **options)
        return [(change.kind, change.after.name) for change in self.result.changes]

    def everyone(self):
        return sorted(people.of_course(*self.at).values(), key=lambda each: each.sort_key)


@pytest.fixture
def course():
    return Course()


def test_importing_again_updates_and_never_duplicates(course):
    assert len(enrolling.preview(*course.at, [ADA, BOB]).of_kind("new")) == 2
    assert course.everyone() == []
    course.bring_in(ADA, BOB)
    bob, ada = course.everyone()
    assert (ada.name, ada.sortable_name) == ("Ada Lovelace", "Lovelace, Ada")
    assert {kind for kind, _ in course.bring_in(BOB, ADA)} == {"unchanged"}
    married = entry("King, Ada", student_id="0017", email="king@example.edu")
    assert course.bring_in(married) == [("changed", "Ada King"), ("leaving", "Bob Khan")]
    assert [p.standing for p in course.everyone()] == ["inactive", "active"]
    assert course.bring_in(BOB, only_add=True) == [("returning", "Bob Khan")]
    assert [(p.id, p.standing, p.section, p.identifier("email")) for p in course.everyone()] == [
        (bob.id, "active", "A2", "bob@example.edu"),
        (ada.id, "active", "A1", "king@example.edu"),
    ]


@pytest.mark.parametrize(
    "again", [entry(email="ADA@example.EDU"), entry("Ada Lovelace", student_id="17")]
)
def test_case_and_lost_zeros_make_no_new_student(course, again):
    course.bring_in(ADA)
    course.bring_in(again)
    assert [(p.standing, p.identifier("student_id")) for p in course.everyone()] == [
        ("active", "0017")
    ]


@pytest.mark.parametrize(
    "other",
    [
        entry("Cy Ng", canvas_id="0017"),
        entry("Cy Ng", username="0017"),
        entry("Cy Ng", student_id="17"),
    ],
)
def test_a_like_identifier_of_another_student_is_not_a_match(course, other):
    course.bring_in(ADA)
    assert course.bring_in(other, only_add=True) == [("new", "Cy Ng")]


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([entry("Ada Lovelace", student_id="0017", email="bob@example.edu")], "merge them"),
        ([entry("Byron Lovelace", student_id="9", email="ada@example.edu")], "student ID “0017”"),
        ([entry("Cy Ng", student_id="0017", email="cy@example.edu")], "Ada Lovelace has"),
        ([ADA, entry("Cy Ng", student_id="0017")], "also has student ID"),
    ],
)
def test_a_conflict_changes_nobody(course, entries, cause):
    course.bring_in(ADA, BOB)
    ada = course.everyone()[1]
    course.bring_in(*entries)
    assert [cause in each.reason for each in course.result.conflicts] == [True] * len(entries)
    assert course.everyone()[1:] == [ada]


def test_repeats_shared_addresses_and_rows_without_an_identifier(course):
    twin = entry("Ben Khan", student_id="0019", email="bob@example.edu")
    course.bring_in(ADA, ADA._replace(section="Lab 2"), BOB, twin, entry("Cy Ng"))
    assert [each.row for each in course.result.skipped] == [2, 5]
    assert [(p.section, p.identifier("email")) for p in course.everyone()] == [
        ("", ""),
        ("A2", ""),
        ("A1, Lab 2", "Ada@example.edu"),
    ]


def test_a_client_names_a_roster_student_by_any_identifier(course):
    course.bring_in(ADA, entry("Cy Ng", canvas_id="0017", username="cng"))
    ada, cy = course.everyone()
    assert naming.known(*course.at, ada.id) == ada.id
    assert naming.named(*course.at, "Ada@example.edu") == ada.id
    assert naming.named(*course.at, "cng") == cy.id
    with pytest.raises(Invalid, match="another's"):
        naming.named(*course.at, "0017")
    with pytest.raises(NotFound):
        naming.known(*course.at, "nobody")
    assert [p.label for p in course.everyone()] == ["Ada@example.edu", "cng"]


def test_a_known_learner_costs_one_query(course, monkeypatch):
    course.bring_in(ADA)
    names = ("0017", "Ada@example.edu", "stranger")
    before, run, statements = [naming.named(*course.at, n) for n in names], course.database._run, []
    monkeypatch.setattr(
        course.database, "_run", lambda *a, **k: statements.append(a) or run(*a, **k)
    )
    assert [naming.named(*course.at, name) for name in names] == before
    assert len(statements) == len(names)


def test_a_roster_adopts_those_whom_a_client_named_unless_that_is_ambiguous(course):
    ada, unclear = naming.named(*course.at, "0017"), naming.named(*course.at, "0018")
    course.bring_in(ADA, BOB, entry("Cy Ng", canvas_id="0018"))
    names = {p.id: p.name for p in course.everyone()}
    assert (names[ada], names[unclear], len(names)) == ("Ada Lovelace", "", 4)


def test_a_launch_finds_the_roster_row_and_leaves_its_details(course):
    course.bring_in(ADA)
    course.bring_in(BOB)
    launch = entry("ada", lti="s1", email="ada@example.edu", username="al")
    found = enrolling.find_or_make(*course.at, launch)
    ada = course.everyone()[1]
    assert (ada.id, ada.name, ada.standing) == (found, "Ada Lovelace", "active")
    assert ada.identifiers.keys() == {"student_id", "email", "lti", "username"}
    assert (
        enrolling.find_or_make(*course.at, entry("Z", lti="s1", email="bob@example.edu")) == found
    )
    impostor = entry("Ada Lovelace", lti="s2", email="ada@example.edu")
    assert enrolling.find_or_make(*course.at, impostor) != found


def test_racing_imports_and_launches_make_each_student_once(course):
    launch = entry("Cy Ng", lti="s3", email="cy@example.edu")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: course.bring_in(ADA, BOB), range(4)))
        assert len({*pool.map(lambda _: enrolling.find_or_make(*course.at, launch), range(4))}) == 1
    assert len(course.everyone()) == 3
