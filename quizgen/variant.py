"""The frozen, plain-data result of drawing a template. Everything downstream reads only this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from quizgen.answers import Key, load_key
from quizgen.errors import UnknownPart, quoted, suggest
from quizgen.figures import Figure


class Attachment(NamedTuple):
    """A text file that comes with a variant, such as its own data set."""

    name: str
    text: str
    media_type: str = "text/csv"


class Option(NamedTuple):
    """One entry of a menu. The student sends the label and sees the text, which is Markdown."""

    label: str
    text: str


class NamedMistake(NamedTuple):
    """A wrong answer that we recognise. Typing `answer` triggers it."""

    name: str
    answer: str
    feedback: str


@dataclass(frozen=True, slots=True)
class Part:
    """One thing to answer."""

    name: str
    prompt: str
    key: Key[Any]
    mistakes: tuple[NamedMistake, ...] = ()
    options: tuple[Option, ...] = ()
    weight: float = 1
    follows: tuple[str, ...] = ()
    """For follow-through: each entry of the key as a formula over earlier parts, like `2*@c`."""
    possible: tuple[str | None, str | None] | None = None
    """The range outside which an answer is impossible, and so is not followed through."""

    @property
    def answer(self) -> str:
        """Text that earns full marks."""
        return self.key.answer

    def student_view(self) -> dict[str, Any]:
        view = {"name": self.name, "prompt": self.prompt, "weight": self.weight, **self.key.form()}
        if self.options:
            view["options"] = [option._asdict() for option in self.options]
        return view

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "prompt": self.prompt,
            "key": self.key.to_dict(),
            "answer": self.answer,
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
            "options": [option._asdict() for option in self.options],
            "weight": self.weight,
            "follows": list(self.follows),
            "possible": list(self.possible) if self.possible else None,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            name=data["name"],
            prompt=data["prompt"],
            key=load_key(data["key"]),
            mistakes=tuple(NamedMistake(**mistake) for mistake in data["mistakes"]),
            options=tuple(Option(**option) for option in data["options"]),
            weight=data["weight"],
            follows=tuple(data["follows"]),
            possible=tuple(data["possible"]) if data["possible"] else None,
        )


@dataclass(frozen=True, slots=True)
class Variant:
    """One drawn question. Its title is plain text; its other text is Markdown with `$LaTeX$`."""

    template: str
    title: str
    seed: int
    parameters: Mapping[str, Any]
    text: str
    parts: tuple[Part, ...]
    figures: tuple[Figure, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    hints: tuple[str, ...] = ()
    solution: str = ""

    def part(self, name: str) -> Part:
        for part in self.parts:
            if part.name == name:
                return part
        advice = suggest(str(name), (part.name for part in self.parts))
        raise UnknownPart(f"{self.template} has no part {quoted(name)}. {advice}")

    def evaluated(self) -> Self:
        """The same question, with every numeric answer to be worked out to a number."""
        parts = tuple(replace(part, key=part.key.demanding_evaluation()) for part in self.parts)
        return replace(self, parts=parts)

    def student_view(self) -> dict[str, Any]:
        """All that a student may see before answering. This is an allow-list: add with care."""
        return {
            "template": self.template,
            "title": self.title,
            "text": self.text,
            "figures": [figure._asdict() for figure in self.figures],
            "attachments": [attachment._asdict() for attachment in self.attachments],
            "parts": [part.student_view() for part in self.parts],
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "template": self.template,
            "title": self.title,
            # A string, since JavaScript rounds integers past 53 bits.
            "seed": str(self.seed),
            "parameters": dict(self.parameters),
            "text": self.text,
            "figures": [figure._asdict() for figure in self.figures],
            "attachments": [attachment._asdict() for attachment in self.attachments],
            "parts": [part.to_dict() for part in self.parts],
            "hints": list(self.hints),
            "solution": self.solution,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        return cls(
            template=data["template"],
            title=data["title"],
            seed=int(data["seed"]),
            parameters=data["parameters"],
            text=data["text"],
            parts=tuple(Part.from_dict(part) for part in data["parts"]),
            figures=tuple(Figure(**figure) for figure in data["figures"]),
            attachments=tuple(Attachment(**each) for each in data["attachments"]),
            hints=tuple(data["hints"]),
            solution=data["solution"],
        )
