"""Reads and marks a QTI package of either version, by the specification and not by the writer."""

import re
from fractions import Fraction
from functools import cached_property
from zipfile import ZipFile

from lxml import etree

INTERACTIONS = ("textentryinteraction", "choiceinteraction", "inlinechoiceinteraction")


def read_package(path) -> dict[str, bytes]:
    with ZipFile(path) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def parse(xml: bytes):
    """With `itemBody` and `qti-item-body` both as `itembody`, and attributes likewise."""

    def plain(name):
        return re.sub(r"^(\{.*\})?(qti-)?|-", "", name).lower()

    root = etree.fromstring(xml)
    for element in root.iter():
        element.tag = plain(element.tag)
        attributes = {plain(name): value for name, value in element.items()}
        element.attrib.clear()
        element.attrib.update(attributes)
    return root


def text_of(element) -> str:
    return "".join(element.itertext())


def items_in(files: dict[str, bytes]) -> dict[str, "QtiItem"]:
    """By code, each item that the manifest lists."""
    resources = parse(files["imsmanifest.xml"]).iter("resource")
    paths = [each.get("href") for each in resources if each.get("type").startswith("imsqti_item")]
    items = [QtiItem(files[path]) for path in paths]
    return {item.root.get("title")[-10:-1]: item for item in items}


def the_test_in(files: dict[str, bytes]):
    manifest = parse(files["imsmanifest.xml"])
    (path,) = manifest.xpath("//resource[starts-with(@type, 'imsqti_test')]/@href")
    return parse(files[path])


class QtiItem:
    def __init__(self, xml: bytes):
        self.xml = xml
        self.root = parse(xml)
        self.body = self.root.find("itembody")
        self.parts = self.body.findall("div[@class='qg-part']")

    @cached_property
    def declared(self):
        found = self.root.xpath("responsedeclaration | outcomedeclaration")
        declared = {each.get("identifier"): each for each in found}
        assert len(declared) == len(found)
        return declared

    def mark(self, responses: dict) -> tuple[float, list[str]]:
        """The score, and the text of the feedback on show. Numbers are doubles, as in players."""
        # The score of an earlier attempt is still there.
        state = {"SCORE": 99.0}
        for name, value in responses.items():
            is_number = self.declared[name].get("basetype") == "float"
            state[name] = float(Fraction(value)) if is_number else value or None
        self._run(self.root.find("responseprocessing"), state)
        return state["SCORE"], [
            text_of(each)
            for each in self.root.iter("modalfeedback")
            if each.get("identifier") in state[each.get("outcomeidentifier")]
        ]

    def _run(self, rules, state):
        for rule in rules:
            if rule.tag == "setoutcomevalue":
                assert self.declared[rule.get("identifier")].tag == "outcomedeclaration"
                state[rule.get("identifier")] = self._value(rule[0], state)
                continue
            assert [b.tag for b in rule] == ["responseif"] + ["responseelseif"] * (len(rule) - 1)
            for condition, *consequences in rule:
                if self._value(condition, state):
                    self._run(consequences, state)
                    break

    def _value(self, node, state):
        match node.tag:
            case "basevalue":
                return {"float": float, "identifier": str}[node.get("basetype")](node.text)
            case "variable":
                assert node.get("identifier") in self.declared
                return state.get(node.get("identifier"))
            case "mapresponse":
                mapping = self.declared[node.get("identifier")].find("mapping")
                worth = {each.get("mapkey"): float(each.get("mappedvalue")) for each in mapping}
                total = sum(worth[each] for each in state[node.get("identifier")])
                return max(total, float(mapping.get("lowerbound", "-inf")))
        values = [self._value(child, state) for child in node]
        if node.tag == "isnull":
            return values[0] is None
        if node.tag == "multiple":
            return [x for each in values for x in (each if isinstance(each, list) else [each])]
        return None if None in values else _OPERATORS[node.tag](*values)


_OPERATORS = {
    "and": lambda *values: all(values),
    "not": lambda value: not value,
    "gte": lambda a, b: a >= b,
    "lte": lambda a, b: a <= b,
    "match": lambda a, b: a == b,
    "member": lambda one, many: one in many,
    "sum": lambda *values: sum(values),
}
