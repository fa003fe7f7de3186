from collections.abc import Sequence
from fractions import Fraction

import quizgen as qg
from quizgen import lessons
from quizgen.lessons.runs import Findings
from quizgen.subjects import maze_runs
from quizgen.subjects.actor_critic import maze_figure

NEUTRAL, BIASED = {"start": "neutral"}, {"start": "biased"}
STARTS = {"neutral": (0.5, 0.5, 0.5), "biased": (0.5, 0.99, 0.99)}
TURN = lessons.Observation(
    "turn",
    "After 100 trials, which way do the rats turn at A?",
    {"left": "Mostly left, to B", "right": "Mostly right, to C", "even": "Each way about equally"},
)
LEFT, EVEN, RIGHT = 0.99, 0.5, 0.01


def rewards(seed: int) -> list[Fraction]:
    big, small = qg.Stream(f"maze {seed}").choice([(5, 2), (6, 2), (5, 1.5), (4, 1.5), (6, 2.5)])
    return [Fraction(reward) for reward in (0, big, small, 0)]


def brief(seed: int) -> lessons.Brief:
    return lessons.Brief(
        rf"""Each of {maze_runs.RATS} rats runs this maze 100 times, from A to one of its ends. A
        rat's **critic** learns a value $v$ for each junction. Its **actor** makes a turn more
        likely whenever the result beats that value, that is, when
        $\delta = r + v(u') - v(u)$ is positive. Both learn at the rate 0.5, and the actor's softmax
        has $\beta = 1$.

        These rats come with a habit: at B and at C they start out turning **left 99 times in
        100**. At A they have no preference, and all their values start at 0.""",
        maze_figure(rewards(seed)),
    )


def experiment(
    seed: int,
    start: str | Sequence[float] = "neutral",
    ends: Sequence[int] = range(4),
    frozen: str | None = None,
) -> lessons.Run:
    """`start` is the chance of left at each junction, and `ends` reorders the rewards."""
    p_left = STARTS[start] if isinstance(start, str) else start
    return maze_runs.show(seed, [rewards(seed)[end] for end in ends], p_left, frozen)


def compare(biased: Findings, neutral: Findings) -> str:
    return f"""With the habit, your rats ended up turning left at A only
        **{biased["p_left"][0]:.0%}** of the time. They seldom tried the right turn at B, so their
        critics put B at **{biased["v"][1]:.1f}** and C at **{biased["v"][2]:.1f}**. Once A had
        learnt to avoid B, there were few chances to find out better.

        Without the habit, B came to be worth **{neutral["v"][1]:.1f}**, and they turned left at A
        **{neutral["p_left"][0]:.0%}** of the time. The maze was the same."""


def variation(text: str, expected: str, why: str, **settings: object) -> lessons.Variation:
    return lessons.Variation(text, settings, TURN, expected, why)


LESSON = lessons.Lesson(
    title="A habit in a maze",
    summary="Give some rats a bad habit, and see what they learn.",
    seeds=16,
    brief=brief,
    experiment=experiment,
    selects={
        "start": lessons.Select("Start", {"biased": "99% left at B and C", "neutral": "No habit"})
    },
    prediction=lessons.Prediction(TURN, [BIASED, NEUTRAL], compare),
    steps=[
        lessons.Step("Run the rats with the habit. Which junction gains value first?", BIASED),
        lessons.Exercise("rl.maze-values"),
        lessons.Step("Now run rats with no habit, and keep an eye on the value of B.", NEUTRAL),
        lessons.Exercise("rl.actor-critic"),
    ],
    hints=qg.Hints(
        "No reward follows the turn at A. What, then, makes one turn there look better?",
        "Work out $v(B)$ and $v(C)$ for the turns that the rat takes now, and not the best ones.",
        r"""If B pays 0 on the left and 10 on the right, a rat that goes left 99 times in 100 has
        $v(B) = 0.99 \times 0 + 0.01 \times 10 = 0.1$.""",
    ),
    answer="""A learns to turn towards the junction with the higher value, and a value is what the
        *present* policy earns from there. A habit that hides a reward steers the rat away from it,
        and then keeps it from the visits that would break the habit.""",
    gate=[
        variation(
            "The habit is reversed: 99% **right** at both B and C.",
            "left",
            "Now the habit finds the large reward at B, and nothing at C.",
            start=(EVEN, RIGHT, RIGHT),
        ),
        variation(
            "The habit is 99% left at B only. There is none at C.",
            "right",
            "C soon learns to collect its reward, while B still looks empty.",
            start=(EVEN, LEFT, EVEN),
        ),
        variation(
            "The habit is 99% right at C only. There is none at B.",
            "left",
            "This habit hides only the small reward.",
            start=(EVEN, EVEN, RIGHT),
        ),
        variation(
            "The habit is 99% left at B and C, but the two rewards at B swap sides.",
            "left",
            "The habit now leads straight to the large reward.",
            start="biased",
            ends=(1, 0, 2, 3),
        ),
        variation(
            "The habit is 99% right at B and C, but the two rewards swap sides at each of them.",
            "right",
            "This mirrors your first run: the habit finds nothing at B, and a little at C.",
            start=(EVEN, RIGHT, RIGHT),
            ends=(1, 0, 3, 2),
        ),
        variation(
            "The habit is 99% left at B and C, but the large and the small reward change places.",
            "right",
            "The habit collects the large reward at C, and nothing at B.",
            start="biased",
            ends=(0, 2, 1, 3),
        ),
        variation(
            "The habit is 99% right at B and C, but the large and the small reward change places.",
            "left",
            "The habit finds the small reward at B, and hides the large one at C.",
            start=(EVEN, RIGHT, RIGHT),
            ends=(0, 2, 1, 3),
        ),
        variation(
            "There is no habit, but the critic is switched off: every value stays at 0.",
            "even",
            r"At A, $\delta$ is then always 0. Only the critic carries news of a reward back to A.",
            frozen="critic",
        ),
        variation(
            "There is no habit, but the actor is switched off. The critic learns as usual.",
            "even",
            "The critic learns that B is the better junction, but values alone change no choice.",
            frozen="actor",
        ),
    ],
    takeaway="A critic values what the policy does now, so a habit later on can mislead a choice.",
)
