"""The catalogue and the bank editor, without scripts."""

import html
import re
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from api.teach import bank_fields, bank_forms
from quizgen.banks.outline import read_outline
from quizgen.catalog import Catalog
from quizgen.course.banking import bank_editing, banks

MANUAL = (Path(__file__).parents[3] / "docs" / "banks.md").read_text(encoding="utf-8")
MIDTERM = re.search(r"^```toml\n(.*?)^```", MANUAL, re.M | re.S)[1]
CONV = {"templates": "cnn.conv-layer"}


class Editor:
    def __init__(self, classroom):
        self.classroom, self.browser = classroom, classroom.staff_browser()
        self.path = f"{classroom.root}/banks/midterm"
        bank_editing.create(classroom.site, classroom.instructor, MIDTERM)

    @property
    def entry(self):
        return self.classroom.site.library.find(self.classroom.id, "midterm")

    @property
    def pools(self):
        return read_outline(self.entry.toml)["pool"]

    def post(self, end, fields=()):
        return self.browser.post(self.path + end, {"revision": self.entry.revision, **dict(fields)})


@pytest.fixture
def editor(classroom):
    return Editor(classroom)


def test_a_form_that_is_saved_untouched_changes_nothing():
    bank = read_outline(MIDTERM)
    names = ["kernel", "stride", "size"]
    pools = bank.pop("pool")
    assert bank_forms.read_settings(bank_forms.settings_form(bank)) == bank
    for pool in pools:
        assert bank_forms.read_pool(bank_forms.pool_form(pool, names), pool, names) == pool
    several = {"text": "?", "options": ["a\nb", "c"], "answer": ["c"], "shuffle": False}
    for question in (*pools[-1]["question"], several, {"text": "?", "answer": "12"}):
        assert bank_forms.read_question(bank_forms.question_form(question)) == question


def test_parameters_survive_their_boxes():
    for template in Catalog().templates()[::3]:
        for value in template.draw(1).parameters.values():
            assert bank_fields.typed(bank_fields.shown(value)) == value
            assert bank_fields.typed_draw(bank_fields.shown_draw([value] * 2)) == [value] * 2


def test_a_refusal_stands_beside_what_was_typed(editor):
    for end, fields, blamed in [
        ("/pools/1", CONV | {"pick": "many"}, "pick"),
        ("/pools/1", CONV | {"pins.size": "32", "pins.kernel": "<b>"}, "pins.kernel"),
        ("/pools/1", CONV | {"draw.size": "9 to 1"}, "draw.size"),
        ("/pools/1", CONV | {"parts.parameters.weight": "0"}, "parts.parameters.weight"),
        ("/settings", {"title": "T", "tolerance.rel": "5"}, "tolerance.rel"),
        ("/pools/4/questions/2", {"kind": "number", "text": "?", "answer": "ten"}, "answer"),
    ]:
        reply = editor.post(end, fields)
        (box,) = re.findall(r"<input[^>]*aria-invalid[^>]*>", reply.text)
        assert f'name="{blamed}"' in box
        assert f'value="{html.escape(fields[blamed])}"' in box
        assert (reply.status_code, editor.entry.toml) == (422, MIDTERM)


def test_a_second_tab_overwrites_nothing_unless_told_to(editor):
    stale = {"revision": editor.entry.revision}
    editor.post("/pools/4/arrange", {"do": "remove"})
    kept = editor.entry
    for end, fields in {
        "/pools/4": CONV | {"title": "Mine"},
        "/pools/4/questions/1": {"text": "Mine"},
        "/settings": {"title": "Mine"},
        "/toml": {"toml": "title = 'Mine'"},
    }.items():
        reply = editor.post(end, fields | stale)
        assert (reply.status_code, "Mine" in reply.text, editor.entry) == (409, True, kept)
        assert stale["revision"] in reply.text
    assert editor.post("/pools/1/arrange", {"do": "remove", **stale}).status_code == 409
    editor.post("/toml", {"toml": "title = 'Mine' # too\r\n", "overwrite": kept.revision, **stale})
    assert editor.entry.toml == "title = 'Mine' # too\n"


