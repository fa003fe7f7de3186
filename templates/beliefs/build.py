from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from math import lcm

import quizgen as qg
from quizgen.subjects.belief_graphs import Parents, separated
from quizgen.subjects.probability import PROBABILITY, Factor, chance, multiply

Claim = tuple[str, str, str]
"""Two variables in alphabetical order, and the one that they are independent given, or ""."""

NAMES = ("A", "B", "C")
CLAIMS: list[Claim] = [
    (x, y, given)
    for (x, y), third in zip(combinations(NAMES, 2), "CBA", strict=True)
    for given in ("", third)
]
# Every connected network, as its arrows: "AB BC" is A → B → C.
NETWORKS = sorted(
    {
        " ".join(sorted(arrows))
        for x, y, z in permutations(NAMES)
        for count in (2, 3)
        for arrows in combinations((x + y, x + z, y + z), count)
    }
)
TWO_ARROWS = [network for network in NETWORKS if network.count(" ") == 1]
SHAPES = ("01 12", "01 02", "01 12", "02 12", "02 12", "01")


def parents_in(network: str) -> Parents:
    return {name: [arrow[0] for arrow in network.split() if arrow[1] == name] for name in NAMES}


@cache
def claims_of(network: str) -> frozenset[Claim]:
    """With three variables, a network encodes just the distributions in which all these hold."""
    return frozenset(c for c in CLAIMS if separated(parents_in(network), c[0], c[1], list(c[2])))


def hidden_structure(stream: qg.Stream) -> tuple[Fraction, ...]:
    network = stream.choice(SHAPES).translate(str.maketrans("012", "".join(stream.shuffled(NAMES))))
    tables = []
    for name, own in parents_in(network).items():
        tenths = stream.sample((1, 3, 5, 7, 9) if stream.below(2) else (2, 4, 6, 8), 2 ** len(own))
        tables.append(Factor((name, *own), tenths + [10 - tenth for tenth in tenths]))
    return tuple(Fraction(count, 1000) for count in multiply(tables).values)


def compare(table: Factor, claim: Claim) -> tuple[bool, str]:
    """Whether the claim holds, and the conditional probabilities that show it."""
    x, y, given = claim
    (third,) = set(NAMES) - {x, y}
    slices = {"": table.sum_out(third)}
    if given:
        lower = given.lower()
        slices = {f", {n}{lower}": table.condition({given: not n}) for n in ("", r"\neg ")}
    holds, gap, lines = True, 0.0, []
    for context, (_, (tt, tf, ft, ff)) in slices.items():
        if not (tt + ft and tf + ff):
            lines.append(f"${y}$ takes at most one value" + f" with ${context[2:]}$" * bool(given))
            continue
        same = tt * ff == tf * ft
        holds &= same
        sides = tt / (tt + ft), tf / (tf + ff)
        gap = max(gap, abs(sides[0] - sides[1]))
        left, right = (chance(x.lower(), n + y.lower() + context) for n in ("", r"\neg "))
        values = [qg.as_formula(Fraction(a, a + b)) for a, b in ((tt, ft), (tf, ff))]
        lines.append(qg.fill("$@l = @p$ and $@r = @q$", l=left, p=values[0], r=right, q=values[1]))
    qg.prefer(holds or gap > 0.03, "every dependence is plain to see")
    return holds, "; ".join(lines)


def worded(claim: Claim) -> str:
    x, y, given = claim
    return f"${x}$ and ${y}$ are independent" + (f" given ${given}$" if given else "")


def labelled(claim: Claim) -> str:
    x, y, given = claim
    return f"{x}{y} given {given}" if given else x + y


