from collections.abc import Sequence

import quizgen as qg
from quizgen.authoring.parts import PartDraft
from quizgen.subjects.belief_graphs import NAMES, children_of, one_variable, random_parents
from quizgen.subjects.belief_networks import (
    EVIDENCE,
    Network,
    Step,
    eliminate,
    networks,
    product_scopes,
    with_tables,
)
from quizgen.subjects.probability import (
    Assignment,
    Factor,
    assigned,
    chance,
    in_words,
    listed,
    multiply,
    ratio,
    row_order,
    symbol,
    symbols,
)

MOST_HIDDEN = 8
WIDEST_PRODUCT = 5


def small_network(stream: qg.Stream) -> Network:
    return with_tables(stream, random_parents(stream, stream.between(4, 5)), step=2)


def leaves(network: Network, evidence: Assignment) -> list[str]:
    """Those not yet observed. Summing one out would only give a factor of ones."""
    children = children_of(network.parents)
    return [name for name in children if not children[name] and name not in evidence]


def observations(network: Network) -> dict[str, bool]:
    def draw(stream: qg.Stream) -> dict[str, bool]:
        ranked = dict.fromkeys(
            stream.shuffled(leaves(network, {})) + stream.shuffled(sorted(network))
        )
        return {name: stream.below(2) == 0 for name in sorted([*ranked][: max(len(ranked) - 3, 0)])}

    return qg.drawn(draw, "values for all but three variables", like=EVIDENCE)


def orders(network: Network, evidence: Assignment, query: str) -> tuple[str, ...]:
    hidden = sorted(network.keys() - {query, *evidence})
    return qg.drawn(lambda stream: tuple(stream.shuffled(hidden)), "the others", like=NAMES)


def steps_part(order: Sequence[str], observed: Sequence[object], left: int) -> PartDraft:
    """`observed` says which products touch the evidence; `left` counts the last factors."""
    options = {"tables": "Make a factor from each table."}
    for name in order:
        options[f"multiply-{name}"] = f"Multiply the factors that mention ${symbol(name)}$."
        options[f"sum-{name}"] = f"Sum out ${symbol(name)}$."
    options["combine"] = "Multiply all the factors that are left."
    options["normalise"] = "Divide each entry by the sum of the entries."
    plain = list(options)
    options["observe"] = "In the factors, fix each observed variable at its value."
    # Observing can wait, at no cost, until a product would take in an observed variable.
    waits = next((n for n, touches in enumerate(observed) if touches), len(order))
    right, *also = ([*plain[:n], "observe", *plain[n:]] for n in range(1, 2 * waits + 2))
    if left == 1:
        also += [[*steps[:-2], "normalise", "combine"] for steps in (right, *also)]
    return qg.order(
        "steps",
        "Put the steps of the algorithm in order, so that no factor is larger than it need be.",
        right,
        qg.Mistake(
            "summed-first",
            [*right[:2], right[3], right[2], *right[4:]],
            "A variable cannot be summed out while it is spread over several factors.",
        ),
        qg.Mistake(
            "normalised-early",
            [*right[:-2], "normalise", "combine"],
            "Entries that sum to 1 will no longer do so once they are multiplied by others.",
            when=left > 1,
        ),
        labels=dict(sorted(options.items())),
        also=also,
    )


def factor_part(number: int, name: str, step: Step) -> qg.ArrayPart:
    return qg.vector(
        f"factor_{number}",
        f"What new factor does eliminating ${symbol(name)}$ give? "
        + row_order(step.result.variables),
        step.result.values,
        qg.Mistake(
            "summed-separately",
            multiply([factor.sum_out(name) for factor in step.used]).values,
            "You summed the variable out of each factor separately. Multiply them first.",
            when=len(step.used) > 1,
        ),
        qg.Mistake(
            "one-value",
            step.product.condition({name: True}).values,
            f"That is the product for ${symbol(name)}$ true. Its other value counts too.",
        ),
        possible=(0, 1),
    )


