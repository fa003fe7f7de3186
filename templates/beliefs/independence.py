from collections.abc import Collection
from itertools import combinations

import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.subjects.belief_graphs import (
    NAME,
    NAMES,
    Parents,
    Rule,
    d_separation,
    graphs,
    one_variable,
    open_paths,
    path_latex,
    separated,
    with_ancestors,
)
from quizgen.subjects.probability import in_words, symbol

KNOWN = "source, observed, extra and pair name variables of parents"
RULE = r"""A path is blocked at $Y$ in $X \to Y \to Z$ or $X \leftarrow Y \to Z$ if $Y$ is observed.
    It is blocked at $Y$ in $X \to Y \leftarrow Z$ unless $Y$ or a descendant of $Y$ is observed."""


def cut_off(
    parents: Parents, source: str, observed: Collection[str], rule: Rule | None = None
) -> set[str]:
    paths = open_paths(parents, source, rule or d_separation(parents, observed))
    return parents.keys() - paths.keys() - set(observed)


def telling_variable(parents: Parents, source: str, observed: tuple[str, ...]) -> str:
    """A domain: a variable that opens a path, or failing that, one that blocks a path."""
    others = sorted(parents.keys() - {source, *observed})

    def draw(stream: qg.Stream) -> str:
        qg.require({source, *observed} <= parents.keys(), KNOWN)
        qg.require(others, "some variable is neither the source nor observed")
        before = cut_off(parents, source, observed)
        qg.prefer(before, "something is independent of the source")

        def interest(name: str) -> tuple[bool, ...]:
            kept, after = before - {name}, cut_off(parents, source, (*observed, name))
            return kept != after, bool(after), bool(kept - after)

        return max(stream.shuffled(others), key=interest)

    return qg.drawn(draw, "another variable", like=NAME)


def related_pair(parents: Parents) -> tuple[str, ...]:
    def draw(stream: qg.Stream) -> tuple[str, ...]:
        above = {name: with_ancestors(parents, [name]) for name in parents}
        apart = [(a, b) for a, b in combinations(sorted(parents), 2) if not linked(parents, a, b)]
        qg.require(apart, "parents has two variables with no arrow between them")
        return stream.choice([(a, b) for a, b in apart if above[a] & above[b]] or apart)

    return qg.drawn(draw, "two variables with no arrow between them", like=qg.list_of(NAME, 2))


def linked(parents: Parents, one: str, other: str) -> bool:
    return one in parents[other] or other in parents[one]


def independent_part(
    name: str, parents: Parents, source: str, observed: tuple[str, ...]
) -> tuple[PartDraft, str]:
    """The part, and the reason for each variable's verdict."""
    rule = d_separation(parents, observed)
    paths, routes = (open_paths(parents, source, each) for each in (rule, lambda *_: True))
    others = sorted(parents.keys() - {source, *observed})
    right = set(others) - paths.keys()
    slips: dict[str, tuple[Rule, str]] = {
        "colliders-as-chains": (
            lambda node, _: node not in observed,
            "Where two arrows of a path meet head to head, observing works the other way round.",
        ),
        "observed-collider-blocks": (
            lambda node, collider: not collider and node not in observed,
            "Observing a common effect, or something below it, makes its causes compete.",
        ),
        "descendants-ignored": (
            lambda node, collider: collider == (node in observed),
            "Where two arrows meet head to head, check that variable's descendants too.",
        ),
    }
    wrong = {slip: cut_off(parents, source, observed, slips[slip][0]) for slip in slips}
    given = f"just {in_words(sorted(observed))}" if observed else "no observations"
    part = qg.subset(
        name,
        f"Given {given}, which unobserved variables must be independent of ${symbol(source)}$?",
        right,
        *(qg.Mistake(s, wrong[s], slips[s][1], when=wrong[s] != right) for s in slips),
        labels=others,
    )

    def reason(other: str) -> str:
        if other in paths:
            return f"${path_latex(parents, paths[other])}$ is open"
        if not (route := routes.get(other)):
            return "There is no path"
        block = next(
            b
            for a, b, c in zip(route, route[1:], route[2:], strict=False)
            if not rule(b, a in parents[b] and c in parents[b])
        )
        return f"No path is open: ${path_latex(parents, route)}$ is blocked at ${symbol(block)}$"

    rows = ([f"${symbol(n)}$", "yes" if n in right else "no", reason(n)] for n in others)
    return part, f"Given {given}:\n\n{qg.table(['Variable', 'Guaranteed?', 'Why'], rows)}"


