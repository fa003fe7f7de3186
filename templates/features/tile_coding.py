from fractions import Fraction

import quizgen as qg

TILES = 5
WEIGHTS = qg.list_of(qg.decimals(-1, 2, allow=(-10_000, 10_000)), TILES, allow=(1, 32))


def active_tiles(state: Fraction, width: Fraction, tilings: int, direction: int = 1) -> list[int]:
    """floor((state + k·width/tilings)/width), counted in shifts so as to need one division."""
    shifts = state * tilings // width
    return [(shifts + direction * k) // tilings for k in range(tilings)]


@qg.template("features.tile-coding", "Active tiles and one update", outcomes=["tile-coding"])
def tile_coding(
    tilings: int = qg.one_of(2, 3, 3, 4, 4, allow=(1, 16)),
    width: Fraction = qg.given(
        lambda tilings: qg.one_of(tilings / 2, tilings, 2 * tilings, allow=(0.001, 10_000))
    ),
    state: Fraction = qg.given(
        lambda width: qg.decimals(width // 1, (TILES - 1) * width, allow=(0, 10**6))
    ),
    weights: tuple[tuple[Fraction, ...], ...] = qg.given(
        lambda tilings: qg.list_of(WEIGHTS, tilings, allow=(1, 16))
    ),
    target: Fraction = qg.decimals(-2, 6, step=0.5, allow=(-10_000, 10_000)),
    alpha: Fraction = qg.one_of(0.02, 0.05, 0.1, 0.15, 0.2, allow=(0, 1)),
) -> qg.Question:
    qg.require(len(weights) == tilings, "weights has one row for each of the tilings")
    tiles = len(weights[0])
    qg.require(all(len(row) == tiles for row in weights), "the rows of weights are equally long")
    indices = active_tiles(state, width, tilings)
    qg.require(indices[-1] < tiles, "the state lies in a tile that has a weight, in every tiling")
    shift = width / tilings
    qg.prefer(indices[0] != indices[-1], "the shifts change which tile is active")
    qg.prefer(state % shift != 0, "the state is not on the edge of a tile")
    active = qg.vector(
        "active",
        "Give the number of the active tile in each tiling, starting with tiling 0.",
        indices,
        qg.Mistake(
            "shifted-right",
            active_tiles(state, width, tilings, -1),
            "The tilings move left, so the state lies further along in each, not less far.",
        ),
        qg.Mistake("counted-from-one", [k + 1 for k in indices], "Tiles are numbered from 0."),
        qg.Mistake("not-shifted", indices[:1] * tilings, "Each tiling has its own tile edges."),
        exact=True,
        evaluated=True,
    )
    total = qg.total(qg.pick(row, tile) for row, tile in zip(weights, active, strict=True))
    value = qg.number(
        "value",
        r"What is $\hat{v}(s)$ before the update?",
        total,
        qg.Mistake("mean-for-sum", total / tilings, "The active weights are added, not averaged."),
        abs=0.001,
        rel=0.002,
    )
    error = target - value
    qg.prefer(0.5 <= abs(error.rough) < 10, "the error is neither tiny nor huge")
    step = alpha * error
    new_value = qg.number(
        "new_value",
        r"What is $\hat{v}(s)$ after the update?",
        value + tilings * step,
        qg.Mistake("one-step-in-all", value + step, "Every active weight takes that step."),
        qg.Mistake("moved-away", value - tilings * step, "The estimate moves towards the target."),
        abs=0.001,
        rel=0.002,
    )
    starts = [-k * shift for k in range(tilings)]
    rows = ((k, start, *row) for k, (start, row) in enumerate(zip(starts, weights, strict=True)))
    trace = ((k, state - starts[k], tile, weights[k][tile]) for k, tile in enumerate(indices))
    return qg.Question(
        text=r"""A linear value function tile-codes a number $s$ with @tilings tilings, whose tiles
            are $@width$ wide. Tiling 0 starts at 0, and each further tiling is shifted left by
            $@shift$. Within a tiling the tiles are numbered from 0, and each includes its left
            edge but not its right. The tiles have these weights:

            @weight_table

            The state is $s = @state$. One update towards the target $U = @target$ adds
            $\alpha\,(U - \hat{v}(s))$ to each active weight, where $\alpha = @alpha$.""",
        figure=qg.figures.tilings(starts, width, tiles),
        parts=[active, value, new_value],
        hints=qg.Hints(
            question="How far is the state from the start of each tiling, in tile widths?",
            narrowing=r"""Divide that distance by the width and round down. $\hat{v}(s)$ is the sum
                of the active weights, and every one of them is updated.""",
            fragment="In the last tiling the state is $@furthest$ from the start.",
        ),
        solution=r"""Divide the state's distance from the start of each tiling by $@width$, and
            round down.

            @trace

            The active tiles are $@active$, and their weights add up to $\hat{v}(s) = @value$.

            Each of them moves by $@alpha \times (@target - @value) = @step$, so the estimate
            becomes $@value + @tilings \times @step = @new_value$.""",
    ).where(
        weight_table=qg.table(["Tiling", "Starts at", *(f"Tile {n}" for n in range(tiles))], rows),
        trace=qg.table(["Tiling", "Distance from its start", "Active tile", "Weight"], trace),
        furthest=state - starts[-1],
        shift=shift,
        step=step,
    )
