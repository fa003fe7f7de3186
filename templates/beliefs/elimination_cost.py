from collections.abc import Mapping, Sequence

import quizgen as qg
from quizgen.subjects.belief_graphs import (
    NAMES,
    Parents,
    domain_sizes,
    entries,
    graphs,
    one_variable,
    sized_figure,
)
from quizgen.subjects.belief_networks import greedy_order, moral_graph, product_scopes
from quizgen.subjects.probability import symbol, symbols

CLAIMS = qg.Statements(
    {
        "distribute": qg.Statement(
            True,
            "Elimination saves work by moving factors outside sums over variables that they do "
            "not mention.",
            "This is the distributive law, $ab + ac = a(b + c)$.",
            "Count the multiplications in $ab + ac$.",
        ),
        "reuse": qg.Statement(
            True,
            "A new factor stores sums that plain enumeration would work out many times over.",
            "Each entry is found once and then looked up.",
            "What does enumeration repeat?",
        ),
        "chain": qg.Statement(
            True,
            "On a chain of Boolean variables, a good order takes time linear in the length of "
            "the chain.",
            "Working in from the ends, each product has two variables.",
            "Try eliminating from one end.",
        ),
        "leaf": qg.Statement(
            True,
            "Dropping a variable that has no children, and is neither observed nor the query, "
            "never changes the answer.",
            "Summing it out of its own table gives a factor of ones.",
            "Sum such a variable out of its table.",
        ),
        "observing": qg.Statement(
            True,
            "Observing a variable shrinks every factor that mentions it.",
            "Only the rows with the observed value are kept.",
            "Which rows survive an observation?",
        ),
        "hard": qg.Statement(
            True,
            "For some networks, every order needs a factor whose size is exponential in the "
            "number of variables.",
            "If every pair shares a table, the first product has them all.",
            "Think of a very dense network.",
        ),
        "approximate": qg.Statement(
            False,
            "Elimination saves work by leaving out the assignments whose probability is very "
            "small.",
            "It is exact: it regroups the same sum.",
            "Is any term of the sum ever thrown away?",
        ),
        "answer": qg.Statement(
            False,
            "Even in exact arithmetic, two elimination orders can give different posteriors.",
            "They add the same terms in different groupings.",
            "Does the order of two sums matter?",
        ),
        "topological": qg.Statement(
            False,
            "Eliminating parents before their children is a cheapest order in any network.",
            "Eliminating first a parent of many children joins them all in one factor.",
            "Try one parent with ten children.",
        ),
        "bounded": qg.Statement(
            False,
            "In any network, a product formed on the way has at most as many entries as the "
            "largest table.",
            "A product is over the variables of all the factors in it.",
            "What are the variables of a product?",
        ),
        "assumption": qg.Statement(
            False,
            "The saving relies on assuming independences beyond those that the network already "
            "states.",
            "It uses only the network's own factorisation.",
            "What does the algorithm start from?",
        ),
        "numbers": qg.Statement(
            False,
            "For a fixed graph and order, the number of entries in each factor depends on the "
            "probabilities in the tables.",
            "It depends on which variables are involved, and how many values they have.",
            "What did you need in order to count entries?",
        ),
    }
)


def two_orders(parents: Parents, query: str) -> tuple[tuple[str, ...], ...]:
    def draw(stream: qg.Stream) -> tuple[tuple[str, ...], ...]:
        cheap = [name for name in greedy_order(parents) if name != query]
        return tuple(stream.shuffled([tuple(cheap), tuple(stream.shuffled(cheap))]))

    return qg.drawn(draw, "a careful order and a random one", like=qg.list_of(NAMES, 2))


