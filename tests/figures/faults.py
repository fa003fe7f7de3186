"""Finds faults in an SVG from its geometry alone. It shares no code with the drawing."""

import math
from itertools import combinations, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
TAG_MARGIN = 7


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    name: str = ""
    radius: float = 0

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        down = min(self.bottom, other.bottom) - max(self.top, other.top)
        return across > 0 and down > 0

    def depth(self, x, y):
        """How far inside the rounded outline the point is; negative outside."""
        across = max(self.left - x, x - self.right) + self.radius
        down = max(self.top - y, y - self.bottom) + self.radius
        return self.radius - math.hypot(max(across, 0), max(down, 0)) - min(max(across, down), 0)

    def grown(self, by):
        return Rect(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def corners(self):
        return [(x, y) for x in (self.left, self.right) for y in (self.top, self.bottom)]


def estimated_labels(root):
    """Boxes from Arial's typical widths; the browser test supplies measured ones."""
    labels = []
    for element in root.iter(f"{SVG}text"):
        size, x, y = (float(element.get(name)) for name in ("font-size", "x", "y"))
        width = size * sum(0.27 if c in " .,:/()-ijlftrI₁₂₃₄" else 0.55 for c in element.text)
        left = (
            x - width * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "middle")]
        )
        labels.append(Rect(left, y - 0.8 * size, left + width, y + 0.2 * size, element.text))
    return labels


def rectangle(element):
    x, y, width, height = (float(element.get(n)) for n in ("x", "y", "width", "height"))
    return Rect(x, y, x + width, y + height, radius=float(element.get("rx", 0)))


def outlines(root):
    """Every outlined rectangle. Nodes are the rounded ones."""
    return [rectangle(element) for element in root.iter(f"{SVG}rect") if element.get("stroke")]


def tags(root):
    """The patches behind labels that interrupt their edges."""
    return [rectangle(e) for e in root.iterfind(f"{SVG}rect[@rx='4']") if not e.get("stroke")]


def lines(root):
    """Each stroked path's segments, but for a plot's faint rulings, which text may cover."""
    return [
        [
            segment
            for move in element.get("d").replace("Z", "").split("M")
            for segment in pairwise(tuple(map(float, pair.split(","))) for pair in move.split())
        ]
        for element in root.iter(f"{SVG}path")
        if element.get("stroke") and float(element.get("stroke-opacity", 1)) > 0.2
    ]


def segments(root):
    return [segment for line in lines(root) for segment in line]


def enters(segment, rect, depth):
    (ax, ay), (bx, by) = segment
    if not rect.overlaps(Rect(min(ax, bx) - 1, min(ay, by) - 1, max(ax, bx) + 1, max(ay, by) + 1)):
        return False
    steps = 1 + int(math.dist(*segment) / 4)
    points = ((ax + (bx - ax) * i / steps, ay + (by - ay) * i / steps) for i in range(steps + 1))
    return any(rect.depth(*point) > depth for point in points)


def faults(svg, labels=None):
    root = ElementTree.fromstring(svg)
    labels = estimated_labels(root) if labels is None else labels
    frame = Rect(*map(float, root.get("viewBox").split()))
    shapes, strokes = outlines(root), segments(root)
    found = [f"{a.name} overlaps {b.name}" for a, b in combinations(labels, 2) if a.overlaps(b)]
    for label in labels:
        if any(frame.depth(*corner) < 0 for corner in label.corners()):
            found.append(f"{label.name} leaves the frame")
        if any(enters(stroke, label, 0.5) for stroke in strokes):
            found.append(f"{label.name} is struck through")
        for shape in filter(label.overlaps, shapes):
            depths = [shape.depth(*corner) for corner in label.corners()]
            if min(depths) < -1 and max(depths) > 1:
                found.append(f"{label.name} crosses an outline")
    nodes = [shape for shape in shapes if shape.radius]
    if any(enters(stroke, node, 1.5) for node in nodes for stroke in strokes):
        found.append("an edge passes through a node")
    edges = lines(root)
    for near in (tag.grown(TAG_MARGIN) for tag in tags(root)):
        if sum(any(enters(segment, near, 0) for segment in edge) for edge in edges) > 1:
            found.append("a tag is near a second edge")
    return found
