from fractions import Fraction
from itertools import pairwise
from math import prod

import quizgen as qg

NEVER = qg.as_formula(0)
TENTHS = [Fraction(n, 10) for n in range(11)]
EXTRAS = {
    "nothing": "Nothing: the stock is enough",
    "weekday": "The day of the week",
    "order": "Yesterday's order",
    "sales": "Yesterday's sales",
}
TWISTS = {
    "storage": ("nothing", "each lamp left unsold at night costs 1 to insure"),
    "carriage": ("nothing", "the supplier adds a charge of 2 to any order of one lamp or more"),
    "weekend": ("weekday", "more customers tend to come on Saturdays than on other days"),
    "offer": ("weekday", "the supplier halves the cost of lamps every Monday"),
    "delay": ("order", "an order arrives a day late, just after the next one has been placed"),
    "loyalty": ("order", "lamps cost less when an order is the same size as the day before"),
    "gossip": (
        "sales",
        "the more lamps are sold one day, the more customers come the next",
    ),
    "returns": ("sales", "each lamp sold may be brought back for a refund the next evening"),
}
INGREDIENTS = qg.Statements(
    {
        "markov": qg.Statement(
            True,
            "Given the state and action, the next state is independent of all earlier history.",
            "This is the Markov property: the state holds all of the past that matters.",
            "What is the state required to sum up?",
        ),
        "certainty": qg.Statement(
            False,
            "The Markov property says that a state and an action fix the next state.",
            "They fix its probabilities. The next state may still be random.",
            "Does the shopkeeper know what tomorrow's stock will be?",
        ),
        "policy": qg.Statement(
            True,
            "A policy may choose at random among the actions that are available in a state.",
            "It gives each action a probability. In a deterministic policy, one of these is 1.",
            r"What does $\pi(a \mid s)$ stand for?",
        ),
        "dynamics": qg.Statement(
            False,
            r"A change of policy also changes the probabilities $p(s', r \mid s, a)$.",
            "They belong to the environment. The policy changes only which actions are taken.",
            "What is already given, to the right of the bar?",
        ),
        "total": qg.Statement(
            True,
            r"For each $s$ and $a$, $p(s', r \mid s, a)$ adds up to 1 over all $s'$ and $r$.",
            "Exactly one next state and one reward follow each action.",
            "Which variables is this a distribution over?",
        ),
        "actions": qg.Statement(
            False,
            "Two different actions in one state must lead to different next states.",
            "Their outcomes may overlap, or even be the same.",
            "Could two different orders both end in an empty shop?",
        ),
        "state-value": qg.Statement(
            True,
            r"$v_\pi(s)$ is the expected return when the agent starts in $s$ and follows $\pi$.",
            r"In symbols, $v_\pi(s) = E_\pi[G_t \mid S_t = s]$.",
            "Recall how the state-value function is defined.",
        ),
        "action-value": qg.Statement(
            False,
            r"$q_\pi(s, a)$ is the expected reward on the one step that takes action $a$ in $s$.",
            r"It is the expected return, $E_\pi[G_t \mid S_t = s, A_t = a]$: later rewards count.",
            "How far ahead does an action value look?",
        ),
        "random-reward": qg.Statement(
            True,
            "The same action in the same state can bring different rewards on different visits.",
            "The reward is drawn at random, together with the next state.",
            "Does one order always bring the same profit?",
        ),
        "ending": qg.Statement(
            False,
            "A process with finitely many states must have at least one terminal state.",
            "A continuing task moves among its states for ever.",
            "Does anything bring the shopkeeper's task to an end?",
        ),
        "revisits": qg.Statement(
            True,
            "The next state may be the same as the present one.",
            "Nothing rules out a transition from a state to itself.",
            "What happens on a day when sales just match the order?",
        ),
        "knowledge": qg.Statement(
            False,
            "A task is a Markov decision process only if the agent knows its probabilities.",
            "They must exist, but the agent may have to learn without being told them.",
            "What is a learning agent told about its environment?",
        ),
    }
)


def draw_demand(stream: qg.Stream) -> tuple[Fraction, ...]:
    cuts = [0, *sorted(stream.sample(range(1, 10), 4)), 10]
    return tuple([TENTHS[high - low] for low, high in pairwise(cuts)])


