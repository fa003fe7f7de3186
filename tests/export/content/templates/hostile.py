"""Every kind of part, with text in every place that some format might take for its own syntax."""

import quizgen as qg
from tests.export.samples import HOSTILE_MATHS, as_markdown, hostile


def said(place: str) -> str:
    return as_markdown(hostile(place))


@qg.template("hostile.kinds", hostile("title"))
def kinds(n: int = qg.one_of(5, 6, 7, 8, 10, 11, 12, 13)) -> qg.Question:
    x, y = qg.symbols("x y")
    menu = {"one": said("option"), "line": f"${HOSTILE_MATHS}$", "square": "$x^2$"}
    samples = {"one": [1, 1, 1], "line": [0, 1, 2], "square": [0, 1, 4]}

    def slip(value: object) -> qg.Mistake:
        return qg.Mistake("slip", value, f"{said('feedback')} ${HOSTILE_MATHS}$")

    return qg.Question(
        text=rf"""{said("text")}

            Let $n = @n$, ${HOSTILE_MATHS}$ and
            $$A = \begin{{bmatrix}} 1 & n \\ 3 & 4 \end{{bmatrix}}.$$

            | Name | Value |
            | --- | ---: |
            | {said("cell")} | $@n$ |""",
        figure=qg.figures.chain(["a<b", "c&d", "Zoë"])._replace(alt=hostile("alt")),
        attachments=[qg.Attachment("données & n.csv", f"n,note\n{n},{hostile('attachment')}\n")],
        parts=[
            qg.integer("integer", f"{said('prompt')} What is $2n$?", 2 * n, slip(n)),
            qg.number("number", r"What is $-\sqrt{n}$?", -qg.sqrt(n), slip(-n), weight=2.5),
            qg.vector("vector", "The first row of $A$.", [1, n], slip([1, 3]), given=[0]),
            qg.matrix("matrix", "$A$ itself.", [[1, n], [3, 4]], slip([[1, 3], [n, 4]])),
            qg.direction("direction", "The direction of its second column.", [n, 4], slip([4, n])),
            qg.conditions(
                "conditions",
                "Two numbers that sum to $n$.",
                [1, n - 1],
                slip([1, n]),
                entries=[x, y],
                must=[qg.holds(x + y, "=", n, "They have another sum.")],
            ),
            qg.expression("expression", "Differentiate $nx^2$.", 2 * n * x, slip(n * x)),
            qg.order("sequence", "Order these.", list(menu), slip(list(menu)[::-1]), labels=menu),
            qg.subset("set", "Which are vowels?", ["A", "E"], slip("ABE"), labels="ABCDE"),
            qg.choice("choice", "Which is first?", "one", slip("line"), options=menu, weight=0.5),
            qg.multi_select(
                "multi", "Which have $x$?", ["line", "square"], slip(list(menu)), options=menu
            ),
            qg.multi_select("empty", "Which are cubic?", [], slip(["square"]), options=menu),
            qg.span(
                "span",
                "Which represent $x + 1$?",
                ["one", "line"],
                slip(["line", "square"]),
                options=menu,
                features=samples,
                targets=[[1, 2, 3]],
                most=2,
            ),
        ],
        solution=f"{said('solution')} ${HOSTILE_MATHS}$",
    )
