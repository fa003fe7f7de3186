"""Accessibility, overflow and weight, of every kind of page and every template."""

from datetime import timedelta

from axe_playwright_python.sync_playwright import Axe

from tests.api.pages.people import CONV
from tests.classroom import right_answers
from tests.scale import some

PHONE = {"width": 360, "height": 740}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
WIDTH = "document.fonts.ready.then(() => document.documentElement.scrollWidth)"
WEIGHT = """performance.getEntries()
    .filter(entry => entry.decodedBodySize && !entry.name.includes("stix-two-math"))
    .reduce((bytes, entry) => bytes + entry.decodedBodySize, 0)"""


def test_every_kind_of_page_meets_wcag_in_light_and_dark(open_browser, publish, clock):
    publish()
    ada = open_browser(expected=["403", "404", "422"])
    page, axe, faults = ada.page, Axe(), []

    def audit(path=None):
        if path:
            page.goto(path)
        page.wait_for_load_state()
        for scheme, viewport in (("light", {"width": 1280, "height": 800}), ("dark", PHONE)):
            page.emulate_media(color_scheme=scheme)
            page.set_viewport_size(viewport)
            assert page.evaluate(WIDTH) == viewport["width"], page.url
            results = axe.run(page, options={**WCAG, "resultTypes": ["violations"]})
            if results.violations_count:
                faults.append(f"{page.url} {scheme}\n{results.generate_report()}")

    page.goto("/practice/own.kinds")
    parts = {part.name: part for part in ada.variant.parts}
    typed = {"integer": "1+", "number": parts["number"].answer, "vector": "1, 0", "set": "B"}
    for name, answer in typed.items():
        ada.enter(parts[name], answer)
    ada.press("Check")
    audit()
    ada.enter(parts["integer"], "1")
    ada.press("Check")
    ada.press("Give up")
    audit()
    page.goto(CONV)
    ada.enter(ada.variant.parts[0], "-1")
    ada.press("Check")
    ada.press("Show hint 1")
    audit()
    for _ in range(3):
        page.goto(CONV)
        ada.enter_key()
        ada.press("Check")
    audit()
    audit("/review")
    clock.now += timedelta(days=30)
    for path in ("/", "/?by=outcome&q=conv", "/?q=zebra", "/progress", "/nowhere", "/join"):
        audit(path)
    page.goto("/data")
    page.get_by_role("button", name="Make a private link").click()
    page.get_by_text("Delete my progress…").click()
    audit()
    audit(page.inner_text(".secret"))
    assert not faults, "\n".join(faults)


def test_every_template_fits_a_phone_and_is_light(open_browser, site, clock):
    ada = open_browser(viewport=PHONE)
    page, faults = ada.page, []
    for template in some(site.syllabi.of_course(site.open_course_id).templates):
        clock.now += timedelta(minutes=1)
        page.goto(f"/practice/{template}")
        asked, weight = page.evaluate(WIDTH), page.evaluate(WEIGHT)
        page.evaluate("""async () => {
            const form = document.getElementById("work");
            form.querySelector("[name=give-up]").click();
            while (form.ariaBusy) await new Promise((resume) => setTimeout(resume));
        }""")
        assert page.locator(".solution").count() == 1, template
        solved = page.evaluate(WIDTH)
        if (asked, solved) != (360, 360) or not 50_000 < weight < 100_000:
            faults.append((template, asked, solved, weight))
    assert faults == []
    for path in ("/", "/?by=bank", "/?by=outcome", "/progress"):
        page.goto(path)
        assert (page.evaluate(WIDTH), page.evaluate(WEIGHT) < 100_000) == (360, True), path


def test_every_templates_key_earns_full_marks_through_the_form(ada, site, clock):
    for template in some(site.syllabi.of_course(site.open_course_id).templates):
        clock.now += timedelta(minutes=1)
        ada.get(f"/practice/{template}")
        assert "Right first time" in ada.answer(right_answers(ada.variant)).text, template
