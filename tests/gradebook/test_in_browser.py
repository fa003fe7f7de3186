from axe_playwright_python.sync_playwright import Axe

from tests.gradebook.readers import canvas
from tests.gradebook.term import term
from tests.serving import serving

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}


def test_from_the_gradebook_to_a_file_and_on_to_next_year(browser, classroom):
    users = term(classroom).users
    phone = {"viewport": {"width": 375, "height": 740}, "color_scheme": "dark"}
    with (
        serving(classroom.app) as address,
        browser.new_context(base_url=address, **phone) as context,
    ):
        cookie = classroom.staff_browser().cookie
        context.add_cookies([{"name": "quizgen", "value": cookie, "url": address}])
        page = context.new_page()

        def audit(text):
            page.get_by_text(text).first.wait_for()
            page.wait_for_load_state()
            assert page.evaluate("document.documentElement.scrollWidth") == 375
            results = Axe().run(page, options=WCAG)
            assert not results.violations_count, results.generate_report()

        page.goto(f"{classroom.root}/gradebook")
        audit("Ada Lovelace")
        page.get_by_role("link", name="Grade file").click()
        audit("What absence becomes")
        page.get_by_label("A mark of 0").check()
        page.get_by_role("button", name="Check the file").click()
        audit("It writes 1 absence as 0")
        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        assert canvas(download.value.path().read_bytes(), users)["cy", "Midterm"] == 0
        page.goto(f"{classroom.root}/archive")
        page.get_by_role("button", name="Show the new dates").click()
        audit("Fri 15 Dec 2028, 09:00")
