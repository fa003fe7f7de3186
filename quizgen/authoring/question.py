"""What a template returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from quizgen.authoring.parts import Collision, PartDraft
from quizgen.figures import Figure
from quizgen.variant import Attachment


class Hints(NamedTuple):
    """The rungs of the hint ladder. The solution is the fourth."""

    question: str
    narrowing: str
    fragment: str


@dataclass(kw_only=True, slots=True)
class Question:
    """Its texts are Markdown with `$LaTeX$`, and `@name` for a parameter, part or `where` value."""

    text: str
    parts: Sequence[PartDraft]
    figure: Figure | Sequence[Figure] = ()
    attachments: Sequence[Attachment] = ()
    hints: Sequence[str] = ()
    solution: str = ""
    values: dict[str, Any] = field(default_factory=dict, init=False)

    def where(self, **values: Any) -> Self:
        """Supply the holes that are neither parameters nor parts."""
        self.values |= values
        return self

    @property
    def figures(self) -> Sequence[Figure]:
        return (self.figure,) if isinstance(self.figure, Figure) else self.figure

    def collisions(self) -> list[Collision]:
        return [collision for part in self.parts for collision in part.collisions]

    def __post_init__(self) -> None:
        names = [part.name for part in self.parts]
        if not names or len(set(names)) < len(names):
            raise ValueError("a question needs at least one part, each with a name of its own")
        for place, part in enumerate(self.parts):
            for used in part.parts_used:
                if used not in names[:place]:
                    raise ValueError(f"{part.name} is worked out from {used}, so list that first")
