from fractions import Fraction
from functools import partial

import quizgen as qg
from quizgen.subjects.gridworld import STEPS, Cell, evaluate_random_policy, moves

MOST_CELLS = 160  # so that the answer fits in what a student may type
SIDE = (1, 32)
# Longer runs are not worked by hand, and most slips are not worth the time to trace in them.
EARLY = 20


def terminal_cells(rows: int, columns: int) -> tuple[Cell, ...]:
    def draw(stream: qg.Stream) -> tuple[Cell, ...]:
        cells = list(moves(rows, columns))
        return tuple(sorted(stream.sample(cells, stream.between(1, 2 if len(cells) > 2 else 1))))

    index = qg.between(0, SIDE[1] - 1, allow=(0, SIDE[1] - 1))
    like = qg.list_of(qg.row(index, index), 2, allow=(0, MOST_CELLS))
    return qg.drawn(draw, "one or two cells", like=like)


@qg.template(
    "rl.policy-evaluation", "Policy evaluation on a gridworld", outcomes=["policy-evaluation"]
)
def policy_evaluation(
    rows: int = qg.one_of(2, 2, 3, 3, 4, allow=SIDE),
    columns: int = qg.one_of(3, 3, 4, allow=SIDE),
    terminals: tuple[Cell, ...] = qg.given(terminal_cells),
    step_reward: Fraction = qg.one_of(-1.0, -1, -2, -3, -4, -8, 1, 2, allow=(-10_000, 10_000)),
    gamma: Fraction = qg.one_of(1, 1, 0.5, 0.6, 0.8, 0.9, allow=(0, 1)),
    sweeps: int = qg.given(
        lambda rows, columns: qg.one_of(3 if rows * columns <= 9 else 2, allow=(0, 1000))
    ),
) -> qg.Question:
    qg.require(rows * columns <= MOST_CELLS, f"rows × columns is at most {MOST_CELLS}")
    grid, ends = moves(rows, columns), dict.fromkeys(terminals, "end")
    qg.require(ends.keys() <= grid.keys(), "terminals lie within rows and columns, counted from 0")
    run = partial(evaluate_random_policy, rows, columns, ends, step_reward)
    trace, few = run(gamma, sweeps), min(sweeps, EARLY)
    final, previous = trace.after(sweeps), trace.after(max(sweeps - 1, 0))
    values = qg.matrix(
        "values",
        "What is the value of every cell after @count? Give 0 for a terminal cell.",
        final,
        qg.Mistake(
            "in-place",
            run(gamma, few, in_place=True).after(few),
            "You used new values as soon as you had them. Each sweep reads only the one before.",
            when=sweeps <= EARLY,
        ),
        qg.Mistake(
            "wall-worth-nothing",
            run(gamma, sweeps, bounce=False).after(sweeps),
            "A move into a wall leaves the agent where it is, so it counts that cell's own value.",
        ),
        qg.Mistake(
            "one-sweep-short",
            previous,
            "That is one sweep too few. The table of zeros is where you start, and is not a sweep.",
            when=sweeps <= EARLY,
        ),
        qg.Mistake(
            "no-discount",
            run(Fraction(1), few).after(few),
            r"The value of the cell that a move leads to is multiplied by $\gamma$.",
            when=gamma < 1 and sweeps <= EARLY,
        ),
        given=ends,
        abs=abs(step_reward) / 200,
        rel=0.002,
        evaluated=True,
    )
    shown = sorted({*range(1, min(sweeps, 3)), max(sweeps - 1, 0), sweeps} - {0}) or [0]
    tables = [qg.fill("$$v_{@k} = @v$$", k=k, v=trace.after(k)) for k in shown]
    # A cell beside a terminal one shows the most.
    cell = max(grid, key=lambda at: (at not in ends, any(to in ends for to in grid[at].values())))
    reached = [grid[cell].get(move, cell) for move in STEPS]
    example = qg.fill(
        r"""In the last sweep, moving up, right, down or left from row @row, column @column gives
        $@r + @gamma \times \frac{1}{4}\,(@terms) = @v$.""",
        row=cell[0],
        column=cell[1],
        r=step_reward,
        gamma=gamma,
        terms=qg.joined(previous[row][column] for row, column in reached),
        v=final[cell[0]][cell[1]],
    )
    return qg.Question(
        text=r"""An agent in this $@rows \times @columns$ gridworld moves up, right, down or left,
            each with probability $1/4$. The grid's edges are walls, and a move into one leaves the
            agent where it is. Every move earns the reward $@step_reward$, including one into a wall
            or into a terminal cell. A cell marked "end" is terminal, and its value stays at 0. The
            discount is $\gamma = @gamma$.

            Run iterative policy evaluation, starting with every value at 0. The sweeps are
            synchronous: each works out all its values from those of the sweep before.""",
        figure=qg.figures.grid(
            ends,
            size=(rows, columns),
            terminals=ends,
            row_headers=range(rows),
            column_headers=range(columns),
            description="A gridworld",
        ),
        parts=[values],
        hints=qg.Hints(
            question="Where do the four moves from a cell lead, and what were those cells worth?",
            narrowing=r"""Keep the old table beside the new one. Each new value is the reward plus
                $\gamma$ times the mean of four old values. At a wall, use the cell's own.""",
            fragment="""After one sweep every cell that is not terminal is worth $@step_reward$. In
                the second, only those beside a terminal cell differ from the rest.""",
        ),
        solution=r"""Each sweep sets $v_{k+1}(s) = r + \gamma \times \frac{1}{4} \sum v_k(s')$ in
            every cell that is not terminal, summing over the cells $s'$ that the four moves lead
            to. A move into a wall has $s' = s$.

            @tables

            @example""",
    ).where(
        count=f"{sweeps} sweep{'s' * (sweeps != 1)}",
        tables="\n\n".join(tables),
        example=example if sweeps and cell not in ends else "",
    )
