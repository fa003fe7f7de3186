"""An instructor's own templates: one with all the trimmings, and one with every kind of part."""

import quizgen as qg


@qg.template("own.drop", "Tomorrow's exam")
def drop(seconds: int = qg.between(2, 9)) -> qg.Question:
    laws = {"linear": "$h \\propto t$", "square": "$h \\propto t^2$"}
    return qg.Question(
        text="A stone falls for @seconds seconds.",
        figure=qg.figures.chain(["let go", "fall", "land"]),
        attachments=[qg.Attachment("drop.csv", f"t,h\n{seconds},?\n")],
        parts=[
            qg.number("height", "How far?", 5 * seconds**2),
            qg.choice("law", "Which law holds?", "square", options=laws),
        ],
    )


@qg.template("own.kinds", "Every kind of part")
def kinds(n: int = qg.between(2, 9)) -> qg.Question:
    x, y = qg.symbols("x y")
    menu = {"one": "$1$", "line": "$x$", "square": "$x^2$"}
    samples = {"one": [1, 1, 1], "line": [0, 1, 2], "square": [0, 1, 4]}
    return qg.Question(
        text=r"Let $n = @n$ and $$A = \begin{bmatrix} 1 & n \\ 3 & 4 \end{bmatrix}.$$",
        figure=qg.figures.chain(["read", "think", "answer"]),
        attachments=[qg.Attachment("n.csv", f"n\n{n}\n")],
        parts=[
            qg.integer("integer", "What is $2n$?", 2 * n),
            qg.number("number", r"What is $\sqrt{n}$?", qg.sqrt(n)),
            qg.vector("vector", "The first row of $A$.", [1, n]),
            qg.matrix("matrix", "$A$ itself.", [[1, n], [3, 4]]),
            qg.direction("direction", "The direction of its second column.", [n, 4]),
            qg.conditions(
                "conditions",
                "Two numbers that sum to $n$.",
                [1, n - 1],
                entries=[x, y],
                must=[qg.holds(x + y, "=", n, "They have another sum.")],
            ),
            qg.conditions(
                "impossible",
                "Two numbers that sum to both 0 and $n$.",
                None,
                entries=[x, y],
                must=[qg.holds(x + y, "=", total, "They have another sum.") for total in (0, n)],
                or_none=True,
            ),
            qg.expression("expression", "Differentiate $nx^2$.", 2 * n * x),
            qg.order("sequence", "Go up by degree, and start again.", [*menu, "one"], labels=menu),
            qg.subset("set", "Which are vowels?", ["A", "E"], labels="ABCDE"),
            qg.choice("choice", "Which is constant?", "one", options=menu),
            qg.multi_select("multi", "Which are zero at 0?", ["line", "square"], options=menu),
            qg.multi_select("empty", "Which are cubic?", [], options=menu),
            qg.span(
                "span",
                "Which represent $x + 1$?",
                ["one", "line"],
                options=menu,
                features=samples,
                targets=[[1, 2, 3]],
                most=2,
            ),
        ],
    )
