"""From the first sign-in to the marks, in Chromium."""

import re
from pathlib import Path

from playwright.sync_api import expect

ROSTER = Path(__file__).parents[2] / "course" / "people" / "rosters" / "canvas.csv"
ZOE, JURGEN, JOSE = "Zoë Côté", "Jürgen Müller", "José María Núñez O'Brien"


def test_a_term(school):
    school.it_is("2020-12-01T09:00")
    instructor = school.instructor()
    zoe, jurgen, jose = enrol(instructor)
    make_a_bank(instructor)
    set_the_work(instructor)
    school.it_is("2020-12-03T20:00")
    do_the_homework(school, zoe, jurgen)
    school.it_is("2020-12-17T10:00")
    sit_the_exam(school, instructor, zoe, jurgen, jose)
    school.it_is("2020-12-19T09:00")
    release_the_marks(instructor, zoe, jurgen, jose)


def enrol(instructor):
    instructor.audits("Get your course ready")
    instructor.follows("Add your students", "Import a roster")
    instructor.page.get_by_label("A file").set_input_files(ROSTER)
    instructor.audits("Where to get one")
    instructor.presses("Preview")
    instructor.audits("New (3)")
    instructor.presses("Import")
    instructor.audits("3 active students")
    instructor.follows("Côté, Zoë")
    instructor.fills({"Per cent": "50"})
    instructor.presses("Set extra time")
    instructor.audits(f"{ZOE} has 50% extra time.")
    instructor.follows("Roster", "Personal links")
    instructor.audits("Download for a mail merge")
    return instructor.mails_links()


def make_a_bank(instructor):
    instructor.follows("Banks")
    instructor.fills({"Title of a new bank": "Networks"})
    instructor.audits("Built in")
    instructor.presses("New bank")
    for topic, template, points in [
        ("Convolutional", "Size and parameters of a convolutional layer", "4"),
        ("Recurrent", "One step of an LSTM cell", "6"),
    ]:
        instructor.follows("Add a pool")
        instructor.fills({"Points for each question": points})
        instructor.unfolds(topic)
        instructor.page.get_by_role("checkbox", name=template).check()
        if points == "4":
            instructor.audits("What it draws from")
        instructor.presses("Save")
    instructor.audits("Each paper has 2 questions, for 10 points.")


def set_the_work(instructor):
    instructor.follows("Set as homework")
    instructor.fills({"Title": "Week 1", "Opens": "2020-12-01T09:00", "Closes": "2020-12-04T17:00"})
    instructor.fills({"Late until": "2020-12-06T17:00", "Percentage earned": "50"})
    instructor.audits("Late credit")
    instructor.presses("Set it")
    instructor.sees("Fri 4 Dec 2020, 17:00 MST")

    instructor.follows("Assessments", "Set an exam", "Networks")
    instructor.fills({"Title": "Final", "Opens": "2020-12-17T09:00", "Closes": "2020-12-18T09:00"})
    instructor.fills({"Time limit, in minutes": "120"})
    instructor.page.get_by_label("Hold them until I release them").check()
    instructor.sees("compute its keys")
    instructor.presses("Set it")
    instructor.audits("They are held until an instructor releases them.")


def do_the_homework(school, zoe, jurgen):
    """Zoë earns 4 at her second attempt. Jürgen earns half of 6, being late. José forgets."""
    zoe.follows("My work", "Week 1")
    zoe.presses("Start the homework")
    zoe.audits("0 of 10 points so far")
    zoe.page.get_by_role("link", name="1. ").click()
    zoe.types(zoe.key | {"parameters": "1"})
    zoe.presses("Check")
    zoe.audits("Attempt 1 scored 50%")
    zoe.types(zoe.key)
    zoe.presses("Check")
    zoe.sees("You have 4 of 4 points")

    school.it_is("2020-12-05T12:00")
    jurgen.starts("Week 1", "homework")
    jurgen.sees("answers that you give now earn 50%")
    jurgen.page.get_by_role("link", name="2. ").click()
    jurgen.types(jurgen.key)
    jurgen.presses("Check")
    jurgen.sees("You have 3 of 6 points")


def sit_the_exam(school, instructor, zoe, jurgen, jose):
    zoe.follows("My work", "Final")
    zoe.audits("If you start now, you have 3 hours.")
    zoe.presses("Start the exam")
    zoe.saves(zoe.key)
    zoe.audits("Question 1 of 2")

    # Jürgen's connection drops, and what he types meanwhile is saved when it comes back.
    jurgen.starts("Final", "exam")
    jurgen.saves(jurgen.key | {"parameters": "1"})
    jurgen.turns_to(2)
    jurgen.page.context.set_offline(True)
    jurgen.types(jurgen.key)
    jurgen.sees("Not saved", within="#saving")
    jurgen.page.context.set_offline(False)
    jurgen.sees("Saved", within="#saving")
    jurgen.hands_in()
    jurgen.audits("Marks are shown when your instructor releases them.")

    # José is still on his first question when his two hours end.
    jose.starts("Final", "exam")
    jose.saves({"output_size": jose.key["output_size"]})
    school.it_is("2020-12-17T12:30")
    jose.looks_up()
    jose.sees("Time is up, and your exam is handed in")

    instructor.follows("Students")
    instructor.audits("Ran out of time")
    expect(instructor.page.locator("tbody .badge")).to_have_text(
        ["In progress", "Finished", "Ran out of time"]
    )

    # Zoë's extra hour is half gone.
    zoe.looks_up()
    zoe.sees(re.compile(r"^(30:00|29:\d\d) left"), within="#clock")
    zoe.turns_to(2)
    zoe.saves(zoe.key)
    zoe.hands_in()


def release_the_marks(instructor, zoe, jurgen, jose):
    jurgen.follows("My work")
    jurgen.audits("Results to come")
    instructor.follows("Assessments")
    instructor.audits("waiting for you to release them")
    instructor.follows("Final")
    instructor.presses("Release the results")
    instructor.follows("Gradebook")
    instructor.audits("3 students")
    instructor.sees_rows(
        f"{ZOE} 0012345 · LEC A1 70.0% 14 of 20 4 10",
        f"{JURGEN} 0098765 · LEC A1 55.0% 11 of 20 3 8",
        f"{JOSE} 1500321 · LEC A2 10.0% 2 of 20 Absent 2",
    )
    for student, points in [(zoe, 10), (jurgen, 8), (jose, 2)]:
        student.follows("My work")
        student.page.get_by_role("link", name="Results : Final").click()
        expect(student.page.locator(".paper-mark")).to_have_text(f"Your mark: {points} of 10")
    jose.audits("Solution")
