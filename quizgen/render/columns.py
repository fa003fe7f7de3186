"""Lining up text in a fixed-width font."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width


def text_width(line: str) -> int:
    """Columns on screen: an accent takes none, and a Chinese character two."""
    return sum(0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1 for c in line)


def pad(line: str, width: int, side: str = "Left") -> str:
    spare = width - text_width(line)
    before = {"Right": spare, "Center": spare // 2}.get(side, 0)
    return " " * before + line + " " * (spare - before)


def beside(blocks: Sequence[str]) -> str:
    """Blocks of one or more lines, side by side and centred on one another."""
    columns = [block.split("\n") for block in blocks]
    height = max(map(len, columns), default=1)
    if height == 1:
        return "".join(blocks)
    rows = [""] * height
    for lines in columns:
        width, above = max(map(text_width, lines)), (height - len(lines)) // 2
        padded = [""] * above + lines + [""] * (height - above - len(lines))
        rows = [row + pad(line, width) for row, line in zip(rows, padded, strict=True)]
    return "\n".join(rows)
