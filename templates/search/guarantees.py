import quizgen as qg

CLAIMS = qg.Statements(
    {
        "dfs-loops": qg.Statement(
            True,
            "Without pruning, depth-first search can run for ever on a finite, solvable graph.",
            "It may follow a cycle round and round while the path to the goal waits on the stack.",
            "What does depth-first search do on meeting a cycle?",
        ),
        "dfs-infinite": qg.Statement(
            False,
            "With cycle pruning, depth-first search always finds a solution in an infinite graph "
            "that has one.",
            "It may follow an endless path on which no node repeats.",
            "Must an endless path repeat a node?",
        ),
        "bfs-arcs": qg.Statement(
            True,
            "A solution that breadth-first search returns always has as few arcs as possible.",
            "It removes every path of $k$ arcs before any path of $k + 1$.",
            "In what order do paths leave a queue?",
        ),
        "bfs-memory": qg.Statement(
            False,
            "On a tree with two children at each node, the frontier of breadth-first search grows "
            "linearly with the depth reached.",
            "The frontier holds a whole level, and each level is twice the size of the one before.",
            "How many paths are waiting when a new level begins?",
        ),
        "ids-overhead": qg.Statement(
            True,
            "On a tree with ten children at each node, a full pass of iterative deepening visits "
            "more nodes than all earlier passes together.",
            "Each pass is about ten times the one before, so the earlier ones add about a ninth.",
            "Compare the sizes of two passes in a row.",
        ),
        "ids-restart": qg.Statement(
            False,
            "Iterative deepening can save memory because each pass resumes from the paths that the "
            "last one cut off.",
            "Keeping those would take as much memory as a whole level. Each pass starts afresh.",
            "How many paths does a pass cut off?",
        ),
        "lcfs-order": qg.Statement(
            True,
            "If arc costs are positive, least-cost-first search never removes a path that is "
            "cheaper than one that it removed earlier.",
            "It removes the cheapest path, and that path's extensions cost more still.",
            "Compare a removed path with what is left, and with its own extensions.",
        ),
        "lcfs-shift": qg.Statement(
            False,
            "Adding 1 to the cost of every arc never changes which solution is cheapest.",
            "A path pays the extra once for each arc, so one with fewer arcs may overtake it.",
            "Try two solutions with different numbers of arcs.",
        ),
        "h-maximum": qg.Statement(
            True,
            "Taking the larger of two admissible heuristics at each node always gives an "
            "admissible one.",
            "Neither value is above the true cost, so the larger is not.",
            "Compare each of the two values with the true cost.",
        ),
        "h-sum": qg.Statement(
            False,
            "Adding two admissible heuristics at each node always gives an admissible one.",
            "If both are exact, the sum is twice the true cost.",
            "Try two heuristics that are both very accurate.",
        ),
        "h-relaxed": qg.Statement(
            True,
            "If arcs are added to a graph, the new true costs to the goal are an admissible "
            "heuristic for the original graph.",
            "Every original path is still there, so the cheapest one costs no more than it did.",
            "What can extra arcs do to the cost of a cheapest path?",
        ),
        "greedy": qg.Statement(
            False,
            "With an admissible heuristic, selecting the path of least $h$ is sure to give a "
            "cheapest solution.",
            "That ignores the cost so far: it takes an arc straight to the goal, however dear.",
            "What does this rule know of the cost already paid?",
        ),
        "a-star-pruning": qg.Statement(
            True,
            "If it never expands a node twice, A* can miss the cheapest solution even with an "
            "admissible heuristic.",
            "Unless $h$ is also consistent, a node may first be expanded by a dearer path.",
            "Must the first path that is removed to a node be the cheapest one to it?",
        ),
        "a-star-memory": qg.Statement(
            False,
            "An admissible heuristic is enough to keep the memory of A* linear in the solution's "
            "depth.",
            "$h = 0$ is admissible, and with it the frontier may grow exponentially.",
            "What is the least helpful admissible heuristic?",
        ),
        "ida-passes": qg.Statement(
            True,
            "When no two paths have the same $f$, each pass of IDA* might add just one new path.",
            "The bound rises only to the least $f$ that was cut off. If $f$ grows along every arc, "
            "that lets in one path.",
            "How far does the bound rise after a pass?",
        ),
        "ida-order": qg.Statement(
            False,
            "Within a pass, IDA* can be relied on to expand paths in order of increasing $f$.",
            "A pass is depth-first. It uses $f$ only to cut paths off.",
            "What kind of frontier does a pass keep?",
        ),
    }
)


@qg.template(
    "search.guarantees",
    "What each search guarantees",
    outcomes=["search-complexity", "heuristics", "a-star-cost"],
)
def guarantees(claims: tuple[str, ...] = CLAIMS.pick(4)) -> qg.Question:
    return qg.Question(
        text="""These claims are about searching a graph from a start node for a goal. No arc has a
            negative cost, and each search tests for the goal when it removes a path from the
            frontier.""",
        parts=[CLAIMS.part("claims", claims)],
        hints=qg.Hints(
            question="For each claim, what does the search keep, and what does it select next?",
            narrowing="Try to break each claim with a graph of three or four nodes.",
            fragment="""Good test cases are a cycle, one dear arc beside a chain of cheap ones, and
                the two extreme heuristics: 0, and the true cost.""",
        ),
        solution="@why",
    ).where(why=CLAIMS.explained(claims))
