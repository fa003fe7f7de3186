"""qti3-item-player marks exported items in Chromium. See `make check-qti`.

It plays QTI 3.0 alone, so a 2.1 package goes through citolab-qti-convert first.
"""

from decimal import Decimal
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from qti_convert import upgrade_package

from quizgen.export import export_bank
from tests.export.qti_reader import items_in, read_package
from tests.export.qti_student import enter, right_responses
from tests.export.samples import SEED, bank_of, every_template, hostile, hostile_bank, items_behind

PLAYER = Path(__file__).parents[3] / ".venv" / "qti-player"
NUMBER_BANK = """
    [[pool]]
    points = 2
    [[pool.question]]
    text = "Write $-3/200000$, {{ 1 + 1 }}."
    answer = -0.000015
    rel = 0.1
"""


class Player:
    """Types and clicks as a student does. Every request is answered from the package or disk."""

    def __init__(self, page, version, folder):
        self.page, self._version, self._folder = page, version, folder
        self.errors = []
        page.route("**/*", self._serve)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    def import_bank(self, bank):
        """Each item, with the variant and the points behind it."""
        path = export_bank(bank, self._version, self._folder / "pool.zip", 1, SEED).path
        if self._version == "qti21":
            upgrade_package(path, path := self._folder / "upgraded.zip")
        self._files = read_package(path)
        items = items_in(self._files)
        return [(items[code], *rest) for code, *rest in items_behind(bank, 1).values()]

    def show(self, item):
        self.page.goto("http://localhost/")
        self.page.evaluate("xml => load(xml)", item.xml.decode().partition("?>")[2])

    def answer(self, item, responses):
        parts = self.page.locator(".qg-part")
        for place, shown in enumerate(item.parts):
            for number, box in enumerate(shown.xpath(".//*[@responseidentifier]")):
                if (value := responses.get(box.get("responseidentifier"))) is not None:
                    self._enter(parts.nth(place), number, box, value)

    def score(self, item, responses):
        self.show(item)
        self.answer(item, responses)
        return self.page.evaluate("score()")

    def feedback(self):
        return self.page.locator(".qti-modal-feedback").evaluate_all(
            "all => all.filter(each => each.innerText.trim()).map(each => each.textContent)"
        )

    def _enter(self, part, number, box, value):
        if box.tag == "textentryinteraction":
            typed = value if isinstance(value, str) else f"{Decimal(f'{float(value):.12g}'):f}"
            part.locator("input").nth(number).fill(typed)
            return
        if box.tag == "inlinechoiceinteraction":
            menu = part.locator(".qti-inline-choice-interaction").nth(number)
            menu.locator("button").click()
            menu.locator(f"[data-identifier={value}]").click()
            return
        options = part.locator(".qti-choice-interaction").nth(number)
        for each in value if isinstance(value, list) else [value]:
            options.locator(f"[data-identifier={each}]").click()

    def _serve(self, route):
        name = urlsplit(route.request.url).path.lstrip("/")
        if name in self._files:
            route.fulfill(body=self._files[name])
        else:
            route.fulfill(path=PLAYER / name if name else Path(__file__).with_name("page.html"))


@pytest.fixture(params=["qti21", "qti30"])
def player(request, browser_page, tmp_path):
    player = Player(browser_page, request.param, tmp_path)
    yield player
    assert not player.errors


def test_every_kind_of_part(player):
    (item, variant, points), *fixed = player.import_bank(hostile_bank())
    right = right_responses(item, variant)
    player.show(item)
    shown = player.page.locator(".qti-item-body").inner_text()
    assert " ".join(hostile("text").split()) in " ".join(shown.split())
    assert player.page.locator("img.qg-figure").evaluate("img => img.decode().then(() => true)")
    assert not player.feedback()
    assert player.page.evaluate("score()") == 0

    assert player.score(item, right) == points
    assert ["solution" in each for each in player.feedback()] == [True]

    pairs = zip(item.parts, variant.parts, strict=True)
    slips = [enter(shown, part, part.mistakes[0].answer) for shown, part in pairs]
    wrong = {name: value for slip in slips for name, value in slip.items()}
    assert player.score(item, wrong) == pytest.approx(item.mark(wrong)[0])
    assert sum("feedback a&b" in each for each in player.feedback()) == len(variant.parts)

    for item, variant, points in fixed:
        assert player.score(item, right_responses(item, variant)) == points


def test_the_edges_of_a_tolerance_round_a_negative_key(player):
    ((item, _, points),) = player.import_bank(bank_of(NUMBER_BANK))
    for typed in ("-0.000015", "-1.5e-5", "-0.0000165", "-0.0000135"):
        assert player.score(item, {"RESPONSE_1": typed}) == points, typed
    for typed in ("-0.00001650001", "-0.00001349999", "0.000015", "0", "none", "-3/200000"):
        assert player.score(item, {"RESPONSE_1": typed}) == 0, typed
    assert "{{ 1 + 1 }}" in player.page.locator(".qti-item-body").inner_text()


def test_a_sequence_in_drop_down_lists(player):
    ((item, variant, points),) = player.import_bank(
        bank_of('[[pool]]\ntemplates = ["search.a-star"]')
    )
    right = right_responses(item, variant)
    first, second, *_ = item.body.xpath(".//inlinechoiceinteraction/@responseidentifier")
    assert player.score(item, right) == points
    swapped = right | {first: right[second], second: right[first]}
    assert 0 < player.score(item, swapped) == pytest.approx(item.mark(swapped)[0]) != points


@pytest.mark.parametrize("player", ["qti30"], indirect=True)
def test_the_keys_of_built_in_templates(player):
    for item, variant, points in player.import_bank(every_template())[::5]:
        assert player.score(item, right_responses(item, variant)) == points, variant.template
