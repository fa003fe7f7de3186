from fractions import Fraction

import quizgen as qg
from quizgen.subjects.linear import dot, scale

PINNABLE = (-1000, 1000)
ALPHAS = [Fraction(n, 1000) for n in (1, 2, 4, 5, 8, 10, 15, 20, 25, 30, 40, 50, 80, 100, 150, 200)]
EFFECTS = {
    "short": "It moves towards the target, and does not pass it.",
    "past": "It passes the target, but ends nearer to it than before.",
    "worse": "It passes the target, and ends no nearer to it than before.",
}


def _effect(gain: float | Fraction) -> str:
    """`gain` is the share of the error by which the estimate moves."""
    return "short" if gain <= 1 else "past" if gain < 2 else "worse"


def _alpha(x: tuple[Fraction, ...], factor: Fraction) -> Fraction:
    def draw(stream: qg.Stream) -> Fraction:
        """Each effect about as often, and from a step size that suits the old features."""
        norm, wanted = sum([float(entry) ** 2 for entry in x]), stream.choice(list(EFFECTS))
        most, scaled = 0.95 / (norm or 1), norm * float(factor) ** 2
        # The margin keeps rounding from deciding the cases on a boundary.
        fitting = [
            alpha
            for alpha, size in zip(ALPHAS, map(float, ALPHAS), strict=True)
            if size < most and _effect(size * scaled + 1e-6) == wanted and 0.1 < size * scaled < 12
        ]
        return stream.choice(fitting or ALPHAS[:4])

    return qg.drawn(draw, "0.001 to 0.2", like=qg.decimals(0.1, 1, allow=(1e-9, 10)))


@qg.template("features.scaling", "What scaled features do to a step", outcomes=["step-size"])
def scaling(
    x: tuple[Fraction, ...] = qg.list_of(
        qg.one_of(-2, -1, 0.5, 1, 1, 2, 3, allow=PINNABLE), qg.between(2, 3), allow=(1, 10)
    ),
    factor: Fraction = qg.one_of(0.5, 2, 2, 3, 3, 4, 5, 10, allow=PINNABLE),
    alpha: Fraction = qg.given(_alpha),
    estimate: Fraction = qg.decimals(-3, 6, step=1, allow=PINNABLE),
    target: Fraction = qg.decimals(-3, 8, step=1, allow=PINNABLE),
) -> qg.Question:
    qg.require(any(x) and factor, "x is not all 0, and factor is not 0")
    qg.require(target != estimate, "the target differs from the estimate")
    c, rate, error = map(qg.as_formula, (factor, alpha, target - estimate))
    scaled, push = scale(c, x), rate * error
    step = qg.vector(
        "step",
        "With the new features, what does the update add to each weight? Give a fall as negative.",
        scale(push, scaled),
        qg.Mistake("old-features", scale(push, x), "The gradient is the new feature vector."),
        evaluated=True,
    )
    moves = tuple(step)
    change = qg.number(
        "change",
        "What is the resulting change in the estimate for $S$, after minus before?",
        dot(moves, scaled),
        qg.Mistake(
            "scaled-once",
            dot(moves, x),
            "The new estimate multiplies the changed weights by the new features too.",
        ),
        evaluated=True,
    )
    gain = change / error
    outcome = _effect(gain.value)
    compare = "Set the change in the estimate beside the error, and beside twice the error."
    effect = qg.choice(
        "effect",
        "What happens to the estimate for $S$?",
        outcome,
        *[qg.Mistake(f"said-{name}", name, compare, when=name != outcome) for name in EFFECTS],
        options=EFFECTS,
        shuffle=False,
    )
    ratio = qg.number(
        "ratio",
        "What is the ratio of that change to the one that the update would make without scaling?",
        c**2,
        qg.Mistake("weight-ratio", c, "That is the ratio for the weights. The features act twice."),
        evaluated=True,
        possible=(0, None),
    )
    matching = qg.number(
        "matching",
        r"""With the new features, which step size changes the estimate by as much as $\alpha$
            would with the old ones?""",
        rate / ratio,
        qg.Mistake(
            "scaled-once", rate / c, "That restores the change in the weights, not in the estimate."
        ),
        qg.Mistake("multiplied", rate * ratio, "The step size has to undo the scaling."),
        rel=0.005,
        evaluated=True,
    )
    return qg.Question(
        text=r"""A linear estimate $\hat{v}(S) = \mathbf{w}^\top \mathbf{x}(S)$ learns towards a
            target $U$ by the update

            $$\mathbf{w} \leftarrow \mathbf{w} + \alpha\,[U - \hat{v}(S)]\,\nabla \hat{v}(S),$$

            with $\alpha = @alpha$. A state $S$ has the features $\mathbf{x}(S) = @x$, the estimate
            $@estimate$ and the target $U = @target$.

            Before the update, every feature is multiplied by $@factor$. The weights are divided by
            $@factor$, so that the estimate is still $@estimate$.""",
        parts=[step, change, effect, ratio, matching],
        hints=qg.Hints(
            question="Where do the features come in: in the update, in the estimate, or in both?",
            narrowing=r"""The gradient of a linear estimate is its feature vector. A change
                $\Delta\mathbf{w}$ moves the estimate by its dot product with the features.""",
            fragment="The new features are $@scaled$, and the error is $@error$.",
        ),
        solution=r"""The new features are $\tilde{\mathbf{x}} = @scaled$, which is also the
            gradient, and the error is $@target - @estimate = @error$. So

            $$\Delta\mathbf{w} = @alpha \times @error \times @scaled = @step,$$

            and the estimate changes by $\Delta\mathbf{w}^\top \tilde{\mathbf{x}} = @change$. That
            is $@gain$ times the error. @effect

            The factor enters once in the step and again in the estimate, so the change is
            $@factor^2 = @ratio$ times what it was, and the step size that undoes this is
            $@alpha / @ratio = @matching$. A step size suits one scale of features only, which is
            why it is often divided by $\mathbf{x}^\top \mathbf{x}$.""",
    ).where(scaled=scaled, error=error, gain=gain)
