import quizgen as qg

COSTS = (1, 1000)
OFFSETS = (1, 15)


@qg.template("search.relaxed-heuristic", "A heuristic for a grid", outcomes=["heuristics"])
def relaxed_heuristic(
    across: int = qg.between(2, 9, allow=COSTS),
    upright: int = qg.between(2, 9, allow=COSTS),
    diagonal: int = qg.given(
        lambda across, upright: qg.between(
            max(across, upright), across + upright - 1, allow=(1, 2000)
        )
    ),
    columns: int = qg.between(2, 7, allow=OFFSETS),
    rows: int = qg.between(2, 5, allow=OFFSETS),
) -> qg.Question:
    qg.require(
        max(across, upright) <= diagonal <= across + upright,
        "diagonal is at least across and upright, and at most their sum",
    )
    qg.prefer(columns != rows and across != upright, "the two directions differ")
    slants, spare = min(columns, rows), abs(columns - rows)
    wide = columns > rows
    straight = across if wide else upright
    least = slants * diagonal + spare * straight
    relaxed = qg.integer(
        "relaxed",
        "Relax the problem by removing the walls. What is the least cost from R to G then?",
        least,
        qg.Mistake(
            "no-diagonals",
            columns * across + rows * upright,
            "That uses straight moves only, and so may overestimate. Is a diagonal move cheaper?",
        ),
        qg.Mistake(
            "diagonals-only",
            slants * diagonal,
            "The diagonal moves bring the robot into line with the goal. It has further to go.",
        ),
    )
    a, b = qg.symbols("a b")
    example = [across, diagonal - across] if wide else [diagonal - upright, upright]
    weights = qg.conditions(
        "weights",
        r"""Let $h = a\,x + b\,y$ for a cell that is $x$ columns and $y$ rows away from the goal.
        Choose $a \ge 0$ and $b \ge 0$ so that $h$ is admissible on every map, and as large as
        possible at R.""",
        example,
        qg.Mistake(
            "manhattan",
            [across, upright],
            "That suits a robot with only straight moves. Try it one diagonal move from the goal.",
        ),
        qg.Mistake(
            "diagonal-halved",
            [qg.as_formula(diagonal) / 2] * 2,
            "Sharing the diagonal's cost equally is not best: R is further away in one direction.",
            when=2 * straight > diagonal and diagonal <= 2 * min(across, upright),
        ),
        entries=[a, b],
        must=[
            qg.holds(qg.minimum(a, b), ">=", 0, "Neither weight may be negative."),
            qg.holds(a, "<=", across, "That overestimates for a cell beside the goal."),
            qg.holds(b, "<=", upright, "That overestimates for the cell above the goal."),
            qg.holds(a + b, "<=", diagonal, "That overestimates one diagonal move from the goal."),
            qg.holds(columns * a + rows * b, ">=", least, "Admissible, but it can be larger at R."),
        ],
    )
    return qg.Question(
        text="""A robot moves on a grid, where some cells may be walls. A move to the next cell
            costs @across to the left or right, @upright up or down, and @diagonal diagonally. The
            robot R is $x = @columns$ columns and $y = @rows$ rows away from the goal G.""",
        figure=qg.figures.grid(
            {(rows, 0): "R", (0, columns): "G"},
            size=(rows + 1, columns + 1),
            walls=[(row, columns // 2) for row in range(1, rows + 1) if columns > 1],
            description="One such map",
        ),
        parts=[relaxed, weights],
        hints=qg.Hints(
            question="Can removing walls ever make the cheapest route dearer?",
            narrowing="""With no walls, move diagonally until in line with the goal. For the
                weights, no single move may lower $h$ by more than it costs.""",
            fragment=r"A cell beside the goal has $h = a$, so $a \le @across$.",
        ),
        solution=r"""With no walls, the robot moves diagonally until it is in line with the goal,
            and then straight on: $@slants \times @diagonal + @spare \times @straight = @relaxed$.
            Walls can only add to that, so a relaxed problem's cost is an admissible heuristic.

            The cells one move from the goal need $a \le @across$, $b \le @upright$ and
            $a + b \le @diagonal$. These are also enough, since no move then lowers $h$ by more than
            it costs. At R, $h = @offsets$, so give $@favoured$ all that it can take and the other
            weight what is left: $(a, b) = @weights$. Then $h = @relaxed$ at R, and no heuristic
            that is admissible on every map can be larger.""",
    ).where(
        slants=slants,
        spare=spare,
        straight=straight,
        offsets=columns * a + rows * b,
        favoured="a" if wide else "b",
    )
