"""Reads a package by the rules of Canvas's Classic Quizzes. It shares no code with the writer."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from html.parser import HTMLParser
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from tests.export.lone_questions import Asked


@dataclass
class Item(Asked):
    title: str = ""
    html: str = ""
    files: list[str] = field(default_factory=list)
    feedback: dict[str, str] = field(default_factory=dict)

    @property
    def part(self) -> str:
        return self.title.rpartition(": ")[2]


@dataclass
class Group:
    title: str
    pick: int
    points: Fraction
    items: list[Item]


@dataclass
class Quiz:
    assessment: etree._Element
    settings: etree._Element
    groups: list[Group]
    files: dict[str, bytes]

    @property
    def items(self) -> list[Item]:
        return [item for group in self.groups for item in group.items]

    def points(self, pool: int | None = None) -> Fraction:
        groups = [g for g in self.groups if pool is None or g.title.startswith(f"{pool}. ")]
        return sum(group.pick * group.points for group in groups)


class Page(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self.files = "", []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        assert tag not in ("svg", "script", "style", "i"), "stripped, or never meant as a tag"
        attrs = dict(attrs)
        if tag in ("p", "div", "li", "td", "th"):
            self.text += " "
        if tag == "img":
            assert attrs["src"].endswith(".png")
            self.text += attrs["alt"]
        if tag == "img" or "FILEBASE" in attrs.get("href", ""):
            base, _, path = unquote(attrs.get("src") or attrs["href"]).partition("/")
            assert base == "$IMS-CC-FILEBASE$"
            self.files.append(path)

    def handle_data(self, data):
        self.text += data


def read(path) -> Quiz:
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = _xml(files["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iter("file")} == set(files) - {"imsmanifest.xml"}
    (resource,) = manifest.iterfind(".//resource[@type='imsqti_xmlv1p2']")
    root = _xml(files[resource.find("file").get("href")])
    ident = root.find("assessment").get("ident")
    needed = resource.find("dependency").get("identifierref")
    settings = manifest.find(f".//resource[@identifier='{needed}']/file").get("href")
    assert settings == f"{ident}/assessment_meta.xml"
    idents = [each.get("ident") for each in root.iter("item", "section")]
    assert len(set(idents)) == len(idents)
    assert not root.findall("assessment/section/item")
    groups = [_group(section) for section in root.iterfind("assessment/section/section")]
    quiz = Quiz(root, _xml(files[settings]), groups, files)
    assert all(name in files for item in quiz.items for name in item.files)
    return quiz


def _xml(data: bytes) -> etree._Element:
    root = etree.fromstring(data)
    for element in root.iter():
        element.tag = etree.QName(element).localname
    etree.cleanup_namespaces(root)
    return root


def _group(section) -> Group:
    pick = int(section.findtext("selection_ordering/selection/selection_number"))
    points = section.findtext(".//selection_extension/points_per_item")
    items = [_item(item, points) for item in section.iterfind("item")]
    assert 1 <= pick <= len(items)
    assert Fraction(points) > 0
    return Group(section.get("title"), pick, Fraction(points), items)


def _item(element, points: str) -> Item:
    fields = element.iter("qtimetadatafield")
    metadata = {each.findtext("fieldlabel"): each.findtext("fieldentry") for each in fields}
    assert metadata["points_possible"] == points
    html, title = element.findtext("presentation/material/mattext"), element.get("title")
    assert len(html) <= 16384
    assert len(title) <= 255
    page = Page(html)
    code = re.search(r"Code (\S+)$", page.text)[1]
    item = Item(code, page.text, places=4, title=title, html=html, files=page.files)
    for feedback in element.iterfind("itemfeedback"):
        assert element.find(f".//displayfeedback[@linkrefid='{feedback.get('ident')}']") is not None
        item.feedback[feedback.get("ident")] = Page(feedback.findtext(".//mattext")).text
    kind = metadata["question_type"].removesuffix("_question")
    if kind == "numerical":
        item.bounds = _bounds(element)
        return item
    assert kind in ("multiple_choice", "multiple_answers", "multiple_dropdowns")
    item.ticks = kind == "multiple_answers"
    idents = [label.get("ident") for label in element.iter("response_label")]
    assert len(set(idents)) == len(idents)
    right = {}
    for condition in element.iter("respcondition"):
        # The last condition that names an option settles its score.
        for test in condition.xpath("conditionvar/varequal | conditionvar/and/varequal"):
            right[test.get("respident"), test.text] = float(condition.findtext("setvar", "0")) > 0
    for response in element.iter("response_lid"):
        assert (response.get("rcardinality") == "Multiple") == item.ticks
        ident = response.get("ident")
        if kind == "multiple_dropdowns":
            assert html.count(f"[{ident.removeprefix('response_')}]") == 1
            assert not response.xpath(".//mattext[@texttype='text/html']"), "it would show as tags"
        labels = response.iter("response_label")
        item.menus.append([(_shown(x), right.get((ident, x.get("ident")), False)) for x in labels])
    assert len(item.menus) == 1 or kind == "multiple_dropdowns"
    return item


def _shown(label) -> str:
    text = label.find(".//mattext")
    return Page(text.text).text if text.get("texttype") == "text/html" else text.text


def _bounds(element) -> tuple[Fraction, Fraction]:
    (_,) = element.iter("response_str")
    # Every numeric condition earns full marks, whatever score it sets.
    (test,) = element.xpath(".//conditionvar/*[not(self::other)]")
    assert test.tag == "or"
    value, low, high = (
        Fraction(test.findtext(f".//{x}")) for x in ("varequal", "vargte", "varlte")
    )
    assert value - low == high - value, "importers take the margin from one side only"
    value, margin = (Fraction(repr(float(x))) for x in (value, high - value))
    return value - margin, value + margin