@qg.template(
    "beliefs.build",
    "Building a belief network for a joint distribution",
    outcomes=["build-network", "justify-network"],
)
def build(
    joint: tuple[Fraction, ...] = qg.drawn(
        hidden_structure, "8 probabilities with an independence", like=qg.list_of(PROBABILITY, 8)
    ),
    order: tuple[str, ...] = qg.sample(NAMES, 3),
    proposal: str = qg.one_of(*TWO_ARROWS),
    rivals: tuple[str, ...] = qg.sample(NETWORKS, 3),
) -> qg.Question:
    unit = lcm(*(p.denominator for p in joint))
    table = Factor(NAMES, [p.numerator * (unit // p.denominator) for p in joint])
    qg.require(table.mass({}) == unit, "the entries of joint sum to 1")
    qg.prefer(proposal not in rivals, "the networks all differ")
    tests = {claim: compare(table, claim) for claim in CLAIMS}
    true = {claim for claim in CLAIMS if tests[claim][0]}
    networks = {f"N{n}": network for n, network in enumerate((proposal, *rivals), 1)}
    able = {label for label, network in networks.items() if claims_of(network) <= true}
    qg.prefer(0 < len(able) < len(networks), "some networks fit and some do not")

    def independent(one: str, other: str, given: str = "") -> bool:
        return (min(one, other), max(one, other), given) in true

    x, y, z = order
    second = qg.subset(
        "second",
        "Which parents does $@y$ get?",
        [] if independent(x, y) else [x],
        qg.Mistake(
            "later-variable-used",
            [] if independent(x, y, z) else [x],
            "$@z$ has not been added yet. Sum it out, and do not condition on it.",
            when=independent(x, y) != independent(x, y, z),
        ),
        labels=[x, z],
        partial=False,
        weight=0.5,
    )
    enough = [[kept] for kept, dropped in ((x, y), (y, x)) if independent(z, dropped, kept)]
    unrelated = independent(z, x) and independent(z, y, x)
    best, *also = [[]] if unrelated else enough or [[x, y]]
    one_by_one = [name for name in (x, y) if not independent(z, name)]
    third = qg.subset(
        "third",
        "Which parents does $@z$ get?",
        best,
        qg.Mistake(
            "all-earlier",
            [x, y],
            "That gives a correct network, but not the fewest parents. Test whether one can go.",
            when=len(best) < 2,
        ),
        qg.Mistake(
            "tested-alone",
            one_by_one,
            "Test each earlier variable *given* the other, and not only on its own.",
            when=one_by_one not in (best, *also),
        ),
        labels=[x, y],
        also=also,
        partial=False,
    )
    (needed,) = claims_of(proposal)
    (mirror,) = (claim for claim in CLAIMS if claim[:2] == needed[:2] and claim != needed)
    condition = qg.choice(
        "condition",
        "Set the table aside for this part. Which independence must a joint distribution have, for "
        "N1 to be able to encode it?",
        labelled(needed),
        qg.Mistake(
            "middle-misread",
            labelled(mirror),
            "That is the right pair. Do the two arrows meet head to head at the third variable?",
        ),
        options={labelled(claim): worded(claim) for claim in CLAIMS},
        shuffle=False,
    )
    exact = {label for label, network in networks.items() if claims_of(network) == true}
    encodes = qg.subset(
        "encodes",
        "With suitable tables, which of the networks N1 to N4 can encode this distribution?",
        able,
        qg.Mistake(
            "spare-arrows-refused",
            exact,
            "A spare arrow does no harm: the child's table can ignore that parent.",
            when=exact != able,
        ),
        labels=networks,
    )
    verdicts = []
    for label, network in networks.items():
        broken = sorted(claims_of(network) - true)
        if broken:
            verdicts.append(f"- {label} cannot: it claims that {worded(broken[0])}.")
        else:
            why = "all that it claims is true" if claims_of(network) else "it claims nothing"
            verdicts.append(f"- {label} can: {why}.")
    return qg.Question(
        text="""This is the exact joint distribution of three Boolean variables.

            @table

            Build a belief network for it by adding the variables in the order $@order$. Give each
            a smallest set of parents, out of those before it, that keeps the network correct. The
            four networks in the figure are for the last two parts.""",
        figure=qg.figures.side_by_side(
            {label: qg.figures.belief_network(parents_in(n)) for label, n in networks.items()}
        ),
        parts=[second, third, condition, encodes],
        hints=qg.Hints(
            question="Once some earlier variables are known, do the rest still change the odds?",
            narrowing="""An earlier variable can be left out if, given the parents, its value makes
                no difference. A network fits if every independence that it claims is true.""",
            fragment=r"With $a$ for “$A$ is true” and $\neg a$ for “$A$ is false”: @first_test.",
        ),
        solution=r"""Write $a$ for “$A$ is true” and $\neg a$ for “$A$ is false”. Two variables are
            independent when the value of one makes no difference to the probability of the other.

            @tests

            $@y$ needs $@x$ as a parent unless the two are independent, so its parents are:
            @second. $@z$ can do without an earlier variable if it is independent of it given the
            parents that it keeps, so its parents are: @third.

            It is the missing arrows that make claims. N1 claims just that @condition. A network
            can encode the distribution exactly when all its claims are true.

            @verdicts""",
    ).where(
        x=x,
        y=y,
        z=z,
        table=Factor(NAMES, joint).table("Probability"),
        first_test=tests[min(x, y), max(x, y), ""][1],
        tests="\n".join(
            f"- {worded(claim)}: **{holds}**, as {shown}."
            for claim, (holds, shown) in tests.items()
        ),
        verdicts="\n".join(verdicts),
    )
