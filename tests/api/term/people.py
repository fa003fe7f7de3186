"""An instructor and students, each in a browser of their own, who use only what pages offer."""

import csv
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from axe_playwright_python.sync_playwright import Axe
from click.testing import CliRunner
from playwright.sync_api import expect

from quizgen.cli import login
from quizgen.store import variants

ZONE = "America/Edmonton"
WINDOW = {"width": 800, "height": 600}


class School:
    def __init__(self, browser, site, address):
        self.browser, self.site, self.address, self.faults = browser, site, address, []

    def it_is(self, local_time):
        """Keep it in the past: `quizgen login` dates its link by the real clock."""
        moment = datetime.fromisoformat(local_time).replace(tzinfo=ZoneInfo(ZONE))
        self.site.database.now.now = moment.astimezone(UTC)

    def instructor(self):
        arguments = ["--course", "CMPUT 366", "--url", self.address]
        return Instructor(self, CliRunner().invoke(login.command, arguments).stdout.strip())


class Person:
    def __init__(self, school, link):
        context = school.browser.new_context(timezone_id=ZONE, viewport=WINDOW)
        self.school, self.page = school, context.new_page()
        self.page.on("pageerror", lambda error: school.faults.append(error))
        self.page.on("response", lambda got: got.status < 500 or school.faults.append(got.url))
        self.page.goto(link)

    def follows(self, *names):
        for name in names:
            self.page.get_by_role("link", name=name, exact=True).first.click()
            self.page.wait_for_load_state()

    def presses(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).first.click()
            self.page.wait_for_load_state()

    def unfolds(self, words):
        self.page.locator("summary", has_text=words).first.click()

    def fills(self, fields):
        for label, text in fields.items():
            self.page.get_by_label(label, exact=True).fill(text)

    def sees(self, words, within="main"):
        expect(self.page.locator(within)).to_contain_text(words, use_inner_text=True)

    def sees_rows(self, *rows):
        """The whole of the page's table, as the words in each row."""
        expect(self.page.locator("tbody tr")).to_have_text(list(rows), use_inner_text=True)

    def audits(self, words):
        """Wait for the page that has these words, and hold it to every rule of axe."""
        self.sees(words)
        self.page.wait_for_load_state()
        report = Axe().run(self.page, options={"resultTypes": ["violations"]})
        assert not report.violations_count, f"{self.page.url}\n{report.generate_report()}"

    def downloads(self, role, name):
        with self.page.expect_download() as download:
            self.page.get_by_role(role, name=name, exact=True).click()
        return Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()


class Instructor(Person):
    def mails_links(self):
        """Each student opens the link in their row of the mail-merge file."""
        rows = csv.DictReader(self.downloads("button", "Download the links"))
        return [Student(self.school, row["Link"]) for row in rows]


class Student(Person):
    @property
    def key(self):
        """Of the question that is showing. It stands in for knowing the subject."""
        shown = self.page.locator("#work, [aria-current=step]")
        variant_id = shown.get_attribute("data-question") or shown.get_attribute("data-variant")
        database = self.school.site.database
        ((course_id,),) = database.read("SELECT id FROM courses")
        return {
            p.name: p.answer for p in variants.get(database, course_id, variant_id).variant.parts
        }

    def types(self, answers):
        self.page.wait_for_load_state()
        for part, text in answers.items():
            box = self.page.locator(f'[name="answer.{part}"]:visible')
            box.fill(text)
        box.blur()

    def saves(self, answers):
        self.types(answers)
        self.sees("Saved", within="#saving")

    def starts(self, title, kind):
        self.follows("My work", title)
        self.presses(f"Start the {kind}")

    def turns_to(self, number):
        self.page.get_by_role("button", name=f"Question {number}:").click()
        self.sees(f"Question {number} of")

    def looks_up(self):
        """Coming back to a tab makes it ask the server the time, as it does by itself later."""
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def hands_in(self):
        self.presses("Finish", "Finish now")
        self.sees("Your exam is handed in")
        self.page.wait_for_load_state()