def smallest_separators(parents: Parents, pair: tuple[str, ...]) -> list[tuple[str, ...]]:
    # Observing anything but an ancestor of the pair can only open paths.
    useful = sorted(with_ancestors(parents, pair) - set(pair))
    by_size = (
        [some for some in combinations(useful, size) if separated(parents, pair[0], pair[1], some)]
        for size in range(len(useful) + 1)
    )
    return next(filter(None, by_size))


@qg.template("beliefs.independence", "Independence in a belief network", outcomes=["independence"])
def independence(
    parents: Parents = graphs(6, 7),
    source: str = qg.given(lambda parents: one_variable(parents)),
    observed: tuple[str, ...] = qg.given(
        lambda parents, source: qg.drawn(
            lambda stream: tuple(
                stream.shuffled(sorted(parents.keys() - {source}))[: stream.below(3)]
            ),
            "up to two variables",
            like=NAMES,
        )
    ),
    extra: str = qg.given(telling_variable),
    pair: tuple[str, ...] = qg.given(related_pair),
) -> qg.Question:
    named = [source, *observed, extra]
    qg.require({*named, *pair} <= parents.keys(), KNOWN)
    qg.require(
        len(set(named)) == len(named) < len(parents),
        "source, observed and extra all differ, and leave a variable to ask about",
    )
    qg.require(
        pair[0] != pair[1] and not linked(parents, *pair),
        "pair is two variables with no arrow between them",
    )
    before, why_before = independent_part("before", parents, source, observed)
    after, why_after = independent_part("after", parents, source, (*observed, extra))
    qg.prefer(after.key.value != before.key.value - {extra}, "the extra observation matters")
    qg.prefer(before.mistakes or after.mistakes, "two arrows meet head to head where it matters")
    best, *also = smallest_separators(parents, pair)
    qg.prefer(best, "the pair is not independent already")
    rest = parents.keys() - set(pair)
    blockers = qg.subset(
        "blockers",
        """Start again with nothing observed. Give a smallest set of other variables which, once
        observed, guarantees that @both are independent.""",
        best,
        qg.Mistake(
            "everything",
            rest,
            "Observe only what it takes to block the open paths. More may even open new ones.",
            when=len(rest) > len(best),
        ),
        labels=rest,
        also=also,
        partial=False,
    )
    sets = " or ".join(f"{{{', '.join(some)}}}" for some in (best, *also))
    return qg.Question(
        text="""Answer from the graph of this belief network alone. Count an independence only if it
            holds whatever numbers are in the tables.""",
        figure=qg.figures.belief_network(parents),
        parts=[before, after, blockers],
        hints=qg.Hints(
            question="Along which paths, with or against the arrows, could news of $@name$ travel?",
            narrowing="""Two variables must be independent when every path between them is
                blocked. Test each variable along a path: do both of the path's arrows point into
                it?""",
            fragment=RULE,
        ),
        solution=RULE
        + """ Independence is guaranteed when every path is blocked (d-separation).

            @why_before

            @why_after

            Observing @sets leaves no open path between @both, and no smaller set does that.""",
    ).where(
        name=symbol(source),
        both=in_words(pair),
        why_before=why_before,
        why_after=why_after,
        sets=sets,
    )