@qg.template(
    "rl.mdp-model", "Model a task as a Markov decision process", outcomes=["mdp", "mdp-modelling"]
)
def mdp_model(
    capacity: int = qg.between(3, 5, allow=(1, 20)),
    largest_order: int = qg.between(2, 3, allow=(1, 20)),
    demand: tuple[Fraction, ...] = qg.drawn(
        draw_demand,
        "the probabilities of 0 to 4 customers, in tenths",
        like=qg.list_of(qg.decimals(0, 1, allow=(0, 1)), 5, allow=(1, 21)),
    ),
    cost: int = qg.between(2, 6, allow=(0, 10_000)),
    price: int = qg.between(7, 15, allow=(0, 10_000)),
    stock: int = qg.between(0, 2, allow=(0, 20)),
    order: int = qg.given(
        lambda stock: qg.between(max(2 - stock, 1), max(3 - stock, 1), allow=(0, 20))
    ),
    twist: str = qg.one_of(*TWISTS),
    claims: tuple[str, ...] = INGREDIENTS.pick(3),
) -> qg.Question:
    shelf, states = stock + order, range(capacity + 1)
    qg.require(order <= largest_order, "order is at most largest_order")
    qg.require(shelf <= capacity, "stock + order is at most capacity")
    shares = [qg.as_formula(p) for p in demand]
    qg.require(qg.total(shares).real == 1, "the probabilities in demand add up to 1")
    choices = [min(largest_order, capacity - s) + 1 for s in states]
    policies = qg.integer(
        "policies",
        "How many different deterministic policies does the shopkeeper have?",
        prod(choices),
        qg.Mistake(
            "pairs-counted", sum(choices), "A policy picks an action in every state at once."
        ),
        qg.Mistake(
            "capacity-ignored",
            (largest_order + 1) ** len(states),
            "With a nearly full shop, some orders are not available.",
        ),
    )

    def leftovers(start: int, lumped: bool = True) -> list[qg.Formula]:
        chances = [shares[start - s] if 0 <= start - s < len(shares) else NEVER for s in states]
        if lumped:
            chances[0] = qg.total(shares[start:])
        return chances

    chances = leftovers(shelf)
    next_stock = qg.vector(
        "next_stock",
        r"""The stock is $s = @stock$ and the order is $a = @order$. What is $p(s' \mid s, a)$ for
            each next state $s'$, in order from 0 to @capacity?""",
        chances,
        qg.Mistake(
            "excess-demand-dropped",
            leftovers(shelf, lumped=False),
            "These do not add up to 1. Where does the stock end if some customers are turned away?",
        ),
        qg.Mistake("order-late", leftovers(stock), "The order arrives before the shop opens."),
        places=3,
        partial=False,
        possible=(0, 1),
    )
    sold = qg.total(
        chance * (shelf - s) for s, chance in zip(range(shelf), next_stock, strict=False)
    )
    reward = qg.number(
        "reward",
        "What is the expected reward for that state and action?",
        sold * price - cost * order,
        qg.Mistake(
            "all-demand-met",
            qg.total(p * n for n, p in enumerate(shares)) * price - cost * order,
            "The shop cannot sell more lamps than it has.",
        ),
        qg.Mistake("order-not-paid", sold * price, "Take off what the order costs."),
        qg.Mistake(
            "stock-paid-again",
            sold * price - cost * shelf,
            "The lamps already in stock were paid for on an earlier day.",
            when=stock > 0,
        ),
        abs=0.01,
        rel=0.002,
    )
    needed, change = TWISTS[twist]
    state = qg.choice(
        "state",
        """Suppose instead that @change. What must the state hold besides the stock, if it is to
            keep the Markov property and be as small as possible?""",
        needed,
        qg.Mistake(
            "stock-is-enough",
            "nothing",
            "Could two mornings with the same stock and order now have different prospects?",
            when=needed != "nothing",
        ),
        options=EXTRAS,
    )
    sales = [min(n, shelf) for n in range(len(demand))]
    header = ["Customers", *map(str, range(len(demand)))]
    return qg.Question(
        text="""A shop has room for @room. Each morning the shopkeeper counts the stock and orders
            any number of lamps from 0 to @largest_order, so long as they will fit. They cost @cost
            each and arrive before the shop opens. Each customer buys one lamp for @price, or leaves
            for good if there is none. The number of customers is independent from day to day:

            @customers

            Model this as a Markov decision process. The state is the morning's stock, from 0 to
            @capacity, the action is the order, and the reward is the day's takings less the cost
            of its order.""",
        parts=[
            policies,
            next_stock,
            reward,
            state,
            INGREDIENTS.part("claims", claims, "Which are true of Markov decision processes?"),
        ],
        hints=qg.Hints(
            question="Which orders are open in each state? And what does each day's demand leave?",
            narrowing="""Multiply the numbers of actions in the states. Then list the sales and the
                next stock for each number of customers, and merge the cases that end alike.""",
            fragment="The shop opens with a stock of @shelf, so it cannot sell more than that.",
        ),
        solution=r"""A deterministic policy picks one action in each state. From stock 0 upwards the
            numbers of actions multiply to give $@product = @policies$ policies.

            The shop opens with a stock of $@stock + @order = @shelf$.

            @cases

            Adding up the cases for each next stock gives $@next_stock$. The expected sales are
            $@sold$, so the expected reward is $@price \times @sold - @cost \times @order
            = @reward$.

            If @change, @verdict

            @why""",
    ).where(
        room=f"{capacity} lamp{'s' * (capacity != 1)}",
        customers=qg.table(header, [["Probability", *demand]]),
        change=change,
        shelf=shelf,
        sold=sold,
        product=qg.joined(choices, "×"),
        cases=qg.table(
            header,
            [
                ["Probability", *demand],
                ["Sales", *sales],
                ["Next stock", *(shelf - n for n in sales)],
            ],
        ),
        verdict="the reward changes, but its odds still follow from the stock and today's order."
        if needed == "nothing"
        else f"what happens next depends on {EXTRAS[needed].lower()}, so the state must hold that.",
        why=INGREDIENTS.explained(claims),
    )