def test_pools_are_moved_and_added_and_go_with_their_last_question(editor):
    first, second, third, _ = editor.pools
    editor.post("/pools/1/arrange", {"do": "down"})
    for _ in range(2):
        editor.post("/pools/4/questions/1", {"remove": ""})
    editor.post("/outcomes", {"outcome": "a-star"})
    adding = f"{editor.classroom.root}/catalogue/cnn.conv-layer/add?pins.kernel=5"
    editor.browser.post(adding, {"bank": "midterm", "with_pins": "1"})
    added = {"templates": ["cnn.conv-layer"], "pins": {"kernel": 5}}
    assert editor.pools == [second, first, third, {"outcomes": ["a-star"]}, added]
    for pool in ("0", "6", "x", "new"):
        assert editor.post(f"/pools/{pool}/arrange", {"do": "up"}).status_code == 404


def test_a_bank_goes_out_and_comes_in_as_files(editor, classroom):
    saved = editor.browser.get(f"{editor.path}/download").data
    for data, status in ((b"\xef\xbb\xbf" + saved, 303), (MIDTERM.encode("utf-16"), 422)):
        form = {"file": (BytesIO(data), "b.toml")}
        assert editor.browser.post(f"{classroom.root}/import-bank", form).status_code == status
    assert banks.load(classroom.site, classroom.id, "midterm-2").toml == MIDTERM
    asked = {"format": "moodle", "variants": "1", "paper": "a4", "seed": "5"}
    with ZipFile(BytesIO(editor.post("/export", asked).data)) as packed:
        assert "midterm.xml" in packed.namelist()
        assert "The seed is 5. It and this report are in midterm" in str(packed.read("report.txt"))
    assert "seed" in editor.post("/export", asked | {"seed": "x"}).text
    assert editor.post("/export", asked | {"variants": "4000"}).status_code == 422


def test_a_template_is_previewed_and_tried(classroom):
    staff, path = classroom.staff_browser(), f"{classroom.root}/catalogue/cnn.conv-layer"
    variant = Catalog().get("cnn.conv-layer").draw(7, {"padding": 1})
    part = variant.part("output_size")
    address = f"{path}?seed=7&pins.padding=1"
    assert part.mistakes[0].name in staff.get(address).text
    tried = {"check": "", "answer.output_size": part.answer}
    assert "<strong>50%</strong>" in staff.post(address, tried).text
    assert staff.post(address, tried | {"answer.parameters": "1+"}).status_code == 422
    for query in (
        "pins.stride=0",
        "pins.nothing=1",
        "seed=x",
        "pins.size=1e99999999999999999999",
    ):
        assert staff.get(f"{path}?{query}").status_code == 422
    assert classroom.staff_browser(classroom.assistant).get(path).status_code == 403


def test_a_bank_whose_template_breaks_says_why_and_can_be_mended(classroom):
    (classroom.content / "templates").mkdir()
    file = classroom.content / "templates" / "mine.py"
    source = Catalog().get("cnn.conv-layer").path.read_text("utf-8")
    file.write_text(source.replace("cnn.conv-layer", "own.mine"), "utf-8")
    editor = Editor(classroom)
    editor.post("/pools/new", {"templates": "own.mine"})
    file.write_text("'own.mine' / 0")
    for path in (f"{classroom.root}/catalogue", f"{classroom.root}/banks", editor.path):
        page = editor.browser.get(path).text
        assert " templates/mine.py, line 1" in page
        assert str(classroom.content) not in page
    assert "own.mine, which is missing" in editor.browser.get(f"{editor.path}/pools/5").text
    editor.post("/pools/5/arrange", {"do": "remove"})
    assert len(banks.load(classroom.site, classroom.id, "midterm").pools) == 4
