from typing import NamedTuple

import quizgen as qg


class Planner(NamedTuple):
    online: bool
    centred: bool
    real_time: bool
    text: str


PLANNERS = {
    "a-star": Planner(
        False, False, False, "runs A* until it has a whole route to the goal, then follows it."
    ),
    "table": Planner(
        False,
        False,
        False,
        "first works out the best move from every junction on the map. After that, each move "
        "takes one look-up in its table.",
    ),
    "two-ends": Planner(
        False,
        False,
        False,
        "searches from the start and the goal until the two searches meet, then drives that route.",
    ),
    "replan": Planner(
        True,
        False,
        False,
        "drives along a cheapest route, but whenever a road turns out to be closed it stops and "
        "runs A* from there all the way to the goal.",
    ),
    "traffic": Planner(
        True,
        False,
        False,
        "gets new traffic reports at every junction, recomputes the cost to the goal for the whole "
        "map, and takes the best road.",
    ),
    "neighbours": Planner(
        True,
        True,
        True,
        "revises the estimate of its current junction from those one road away, drives to the best "
        "of them, and starts again.",
    ),
    "nearest": Planner(
        True,
        True,
        True,
        "expands the 50 junctions nearest to it, takes one road towards the most promising, and "
        "starts again.",
    ),
    "depth": Planner(
        True,
        True,
        True,
        "scores every route of three roads from where it is, takes the first road of the best, and "
        "starts again.",
    ),
    "radius": Planner(
        True,
        True,
        False,
        "searches all junctions within 500 m before each move. Some maps pack any number of "
        "junctions into that distance.",
    ),
    "district": Planner(
        True,
        True,
        False,
        "searches just the district that it is in, drives to the best exit, and starts again. "
        "There is no limit to the number of junctions in a district.",
    ),
    "sliced": Planner(
        True,
        False,
        True,
        "keeps a single A* search going from its original start, however far away the frontier "
        "gets. It makes a move after every 100 operations, guided by the search so far.",
    ),
    "background": Planner(
        True,
        False,
        True,
        "revises the estimates of 20 junctions picked at random from the whole map, moves to its "
        "best neighbour, and starts again.",
    ),
}
CLAIMS = qg.Statements(
    {
        "setting-off": qg.Statement(
            True,
            "On a large map, an agent that plans a little at a time can set off sooner than one "
            "that plans its whole route.",
            "It waits only for its first small search.",
            "How much searching comes before each agent's first move?",
        ),
        "arrival": qg.Statement(
            True,
            "Counting planning time, an agent that drives a longer route may arrive first.",
            "The planning that it saves may outweigh the extra driving.",
            "Add up both kinds of time for each agent.",
        ),
        "irreversible": qg.Statement(
            True,
            "Where some moves cannot be undone, acting on a partial plan risks losing all routes "
            "to the goal.",
            "The agent commits to a move before it knows where that leads.",
            "Think of a one-way road into a dead end.",
        ),
        "no-route": qg.Statement(
            True,
            "With a correct, finite map, an agent can learn that there is no route without moving.",
            "It can exhaust the reachable part of the map by search alone.",
            "What happens when a search's frontier becomes empty?",
        ),
        "jumps": qg.Statement(
            True,
            "A search of a stored map pays no travel cost to expand two distant junctions in turn.",
            "Expanding happens in memory. An agent that must go and look pays for the journey.",
            "Does anything move when a node is expanded?",
        ),
        "correction": qg.Statement(
            True,
            "Planning between moves lets an agent make use of what it senses on the way.",
            "Each new search starts from what the agent knows by then.",
            "What does the agent know at its tenth move that it did not at its first?",
        ),
        "optimal": qg.Statement(
            False,
            "With an admissible heuristic, an agent that looks a few roads ahead drives a cheapest "
            "route.",
            "It may drive into a dead end that is longer than its lookahead.",
            "What if a dead end is longer than the agent can see?",
        ),
        "total": qg.Statement(
            False,
            "A fixed cap on the planning for each move also fixes a cap for the journey, whatever "
            "the map.",
            "The number of moves grows with the map, and the total planning grows with it.",
            "What else does the total depend on?",
        ),
        "whole-map": qg.Statement(
            False,
            "An agent needs a map of the whole area before it can make use of a heuristic.",
            "Straight-line distance needs only its own position and the goal's.",
            "What does straight-line distance need?",
        ),
        "memory": qg.Statement(
            False,
            "An agent that searches only near itself cannot keep values for junctions that it has "
            "left.",
            "The limit is on where it searches. LRTA* keeps all the values that it learns.",
            "Is a limit on search also a limit on memory?",
        ),
        "expansions": qg.Statement(
            False,
            "Alternating between planning and moving always lowers the total number of expansions.",
            "An agent that keeps returning to a region expands the same junctions again and again.",
            "What happens when the agent passes the same place many times?",
        ),
        "local-failure": qg.Statement(
            False,
            "On a finite, connected map of two-way roads, no agent that looks just one road ahead "
            "can be sure to arrive.",
            "LRTA* is sure to arrive there, because it learns as it goes.",
            "Could such an agent make up for its short sight by remembering?",
        ),
    }
)
NAMES = "ABCD"


