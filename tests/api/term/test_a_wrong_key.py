"""From a wrong key, by a query and a regrade, to a grade file, in Chromium."""

import csv
import re

from playwright.sync_api import expect

from tests.course.review.cases import RIGHT_KEY, TEMPLATE, WRONG_KEY

ROSTER = "Name,Student ID\nAda Byron,001\nBen Okri,002\nCai Zhou,003"
BANK = 'title = "Shapes"\n[[pool]]\ntemplates = ["shapes.area"]\npoints = 4'


def test_a_wrong_key(school, tmp_path):
    template = tmp_path / "templates" / "area.py"
    template.parent.mkdir()
    template.write_text(TEMPLATE.replace("KEY", WRONG_KEY))
    school.it_is("2020-12-17T10:00")
    instructor = school.instructor()
    ada, ben, cai = set_the_exam(instructor)

    # The key forgets to halve. Ada is right, Ben forgets too, and Cai is right as far as he gets.
    sit(ada, area=3, twice=6)
    sit(ben, area=6, twice=12)
    sit(cai, area=3)
    school.it_is("2020-12-19T09:00")
    query(ada, 0, "Is it not half of that?")
    ada.audits("Waiting for a reply")
    query(cai, 1, "I meant to double it.")
    template.write_text(TEMPLATE.replace("KEY", RIGHT_KEY))
    regrade(instructor)
    reply(instructor)

    ada.follows("My work")
    ada.sees("Query answered")
    ada.page.get_by_role("link", name="Results").click()
    ada.sees("Your query about question 1 has a reply.")
    ada.audits("Changed from 2 to 4.")
    ada.sees("The key forgot to halve.", within=".exchange")
    cai.page.reload()
    cai.sees("Sorry, but a blank earns nothing.", within=".exchange")
    expect(ada.page.locator(".paper-mark")).to_have_text("Your mark: 4 of 4")
    assert grade_file(instructor) == {"001": "4.00", "002": "4.00", "003": "2.00"}


def set_the_exam(instructor):
    instructor.follows("Roster", "Import a roster")
    instructor.fills({"Or paste cells from a spreadsheet": ROSTER})
    instructor.presses("Preview", "Import")
    instructor.follows("Banks", "Import TOML")
    instructor.fills({"The bank": BANK})
    instructor.presses("Import")
    instructor.follows("Set as exam")
    instructor.fills({"Opens": "2020-12-17T09:00", "Closes": "2020-12-18T09:00"})
    instructor.presses("Set it")
    instructor.follows("Roster", "Personal links")
    return instructor.mails_links()


def sit(student, **multiples):
    """Each answer is a multiple of the base that the student is shown."""
    student.starts("Shapes", "exam")
    base = int(re.search(r"base (\d+)", student.page.inner_text(".question"))[1])
    student.saves({part: str(base * times) for part, times in multiples.items()})
    student.hands_in()


def query(student, part, text):
    student.looks_up()
    student.follows("See results and solutions")
    student.sees("Not right")
    student.page.get_by_text("Query this part").nth(part).click()
    student.page.get_by_role("textbox", name="What do you think").fill(text)
    student.presses("Send to the staff")


def regrade(instructor):
    instructor.follows("Assessments")
    instructor.sees("Queue 2", within="nav.sections")
    instructor.follows("The queue")
    instructor.audits("Is it not half of that?")
    instructor.follows("Ada Byron")
    instructor.audits("Override the mark")
    instructor.follows("Shapes", "Regrades")
    instructor.audits("Was a question wrong?")
    instructor.presses("Choose a remedy")
    instructor.unfolds("Recompute its keys")
    instructor.audits("First correct the template")
    instructor.presses("Preview")
    instructor.audits("Preview: nothing has changed yet")
    expect(instructor.page.locator("tbody tr")).to_contain_text(
        ["Ben Okri 4 2 −2", "Ada Byron 2 4 +2", "Cai Zhou 0 2 +2"], use_inner_text=True
    )
    instructor.fills({"Reason": "The key forgot to halve."})
    instructor.presses("Apply")
    instructor.sees("Marks raised: 2. Lowered: 0.")
    instructor.follows("“A triangle”: keys recomputed")
    instructor.audits("Spared a fall to 2")


def reply(instructor):
    """The regrade has answered Ada's query, by putting her part right. Cai's is left."""
    instructor.follows("Cai Zhou", "All their work")
    instructor.sees("Shapes 2 of 4 Finished")
    instructor.page.get_by_role("link", name="Paper").click()
    instructor.follows("Reply")
    instructor.fills({"Reply": "Sorry, but a blank earns nothing."})
    instructor.presses("Reply and close")
    instructor.sees("Nothing is waiting.")


def grade_file(instructor):
    instructor.follows("Gradebook", "Grade file")
    instructor.audits("What absence becomes")
    instructor.presses("Check the file")
    instructor.audits("Nobody left out.")
    rows = csv.DictReader(instructor.downloads("link", "Download"))
    return {row["SIS User ID"]: row["Shapes"] for row in rows if row["SIS User ID"]}
