"""Reads and marks Moodle XML by the rules of Moodle's importer, and refuses what it mishandles."""

import re
from base64 import b64decode
from html import unescape
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

GAP = re.compile(r"\{(\d*):([A-Z_]+):(.+?)(?<!\\)\}", re.DOTALL)
NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
KINDS = ("NUMERICAL", "MULTICHOICE", "MULTICHOICE_V", "MULTIRESPONSE")


class Answer(NamedTuple):
    fraction: float
    text: str
    feedback: str


class Gap(NamedTuple):
    weight: int
    kind: str
    answers: list[Answer]

    def chosen(self, response) -> list[Answer]:
        """A response is a number, or the places of the options that are picked."""
        if self.kind != "NUMERICAL":
            assert self.kind == "MULTIRESPONSE" or len(response) == 1
            return [self.answers[place] for place in response]
        for answer in self.answers:
            value, margin = map(float, f"{answer.text}:0".split(":")[:2])
            if abs(response - value) <= margin + 1e-14 * max(margin, abs(value)):
                return [answer]
        return []

    def mark(self, response) -> float:
        return round(min(max(sum(answer.fraction for answer in self.chosen(response)), 0), 1), 7)


class Question(NamedTuple):
    category: list[str]
    name: str
    idnumber: str
    html: str
    """With `{#1}` and so on where the gaps were."""
    gaps: list[Gap]
    files: dict[str, bytes]
    solution: str

    def parts(self) -> list[tuple[str, list[Gap]]]:
        return [
            (block, [self.gaps[int(n) - 1] for n in re.findall(r"\{#(\d+)\}", block)])
            for block in self.html.split('<div style="margin:1em 0">')[1:]
        ]


def visible(html: str) -> str:
    return unescape(re.sub(r"<[^>]*>", "", html))


def read(xml: bytes) -> list[Question]:
    questions, category = [], []
    for element in ElementTree.fromstring(xml):
        if element.get("type") == "category":
            path = re.split(r"(?<!/)/(?!/)", element.findtext("category/text"))
            assert path[:2] == ["$course$", "top"]
            category = [_name(name.replace("//", "/")) for name in path[2:]]
        else:
            questions.append(_question(element, category))
    assert len({(*each.category, each.idnumber) for each in questions}) == len(questions)
    return questions


def _name(text: str) -> str:
    assert 0 < len(text) <= 255
    return visible(text.strip())


def _question(element, category: list[str]) -> Question:
    assert element.get("type") == "cloze"
    assert {each.get("format") for each in element if each.get("format")} == {"html"}
    gaps = []

    def take(found):
        gaps.append(_gap(*found.groups()))
        return f"{{#{len(gaps)}}}"

    html = GAP.sub(take, element.findtext("questiontext/text"))
    assert re.findall(r"\{#(\d+)\}", html) == [str(n + 1) for n in range(len(gaps))]
    assert not any(f":{kind}:" in html for kind in KINDS), "a key is on show"
    assert 0 < sum(gap.weight for gap in gaps) < 100_000
    files = {}
    for file in element.iterfind("questiontext/file"):
        assert (file.get("path"), file.get("encoding")) == ("/", "base64")
        name = re.sub(r"""[\x00-\x1f&<>"`|':\\/]""", "", file.get("name")).strip()
        files.setdefault(name, b64decode(file.text or ""))
    assert [unquote(name) for name in re.findall(r'"@@PLUGINFILE@@/([^"]*)"', html)] == [*files]
    name, solution = element.findtext("name/text"), element.findtext("generalfeedback/text")
    return Question(
        category, _name(name), element.findtext("idnumber"), html, gaps, files, solution
    )


def _gap(weight: str, kind: str, body: str) -> Gap:
    assert kind in KINDS
    assert int(weight) > 0
    answers = []
    for written in re.split(r"(?<!\\)~", body):
        text, *feedback = re.split(r"(?<!\\)#", written, maxsplit=1)
        right, percent, text = re.fullmatch(r"(?:(=)|%(-?\d+)%)?(.+)", text, re.DOTALL).groups()
        fraction = 1 if right else int(percent or 0) / 100
        answers.append(Answer(fraction, _decoded(text), _decoded("".join(feedback))))
    assert max(answer.fraction for answer in answers) == 1
    if kind == "NUMERICAL":
        assert all(re.fullmatch(f"{NUMBER}(:{NUMBER})?", answer.text) for answer in answers)
    else:
        assert len(answers) > 1
    if kind == "MULTICHOICE":
        assert not any(re.search(r"<|\\\(", answer.text) for answer in answers)
    if kind == "MULTIRESPONSE":
        right = sum(answer.fraction == 1 for answer in answers)
        unstated = 0 if any(answer.fraction < 0 for answer in answers) else -1 / right
        shares = {1: 1 / right, 0: unstated}
        answers = [a._replace(fraction=shares.get(a.fraction, a.fraction)) for a in answers]
    return Gap(int(weight), kind, answers)


def _decoded(text: str) -> str:
    once = re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), text)
    return once.replace(r"\}", "}").replace(r"\#", "#")