def largest_part(
    number: int, order: Sequence[str], parents: Parents, sizes: Mapping[str, int]
) -> tuple[qg.NumberPart, str]:
    """The part, and its trace."""
    steps = list(zip(order, product_scopes(parents, order), strict=True))
    counts = [entries(scope, sizes) for _, scope in steps]
    shared = moral_graph(parents)
    unlinked = max(entries(shared[name] - set(order[:n]), sizes) for n, name in enumerate(order))
    part = qg.integer(
        f"largest_{number}",
        f"Under order {number}, how many entries does the largest product have, before its "
        "variable is summed out?",
        max(counts),
        qg.Mistake(
            "after-summing",
            max(count // sizes[name] for count, name in zip(counts, order, strict=True)),
            "That is the largest factor after summing out. Count the product before that.",
        ),
        qg.Mistake(
            "sizes-added",
            max(sum(sizes[name] for name in scope) for _, scope in steps),
            "A factor has an entry for each combination of values, so sizes multiply.",
        ),
        qg.Mistake(
            "new-factors-forgotten",
            unlinked,
            "Each new factor joins the list, and brings its variables into later products.",
            when=unlinked != max(counts),
        ),
    )
    rows = (
        [f"${symbol(name)}$", f"${symbols(sorted(scope))}$", count]
        for (name, scope), count in zip(steps, counts, strict=True)
    )
    return part, qg.table(["Eliminate", "Variables of the product", "Entries"], rows)


@qg.template(
    "beliefs.elimination-cost",
    "What an elimination order costs",
    outcomes=["elimination-cost", "factors"],
)
def elimination_cost(
    parents: Parents = graphs(5, 6),
    sizes: dict[str, int] = qg.given(domain_sizes),
    query: str = qg.given(lambda parents: one_variable(parents)),
    orders: tuple[tuple[str, ...], ...] = qg.given(two_orders),
    claims: tuple[str, ...] = CLAIMS.pick(4),
) -> qg.Question:
    qg.require(
        all(order and sorted([query, *order]) == sorted(parents) for order in orders),
        "each of orders lists every variable of parents but the query, once, and is not empty",
    )
    qg.require(sizes.keys() == parents.keys(), "sizes has an entry for each variable of parents")
    one, trace_1 = largest_part(1, orders[0], parents, sizes)
    two, trace_2 = largest_part(2, orders[1], parents, sizes)
    qg.prefer(one.number != two.number, "the order matters")
    first = orders[0][0]
    joined = moral_graph(parents)[first]
    neighbours = {name for name in parents if name in parents[first] or first in parents[name]}
    scope = qg.subset(
        "scope",
        "Order 1 begins by eliminating $@first$. Which variables is the resulting factor over?",
        joined - {first},
        qg.Mistake("kept", joined, "Once a variable is summed out, the factor no longer has it."),
        qg.Mistake(
            "co-parents-missed",
            neighbours,
            "A child's table also mentions that child's other parents.",
            when=neighbours != joined - {first},
        ),
        labels=parents,
    )
    return qg.Question(
        text="""Variable elimination is to find $P(@name)$ in this belief network, with nothing
            observed. It starts with a factor for each variable's table, and drops none as
            irrelevant. To eliminate a variable it multiplies the factors that mention it (one
            factor alone counts as a product), and sums the variable out of that product. A factor
            has an entry for every assignment to its variables.

            - Order 1: $@order_1$
            - Order 2: $@order_2$""",
        figure=sized_figure(parents, sizes),
        parts=[
            scope,
            one,
            two,
            CLAIMS.part("claims", claims, "Which of these are true in general?"),
        ],
        hints=qg.Hints(
            question="Which variables does each factor mention? You need no probabilities.",
            narrowing="""Keep a list of the factors' variables. At each step, replace those that
                mention the variable by their union, less that variable.""",
            fragment="At the start, the factors are over @families.",
        ),
        solution="""At the start, the factors are over @families. Eliminating $@first$ leaves a
            factor over @scope. Order 1 runs:

            @trace_1

            Order 2 runs:

            @trace_2

            The largest products have @largest_1 and @largest_2 entries. The whole joint
            distribution has @joint.

            @why""",
    ).where(
        name=symbol(query),
        first=symbol(first),
        order_1=symbols(orders[0]),
        order_2=symbols(orders[1]),
        families=", ".join(f"$({symbols([name, *parents[name]])})$" for name in sorted(parents)),
        trace_1=trace_1,
        trace_2=trace_2,
        joint=entries(parents, sizes),
        why=CLAIMS.explained(claims),
    )
