from fractions import Fraction

import quizgen as qg

b, d, m = qg.symbols("b d m")

GROWTH = {
    "linear-d": "Linearly with $d$",
    "linear-m": "Linearly with $m$",
    "exponential-d": "Exponentially with $d$",
    "exponential-m": "Exponentially with $m$",
}
# A resource's growth, its bound, and the reason.
RESOURCES = {
    "time of depth-first search": ("exponential-m", "b^m", "It may explore nearly the whole tree"),
    "memory of depth-first search": ("linear-m", "bm", "It keeps one branch, with its siblings"),
    "time of breadth-first search": ("exponential-d", "b^d", "It explores every level to the goal"),
    "memory of breadth-first search": ("exponential-d", "b^d", "It keeps a whole level"),
    "memory of iterative deepening": ("linear-d", "bd", "Its depth-first passes stop at depth $d$"),
}
# What is counted, its formula, a wrong formula, the slip behind that, and the working.
COUNTS = {
    "tree": (
        "the number of nodes in the whole tree",
        (b ** (m + 1) - 1) / (b - 1),
        qg.Mistake("leaves-only", b**m, "That is the deepest level alone."),
        r"The levels make a geometric series, $1 + b + \dots + b^m$",
    ),
    "shallower": (
        "the number of nodes that are shallower than the goal",
        (b**d - 1) / (b - 1),
        qg.Mistake("one-level-only", b ** (d - 1), "That is just the level above the goal."),
        r"The levels make a geometric series, $1 + b + \dots + b^{d-1}$",
    ),
    "below": (
        "the number of leaves that are not below the goal",
        b**m - b ** (m - d),
        qg.Mistake("depth-for-height", b**m - b**d, "How many levels lie below the goal?"),
        "There are $b^m$ leaves, and the goal's subtree has $m - d$ levels below its root",
    ),
    "fruitless": (
        "the number of nodes that depth-first search explores in the subtree of the root's first "
        "child, including that child",
        (b**m - 1) / (b - 1),
        qg.Mistake("stopped-at-d", (b**d - 1) / (b - 1), "The search does not turn back at $d$."),
        r"That subtree has no goal, so all of it is explored: $1 + b + \dots + b^{m-1}$",
    ),
}


@qg.template(
    "search.complexity", "Time and memory of uninformed search", outcomes=["search-complexity"]
)
def complexity(
    branching: int = qg.between(3, 10, allow=(2, 100)),
    goal_depth: int = qg.between(4, 8, allow=(1, 30)),
    max_depth: int = qg.given(
        lambda goal_depth: qg.between(goal_depth + 3, goal_depth + 20, allow=(2, 1000))
    ),
    rate: int = qg.one_of(100, 200, 500, 1000, 2000, allow=(1, 10**12)),
    resource: str = qg.one_of(*RESOURCES),
    count: str = qg.one_of(*COUNTS),
) -> qg.Question:
    qg.require(max_depth > goal_depth, "max_depth is greater than goal_depth")
    growth, bound, reason = RESOURCES[resource]
    counted, formula, slip, working = COUNTS[count]
    kind, depth = growth.split("-")
    level = branching**goal_depth
    removed = (level * branching - 1) // (branching - 1)
    parts = [
        qg.choice(
            "growth",
            "With $b$ fixed, how does the worst-case @resource grow?",
            growth,
            qg.Mistake(
                "depths-confused",
                f"{kind}-{'m' if depth == 'd' else 'd'}",
                "Does this search go as deep as the tree allows, or stop near the goal's depth?",
            ),
            options=GROWTH,
            shuffle=False,
        ),
        qg.expression(
            "formula",
            "Give a closed formula for @counted.",
            formula,
            slip,
            variables="b d m",
            positive="b d m",
        ),
        qg.integer(
            "stack",
            "Now let $b = @branching$, $d = @goal_depth$ and $m = @max_depth$. What is the "
            "greatest number of paths on the frontier of depth-first search at one time?",
            (branching - 1) * max_depth + 1,
            qg.Mistake(
                "expanded-paths-kept",
                branching * max_depth,
                "That has the right order of growth, but an expanded path has left the frontier.",
            ),
            qg.Mistake(
                "stopped-at-goal-depth",
                (branching - 1) * goal_depth + 1,
                "Depth-first search does not know the goal's depth. It goes down as far as it can.",
            ),
        ),
        qg.integer(
            "queue",
            "And on the frontier of breadth-first search?",
            (level - 1) * branching + 1,
            qg.Mistake(
                "goal-level-only",
                level,
                "That is the goal's level. The nodes ahead of the goal in it are expanded too.",
            ),
            qg.Mistake(
                "goal-expanded",
                level * branching,
                "The search stops when it removes the goal, so the goal's children are not added.",
            ),
        ),
        qg.number(
            "seconds",
            "How many seconds does breadth-first search take, if it removes @rate paths a second?",
            Fraction(removed, rate),
            qg.Mistake(
                "last-level-only",
                Fraction(level, rate),
                "That covers the goal's level. Every shallower level is searched first.",
            ),
        ),
    ]
    return qg.Question(
        text="""A search tree has its root at depth 0 and all its leaves at depth $m$. Every node
            but the leaves has $b$ children, where $b > 1$. The only goal is the rightmost node at
            depth $d$, where $0 < d < m$.

            A search starts at the root and works from left to right. It tests for the goal when it
            removes a path from the frontier, and otherwise adds all of that path's extensions.""",
        parts=parts,
        hints=qg.Hints(
            question="What is still waiting when each search is at its deepest?",
            narrowing=r"""Depth $k$ has $b^k$ nodes, and
                $1 + b + \dots + b^k = (b^{k+1} - 1)/(b - 1)$. Each expansion takes one path off
                the frontier and puts $b$ on.""",
            fragment="""The goal's level has $@branching^{@goal_depth} = @level$ nodes, and
                breadth-first search expands all but one of them.""",
        ),
        solution=r"""**Growth.** The @resource is $O(@bound)$. @reason.

            **Formula.** @working, which gives $@formula$.

            **Depth-first frontier.** It is largest on first reaching the leaves. Each of the $m$
            expansions on the way adds $b - 1$ to its size, which began at 1:
            $(@branching - 1) \times @max_depth + 1 = @stack$.

            **Breadth-first frontier.** It is largest just before the goal is removed, when it holds
            the goal and the children of the other $b^d - 1$ nodes of that level:
            $1 + @branching \times (@level - 1) = @queue$.

            **Time.** Breadth-first search removes every node down to depth $d$, which is
            $(b^{d+1} - 1)/(b - 1) = @removed$ nodes. The time in seconds is
            $@removed / @rate = @seconds$.""",
    ).where(
        counted=counted, working=working, bound=bound, reason=reason, level=level, removed=removed
    )
