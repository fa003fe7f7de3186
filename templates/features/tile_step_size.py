import quizgen as qg

TILES = 64


@qg.template(
    "features.tile-step-size", "A step size for tile coding", outcomes=["step-size", "tile-coding"]
)
def tile_step_size(
    tilings: int = qg.between(2, 32, allow=(1, 10_000)),
    tau: int = qg.one_of(5, 10, 20, 25, 40, 50, 100, 200, 250, 500, 1000, allow=(1, 10**9)),
) -> qg.Question:
    norm = qg.integer(
        "norm",
        r"What is $\mathbf{x}(s)^\top \mathbf{x}(s)$?",
        tilings,
        qg.Mistake("all-tiles", TILES * tilings, "That counts every feature. Most of them are 0."),
        qg.Mistake("squared-count", tilings**2, "Square each feature, then add; not the reverse."),
        qg.Mistake("one-tile", 1, "A state lies in one tile of every tiling, not one tile in all."),
        possible=(1, None),
    )
    alpha = qg.number(
        "alpha",
        r"What is $\alpha$?",
        1 / (tau * norm),
        qg.Mistake(
            "norm-left-out",
            1 / qg.as_formula(tau),
            "Every active weight moves at once, so each must move by less.",
        ),
        qg.Mistake("norm-on-top", norm / tau, "More active features call for a smaller step size."),
        rel=0.005,
        evaluated=True,
    )
    return qg.Question(
        text=r"""A linear value function uses tile coding with @tilings tilings of a square state
            space. Each tiling has 64 tiles, and each tile has one feature, which is 1 if the state
            is in that tile and 0 if not.

            To learn in about $\tau = @tau$ experiences of a state, whatever the scale of its
            features $\mathbf{x}(s)$, the step size is set to
            $$\alpha = \frac{1}{\tau\,\mathbf{x}(s)^\top \mathbf{x}(s)}.$$""",
        parts=[norm, alpha],
        hints=qg.Hints(
            question="In how many tiles of one tiling does a state lie?",
            narrowing=r"""$\mathbf{x}^\top \mathbf{x}$ adds up the squares of the features. For
                features that are 0 or 1, it counts the ones.""",
            fragment="Each tiling contributes 63 zeros and a single 1.",
        ),
        solution=r"""A state lies in exactly one tile of each tiling, so it has one feature of 1 for
            each tiling and the rest are 0. Hence $\mathbf{x}(s)^\top \mathbf{x}(s) = @norm$ for
            every state, and
            $$\alpha = \frac{1}{@tau \times @norm} = @alpha.$$

            An update changes $\hat{v}(s)$ by $\alpha\,\mathbf{x}^\top \mathbf{x}$ times the error,
            so with this step size it closes $1/@tau$ of the gap.""",
    )