@qg.template(
    "realtime.online-offline",
    "Off-line, on-line, agent-centred and real-time search",
    outcomes=["online-search", "agent-centred-search", "real-time-search"],
)
def online_offline(
    planners: tuple[str, ...] = qg.sample(list(PLANNERS), len(NAMES)),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    agents = {name: PLANNERS[label] for name, label in zip(NAMES, planners, strict=True)}
    online = [name for name, agent in agents.items() if agent.online]
    centred = [name for name, agent in agents.items() if agent.centred]
    real_time = [name for name, agent in agents.items() if agent.real_time]
    qg.prefer(len(online) < len(NAMES), "some agent is off-line")
    qg.prefer(centred and real_time, "some agent is agent-centred, and some agent is real-time")
    rows = [(name, *("yes" if has else "no" for has in each[:3])) for name, each in agents.items()]
    return qg.Question(
        text="""Four delivery vans find their way on road maps. A map may be of any size, but no
            more than six roads meet at a junction, and a move is a drive along one road. Count
            all their planning, including any before the first move.

            @vans""",
        parts=[
            qg.subset(
                "online",
                "Which vans search on-line?",
                online,
                qg.Mistake(
                    "online-means-quick",
                    real_time,
                    "A van may plan slowly and still be on-line. Ask when it plans.",
                    when=real_time != online,
                ),
                labels=NAMES,
            ),
            qg.subset(
                "centred",
                "Which use agent-centred search?",
                centred,
                qg.Mistake(
                    "centred-means-online",
                    online,
                    "Planning on the way is not enough. Ask which part of the map is searched.",
                    when=online != centred,
                ),
                labels=NAMES,
            ),
            qg.subset(
                "real_time",
                "Which use real-time search? Judge this apart from whether they are agent-centred.",
                real_time,
                qg.Mistake(
                    "real-time-means-local",
                    centred,
                    "Where a van searches does not settle this. Ask whether some map could make "
                    "it wait as long as you like before a move.",
                    when=centred != real_time,
                ),
                labels=NAMES,
            ),
            CLAIMS.part("claims", claims, "Which of these are true in general?"),
        ],
        hints=qg.Hints(
            question="For each van, when does it plan, where does it plan, and for how long?",
            narrowing="""One term is about planning between moves, one about keeping the search
                near the agent, and one about a limit on the work before each move, the first
                included, that holds for every map.""",
            fragment="""A van that ran A* to the goal afresh before every move would be on-line,
                but neither agent-centred nor real-time.""",
        ),
        solution="""- **Off-line** search finishes planning before the first move. **On-line**
            search alternates between planning and moving.
            - **Agent-centred** search is on-line search that plans only in the part of the map
            round the agent's current state.
            - **Real-time** search limits the planning before every move, the first included, by a
            constant that does not depend on the map. It need not be near the agent.

            @kinds

            @why""",
    ).where(
        vans="\n".join(f"- Van **{name}** {agent.text}" for name, agent in agents.items()),
        kinds=qg.table(("Van", "On-line", "Agent-centred", "Real-time"), rows),
        why=CLAIMS.explained(claims),
    )
