import quizgen as qg
from quizgen.subjects.belief_graphs import (
    Parents,
    children_of,
    domain_sizes,
    entries,
    graphs,
    sized_figure,
)
from quizgen.subjects.probability import chance, symbol, symbols

CLAIMS = qg.Statements(
    {
        "cycles": qg.Statement(
            True,
            "Following the arrows of a belief network can never lead back to the start.",
            "The graph is directed and acyclic.",
            "Could the variables be put in order, parents first?",
        ),
        "markov": qg.Statement(
            True,
            "Given its parents, a variable is independent of its other non-descendants.",
            "This is the assumption that the graph states.",
            "Compare the product with the chain rule.",
        ),
        "universal": qg.Statement(
            True,
            "Every joint distribution over a few discrete variables has a belief network.",
            "By the chain rule, each variable may take all earlier ones as parents.",
            "Think of a network with many arrows.",
        ),
        "queries": qg.Statement(
            True,
            "The graph and tables together fix the probability of any proposition about the "
            "variables.",
            "They fix the joint distribution, and the rest follows from that.",
            "What follows from a joint distribution?",
        ),
        "ordering": qg.Statement(
            True,
            "How many arrows a distribution needs may depend on the order in which its variables"
            " are added.",
            "Putting effects before their causes often needs more.",
            "Try adding two effects before their common cause.",
        ),
        "normalised": qg.Statement(
            True,
            "The product of valid tables sums to 1 over all assignments without any rescaling.",
            "Sum out the leaves one by one: each gives 1.",
            "Sum the product over a variable with no children.",
        ),
        "causes": qg.Statement(
            False,
            "A network encodes a distribution correctly only if its arrows run from causes to "
            "effects.",
            "Any order of the variables gives a correct network.",
            "Does the chain rule care about causes?",
        ),
        "unique": qg.Statement(
            False,
            "Two networks with different graphs must encode different joint distributions.",
            r"$X \to Y$ and $Y \to X$ can encode the same ones.",
            "Try two variables and one arrow.",
        ),
        "unlinked": qg.Statement(
            False,
            "In any network, two variables with no arrow between them are independent when "
            "nothing is observed.",
            r"In $X \to Y \to Z$, $X$ usually tells you about $Z$.",
            "Think of the ends of a chain.",
        ),
        "loops": qg.Statement(
            False,
            "A belief network cannot have two different directed paths from one variable to "
            "another.",
            "Several paths are allowed, so long as none is a cycle.",
            "Can one cause reach an effect by two routes?",
        ),
        "upstream": qg.Statement(
            False,
            "Observing a variable can change beliefs about its descendants, but not about its "
            "ancestors.",
            "A symptom is evidence about its cause.",
            "What does a doctor learn from a symptom?",
        ),
        "graph": qg.Statement(
            False,
            "The graph alone determines which value of each variable is the most probable.",
            "That depends on the numbers in the tables.",
            "What could change while the graph stays the same?",
        ),
    }
)


@qg.template(
    "beliefs.factorisation",
    "The product that a belief network stands for",
    outcomes=["factorisation", "belief-networks"],
)
def factorisation(
    parents: Parents = graphs(4, 5),
    sizes: dict[str, int] = qg.given(domain_sizes),
    claims: tuple[str, ...] = CLAIMS.pick(4),
) -> qg.Question:
    figure = sized_figure(parents, sizes)
    children = children_of(parents)
    options: dict[str, str] = {}
    answers = []
    for name in children:
        readings = [tuple(given) for given in (sorted(parents[name]), children[name])]
        readings.append(readings[0][:1])
        # Numbered in alphabetical order, which says nothing about which is right.
        labels = {given: f"{name}{n}" for n, given in enumerate(sorted(set(readings)), 1)}
        options |= {labels[given]: f"${chance(symbol(name), symbols(given))}$" for given in labels}
        answers.append([labels[given] for given in readings])
    right, backwards, one_parent = zip(*answers, strict=True)
    factors = qg.multi_select(
        "factors",
        "The network writes the joint distribution as a product of its own tables. Which are they?",
        right,
        qg.Mistake("backwards", backwards, "You have read the arrows backwards."),
        qg.Mistake(
            "parent-dropped",
            one_parent,
            "Look again at the variables that have more than one arrow coming in.",
            when=one_parent != right,
        ),
        options=options,
        shuffle=False,
    )
    contexts = {name: entries(parents[name], sizes) for name in children}
    counts = [(sizes[name] - 1) * contexts[name] for name in children]
    added = sum((sizes[n] - 1) * max(sum(sizes[p] for p in parents[n]), 1) for n in children)
    free = qg.integer(
        "free",
        "How many free numbers do the network's tables hold in all?",
        sum(counts),
        qg.Mistake(
            "all-entries",
            sum(sizes[name] * contexts[name] for name in children),
            "That counts every entry. In each distribution, the last follows from the others.",
        ),
        qg.Mistake(
            "parents-added",
            added,
            "Several parents need a distribution for each *combination* of their values.",
            when=added != sum(counts),
        ),
    )
    worlds = entries(parents, sizes)
    joint = qg.integer(
        "joint",
        "How many free numbers would one unrestricted joint table over these variables hold?",
        worlds - 1,
        qg.Mistake("all-entries", worlds, "That counts every entry, but they must sum to 1."),
        qg.Mistake(
            "one-less-each",
            entries(parents, {name: size - 1 for name, size in sizes.items()}),
            "The joint table is a single distribution, so only one sum is fixed.",
        ),
    )
    rows = (
        [options[label], contexts[name], sizes[name] - 1, count]
        for name, label, count in zip(children, right, counts, strict=True)
    )
    return qg.Question(
        text="""The figure shows a belief network, and how many values each variable has. Where you
            count *free* numbers, leave out those that are fixed because probabilities sum to 1.""",
        figure=figure,
        parts=[
            factors,
            free,
            joint,
            CLAIMS.part("claims", claims, "Which of these are true of belief networks in general?"),
        ],
        hints=qg.Hints(
            question="Which arrows point into each variable?",
            narrowing="""A variable has one distribution for each assignment to its parents, and a
                distribution over $k$ values has $k - 1$ free numbers.""",
            fragment="One of the tables is @example, with @example_count free in it.",
        ),
        solution="""Each variable has one table, conditioned on its parents, and the joint
            distribution is their product.

            @table

            That makes $@terms = @free$ free numbers. A joint table has $@all_sizes = @worlds$
            entries that sum to 1, so it has @joint.

            @why""",
    ).where(
        example=options[right[counts.index(max(counts))]],
        example_count=f"{max(counts)} number{'s' * (max(counts) > 1)}",
        table=qg.table(["Table", "Distributions", "Free in each", "Free numbers"], rows),
        terms=qg.joined(counts),
        all_sizes=qg.joined([sizes[name] for name in children], "×"),
        worlds=worlds,
        why=CLAIMS.explained(claims),
    )