def trace(name: str, step: Step) -> str:
    halves = [
        zip(
            *(f.condition({name: truth}).spread(step.result.variables) for f in step.used),
            strict=True,
        )
        for truth in (True, False)
    ]
    cells = [
        qg.fill("$@a + @b = @sum$", a=qg.joined(a, "×"), b=qg.joined(b, "×"), sum=value)
        for a, b, value in zip(*halves, step.result.values, strict=True)
    ]
    used = listed(f"({symbols(factor.variables)})" for factor in step.used)
    opening = f"Eliminating ${symbol(name)}$ uses the factor{'s' * (len(step.used) > 1)} on {used}."
    return f"{opening}\n\n{Factor(step.result.variables, cells).table('New factor')}"


@qg.template(
    "beliefs.elimination",
    "A trace of variable elimination",
    outcomes=["elimination", "elimination-steps"],
)
def elimination(
    network: Network = networks(small_network, "four or five Boolean variables, with their tables"),
    evidence: dict[str, bool] = qg.given(observations),
    query: str = qg.given(
        lambda network, evidence: one_variable(
            leaves(network, evidence) or network.keys() - evidence.keys()
        )
    ),
    order: tuple[str, ...] = qg.given(orders),
) -> qg.Question:
    qg.require(
        sorted([query, *evidence, *order]) == sorted(network),
        "query, evidence and order together name each variable of the network once",
    )
    qg.require(evidence, "there is some evidence")
    qg.require(1 <= len(order) <= MOST_HIDDEN, f"order has 1 to {MOST_HIDDEN} variables")
    scopes = product_scopes(network.parents, order)
    qg.require(
        all(len(scope - evidence.keys()) <= WIDEST_PRODUCT for scope in scopes),
        f"order makes no product of more than {WIDEST_PRODUCT} variables",
    )
    qg.prefer(set(leaves(network, evidence)) <= {query}, "every variable is relevant")
    network.require_answerable(query, evidence)
    factors = [factor.condition(evidence) for factor in network.factors.values()]
    parts, traces = [], []
    for number, name in enumerate(order, 1):
        step = eliminate(factors, name)
        qg.prefer(1 <= len(step.result.variables) <= 2, "a new factor has two or four entries")
        parts.append(part := factor_part(number, name, step))
        traces.append(trace(name, step))
        factors = [*step.unused, Factor(step.result.variables, list(part))]
    steps = steps_part(order, [evidence.keys() & scope for scope in scopes], len(factors))
    true, false = multiply(factors).values
    left = [factor for factor in factors if factor.variables]
    posterior = qg.number(
        "posterior",
        "What is $@asked$?",
        true / (true + false),
        qg.Mistake(
            "unnormalised", true, "That is the query's joint probability with the evidence."
        ),
        qg.Mistake(
            "factor-left-out",
            ratio(left[-1].values[0], sum(left[-1].values)),
            "You used only the newest factor. Multiply in the others that mention $@name$.",
            when=len(left) > 1,
        ),
    )
    at_true, at_false = (
        qg.joined([factor.mass({query: truth}) for factor in factors], "×")
        for truth in (True, False)
    )
    return qg.Question(
        text="""Every variable in this belief network is true (T) or false (F).

            @tables

            Use variable elimination to find $@asked$, eliminating @sequence. Start from all the
            tables. A new factor comes only from factors that mention the variable being
            eliminated; give it with any observed values filled in, and do not rescale it.""",
        figure=qg.figures.belief_network(network.parents, evidence=evidence),
        parts=[steps, *parts, posterior],
        hints=qg.Hints(
            question="Once the evidence is filled in, which factors mention $@first$?",
            narrowing="""Multiply just those factors, and add the entries that differ only in
                $@first$. The result replaces them.""",
            fragment="The first new factor comes from @first_tables.",
        ),
        solution=r"""The steps are @steps. With $@observed$ filled in, the factors no longer mention
            what is observed.

            @traces

            What is left comes to $@at_true$ where $@name$ is true, and $@at_false$ where
            it is false. Normalising gives

            $$\frac{@true}{@true + @false} = @posterior.$$""",
    ).where(
        tables=network.tables(),
        asked=chance(assigned({query: True}), assigned(evidence)),
        sequence=", then ".join(in_words([name]) for name in order),
        first=symbol(order[0]),
        first_tables=listed(
            network.term(n) for n, f in network.factors.items() if order[0] in f.variables
        ),
        observed=assigned(evidence),
        traces="\n\n".join(traces),
        name=symbol(query),
        at_true=at_true,
        at_false=at_false,
        true=true,
        false=false,
    )
