import quizgen as qg
from quizgen.subjects.belief_graphs import d_separation, one_variable, open_paths, with_ancestors
from quizgen.subjects.belief_networks import EVIDENCE, Network, networks, with_tables
from quizgen.subjects.probability import (
    WORDS,
    Assignment,
    Factor,
    assigned,
    chance,
    in_words,
    listed,
    multiply,
    ratio,
    symbol,
)

# Each story names the same six roles, and each shape picks some of the arrows between them.
STORIES = (
    ("Clouds", "Rain", "Sprinkler", "Wet", "Umbrellas", "Slippery"),
    ("Winter", "Flu", "Asthma", "Cough", "Fever", "Sleepless"),
    ("Deadline", "Bug", "Overload", "Crash", "Warning", "Complaint"),
    ("Frost", "Ice", "Roadworks", "Queue", "Skid", "Late"),
    ("Drought", "Fire", "Tampering", "Alarm", "Smoke", "Leaving"),
)
PARENT_ROLES = ((), (0,), (), (1, 2), (1,), (3,))
SHAPES = ((0, 1, 2, 3), (1, 2, 3, 4), (1, 2, 3, 5), (0, 1, 3, 4), (0, 1, 3, 5), (1, 3, 4, 5))
MOST_ENUMERATED = 4
BARREN = "a variable sums out to 1 if neither it nor a descendant is observed or asked about."


def story_network(stream: qg.Stream) -> Network:
    names, roles = stream.choice(STORIES), stream.choice(SHAPES)
    parents = {names[n]: [names[p] for p in PARENT_ROLES[n] if p in roles] for n in roles}
    return with_tables(stream, parents, step=1)


def observations(network: Network) -> dict[str, bool]:
    def draw(stream: qg.Stream) -> dict[str, bool]:
        effects = [name for name, own in network.parents.items() if own] or sorted(network)
        names = [stream.choice(effects), stream.choice(sorted(network))][: stream.between(1, 2)]
        return {name: stream.below(3) > 0 for name in sorted(names)}

    return qg.drawn(draw, "one or two observed values", like=EVIDENCE)


def working(network: Network, query: str, evidence: Assignment, hidden: list[str]) -> str:
    """The sum over the hidden variables: in full if it is short, or else the way to do it."""
    if query in evidence:
        return "The query is itself observed, so its other value is ruled out."
    relevant = sorted(with_ancestors(network.parents, [query, *evidence]))
    opening = f"Take the product of {listed(map(network.term, relevant))}"
    opening += " at the observed values" * bool(evidence)
    if idle := sorted(network.keys() - set(relevant)):
        opening = f"Drop {in_words(idle)}: {BARREN} {opening}"
    if len(hidden) > MOST_ENUMERATED:
        return f"{opening}, and sum out {in_words(hidden)}. That order keeps the factors small."
    variables = (query, *hidden)
    factors = [network.factors[name].condition(evidence) for name in relevant]
    terms = zip(*(factor.spread(variables) for factor in factors), strict=True)
    cells = [
        qg.fill("$@row = @value$", row=qg.joined(row, "×"), value=value)
        for row, value in zip(terms, multiply(factors).spread(variables), strict=True)
    ]
    summing = f", and sum over {in_words(hidden)}" if hidden else ""
    return f"{opening}{summing}.\n\n{Factor(variables, cells).table('Product')}"


@qg.template(
    "beliefs.posterior",
    "A posterior probability in a belief network",
    outcomes=["belief-networks", "bayes"],
)
def posterior(
    network: Network = networks(story_network, "four Boolean variables, with their tables"),
    evidence: dict[str, bool] = qg.given(observations),
    query: str = qg.given(
        lambda network, evidence: one_variable(network.keys() - evidence.keys() or network)
    ),
) -> qg.Question:
    network.require_answerable(query, evidence)
    hidden = network.hidden(query, evidence)
    # If the evidence cuts the query off from them all, the answer may be one entry of a table.
    connected = open_paths(network.parents, query, d_separation(network.parents, evidence))
    qg.prefer(connected.keys() & hidden, "some variable has to be summed out")
    true, false = network.joint(query, evidence)
    prior = network.joint(query, {})[0]
    if_true, if_false = ratio(true, prior), ratio(false, 1 - prior)
    roots = tuple(name for name in hidden if not network.parents[name])
    unweighted = network.joint(query, evidence, without=roots)
    # Where the evidence lies only upstream, a root's table may cancel and the slip is harmless.
    weighted_matters = unweighted[0] * false != unweighted[1] * true
    part = qg.number(
        "posterior",
        "What is $@asked$?",
        true / (true + false),
        qg.Mistake(
            "unnormalised",
            true,
            "That is the probability of the query *and* the evidence. The evidence is known.",
            when=evidence,
        ),
        qg.Mistake(
            "reversed",
            if_true,
            "That is the probability of the evidence given the query. You need the reverse.",
            when=evidence,
        ),
        qg.Mistake(
            "evidence-ignored",
            prior,
            "That is the probability before anything is observed. Bring in the evidence.",
            when=evidence,
        ),
        qg.Mistake(
            "no-prior",
            ratio(if_true, if_true + if_false),
            "You compared how well each value of $@name$ explains the evidence, with no prior.",
            when=evidence,
        ),
        qg.Mistake(
            "root-dropped",
            ratio(unweighted[0], sum(unweighted)),
            "When you sum over a variable with no parents, weight each value by its probability.",
            when=weighted_matters,
        ),
    )
    seen = [f"${symbol(name)}$ is {WORDS[evidence[name]]}" for name in sorted(evidence)]
    return qg.Question(
        text="""Every variable in this belief network is true or false. The tables give the
            probability that each is true.

            @tables

            @observed""",
        figure=qg.figures.belief_network(network.parents, evidence=evidence),
        parts=[part],
        hints=qg.Hints(
            question="Which assignments agree with the evidence, and how likely is each?",
            narrowing="""An assignment's probability is a product of one entry for each variable.
                Sum these for each value of $@name$, and then normalise.""",
            fragment="The assignments that have $@name$ false and contradict no observation "
            "have a total probability of @false.",
        ),
        solution=r"""@working

            The totals are @true where $@name$ is true, and @false where it is false. Normalising
            them gives

            $$\frac{@true}{@true + @false} = @posterior.$$""",
    ).where(
        tables=network.tables(),
        observed=f"You observe that {' and '.join(seen)}." if seen else "Nothing is observed.",
        asked=chance(assigned({query: True}), assigned(evidence)),
        name=symbol(query),
        working=working(network, query, evidence, hidden),
        true=true,
        false=false,
    )
