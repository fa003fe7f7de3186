from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

import quizgen as qg
from quizgen.answers.conditions import Condition
from quizgen.subjects import feedforward as ff
from quizgen.subjects.linear import Matrix, Scalar, dot, subtract, transpose

CLAIMS = qg.Statements(
    {
        "one-layer": qg.Statement(
            True,
            "For each continuous function on $[0, 1]$, some network with one hidden ReLU layer "
            "stays within 0.001 of it.",
            "That is the theorem: enough short straight pieces follow any continuous curve.",
            "Think of adding up many narrow bumps.",
        ),
        "training": qg.Statement(
            False,
            "The theorem says that gradient descent finds a close fit given enough units.",
            "It says that good weights exist, and nothing about how to find them.",
            "Is the theorem about weights, or about an algorithm?",
        ),
        "new-data": qg.Statement(
            False,
            "By the theorem, a network that fits its training data is accurate elsewhere.",
            "Very different functions pass through the same points, and it may be any of them.",
            "Could a narrow bump hide between two training points?",
        ),
        "fixed-width": qg.Statement(
            False,
            "Some fixed number of ReLUs in one hidden layer is enough to get within 0.001 of "
            "every continuous function on $[0, 1]$.",
            "The width depends on the function: one with more wiggles needs more units.",
            "How many corners can a layer of that width make?",
        ),
        "exact": qg.Statement(
            False,
            "With enough ReLU units, a finite network equals $x^2$ exactly on $[0, 1]$.",
            "Its graph has finitely many straight pieces, so it can only come close to a curve.",
            "What does the graph of a ReLU network look like from very near?",
        ),
        "far-away": qg.Statement(
            True,
            r"Every finite ReLU network is more than 0.5 away from $\sin x$ at some real $x$.",
            "Past its last corner it is a straight line. The theorem is about bounded regions.",
            "What does the network do beyond its last corner?",
        ),
        "sigmoid": qg.Statement(
            True,
            "The theorem holds for sigmoid hidden units as well as for ReLUs.",
            "Two shifted sigmoids also make a bump, and bumps add up to any continuous curve.",
            "Try subtracting one steep sigmoid from another.",
        ),
        "identity": qg.Statement(
            False,
            "The theorem holds for identity hidden units, given enough of them.",
            "A sum of straight lines is a straight line, however many there are.",
            "What is a weighted sum of straight lines?",
        ),
        "depth": qg.Statement(
            True,
            "For some functions, a deep network needs far fewer units than one with a single "
            "hidden layer.",
            "A layer can double the number of straight pieces; a unit beside others adds just one.",
            "Does the theorem say that a single layer is economical?",
        ),
        "inputs": qg.Statement(
            False,
            "The theorem applies only to functions of a single input.",
            "It holds for any number of inputs, on a closed and bounded region.",
            "Recall what the theorem assumes about the function's domain.",
        ),
        "jump": qg.Statement(
            True,
            "No ReLU network is everywhere within 0.1 of a step function that jumps from 0 to 1.",
            "A network is continuous, so it has to pass through the heights in between.",
            "Can a network's graph get from one level to another without passing between them?",
        ),
        "output": qg.Statement(
            True,
            "The theorem needs no non-linear activation on the output unit.",
            "The hidden units supply the bends, and the output only weights and adds them.",
            "Where do the bends in a network's graph come from?",
        ),
    }
)


def _corners(stream: qg.Stream) -> Matrix:
    """A peak or a plateau, upright or upside down, whose slopes are short decimals."""
    left, height = stream.between(-4, 4), stream.choice((-4, -2, 1, 2, 3, 4, 6, 8))
    rise, flat, fall = (
        stream.choice((1, 2, 4)),
        stream.choice((0, 0, 1, 3)),
        stream.choice((1, 2, 4)),
    )
    top = [(left + rise, height), (left + rise + flat, height)]
    return ((left, 0), *dict.fromkeys(top), (left + rise + flat + fall, 0))


