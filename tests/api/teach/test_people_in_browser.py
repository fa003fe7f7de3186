from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from quizgen.course.people import staff
from tests.serving import serving

CANVAS = Path(__file__).parents[2] / "course" / "people" / "rosters" / "canvas.csv"


def test_from_an_invitation_to_a_file_of_links(classroom, browser_page):
    page = browser_page
    with serving(classroom.app) as address:
        link = staff.new_link(classroom.database, "invitation", [classroom.instructor])
        page.goto(address + link)
        page.get_by_role("button", name="Sign in").click()
        page.get_by_role("link", name="Roster", exact=True).first.click()
        page.get_by_role("link", name="Import a roster").click()
        page.get_by_label("A file").set_input_files(CANVAS)
        page.get_by_role("button", name="Preview").click()
        page.get_by_role("button", name="Import").wait_for()
        page.wait_for_load_state()
        assert Axe().run(page).violations_count == 0
        page.get_by_role("button", name="Import").click()
        page.get_by_role("link", name="Personal links").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download the links").click()
        lines = Path(download.value.path()).read_text(encoding="utf-8-sig").splitlines()
        assert [line.count("/enter?key=") for line in lines] == [0, 1, 1, 1]