@lru_cache(maxsize=512)
def _bends_at(units: int, x: Scalar) -> Condition:
    nearest = qg.minimum(*[abs(k - x) for k in ff.numbered("k", units)])
    return qg.holds(nearest, "=", 0, f"None of your units bends at $x = {qg.latex(x)}$.")


@lru_cache(maxsize=1024)
def _passes(units: int, x: Scalar, y: Scalar) -> Condition:
    output = dot(ff.numbered("v", units), [qg.relu(x - k) for k in ff.numbered("k", units)])
    return qg.holds(output, "=", y, f"Your network has the wrong value at $x = {qg.latex(x)}$.")


@qg.template(
    "nets.approximation", "A bump from ReLUs", outcomes=["universal-approximation", "relu"]
)
def approximation(
    corners: Matrix = qg.drawn(
        _corners, "a bump's corners", like=qg.list_of(qg.list_of(ff.NUMBER, 2), 3, allow=(2, 8))
    ),
    claims: tuple[str, ...] = CLAIMS.pick(4),
) -> qg.Question:
    (xs, ys), units = transpose(corners), len(corners)
    qg.require(all(a < b for a, b in pairwise(xs)), "the corners go from left to right")
    qg.require(ys[0] == 0, "the first of the corners has height 0")
    slopes = [*(Fraction(d - b, c - a) for (a, b), (c, d) in pairwise(corners)), 0]
    changes = subtract(slopes, [0, *slopes[:-1]])
    qg.require(all(changes), "the slope changes at each of the corners")
    ends = (xs[0] - 2, 0), (xs[-1] + 2, ys[-1])
    bump = qg.conditions(
        "bump",
        "Give a row $(k_i, v_i)$ for each unit, so that the network equals $f$ for all $x$.",
        transpose([xs, changes]),
        qg.Mistake(
            "slopes-for-changes",
            transpose([xs, slopes]),
            "You gave each piece's slope. Earlier units stay on, so a new one adds to their slope.",
        ),
        qg.Mistake(
            "never-levelled",
            transpose([xs, [*changes[:-1], 0]]),
            "That is right up to the last corner. What does your network do after it?",
        ),
        entries=transpose([ff.numbered("k", units), ff.numbered("v", units)]),
        # With a unit at every corner there is none to spare, so these points settle all the rest.
        must=[
            *(_bends_at(units, x) for x in xs),
            *(_passes(units, x, y) for x, y in (*corners[1:], ends[1])),
        ],
    )
    return qg.Question(
        text=r"""The graph of $f$ joins @outline with straight lines, and is level before the first
            of these points and after the last. Build it from a hidden layer of @units ReLUs:

            $$\hat{f}(x) = \sum_{i=1}^{@units} v_i \max(0, x - k_i).$$""",
        figure=qg.figures.plot(
            qg.figures.line([ends[0], *corners, ends[1]]), x_label="x", y_label="f(x)"
        ),
        parts=[
            bump,
            CLAIMS.part(
                "claims",
                claims,
                "Bumps like this lead to the universal approximation theorem. Which are true?",
            ),
        ],
        hints=qg.Hints(
            question="Where does one unit bend, and what does it do to the slope from there on?",
            narrowing="Put a unit at each corner, weighted by the change of slope there.",
            fragment="The slope starts at 0, and becomes $@slope$ at $x = @first$.",
        ),
        solution=r"""A unit does nothing until $x = k_i$, and from there on adds $v_i$ to the slope.
            So each corner needs one unit, whose weight is the change of slope there:

            @trace

            The units may be listed in any order. Many narrow bumps, each of the right height, add
            up to something close to any continuous function on a closed interval.

            @why""",
    ).where(
        outline=", ".join(f"${qg.latex(corner)}$" for corner in corners),
        units=units,
        slope=slopes[0],
        first=xs[0],
        trace=qg.table(["$k_i$", "Slope after", "Change $v_i$"], transpose([xs, slopes, changes])),
        why=CLAIMS.explained(claims),
    )
