from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.parts import PartDraft


class Value(NamedTuple):
    meaning: str
    facts: tuple[str, str]
    """Two ways for a story to show it. Each must fit with any fact of another dimension."""


DIMENSIONS = {
    "modularity": {
        "flat": Value(
            "the design has one level and no separate modules",
            (
                "Its controller is one undivided program, with no parts to study separately.",
                "Everything from motor commands to errands is handled in a single lump of code.",
            ),
        ),
        "modular": Value(
            "the design splits into modules, which are not split further",
            (
                "Its software is three units that work side by side, none with units inside it.",
                "Steering, gripping and charging each have one component, not subdivided.",
            ),
        ),
        "hierarchical": Value(
            "the design's modules are themselves built from modules",
            (
                "Its errand unit is made of a travel unit and others, each made of smaller units.",
                "Its software is split into components, and those again, down through four levels.",
            ),
        ),
    },
    "horizon": {
        "non-planning": Value(
            "the agent does not consider the future when it acts",
            (
                "It treats each decision as a one-off, with no thought for what comes later.",
                "When it picks an action, later steps play no part in the choice.",
            ),
        ),
        "finite": Value(
            "the agent looks ahead a fixed number of steps",
            (
                "It plans for a shift of exactly 40 actions, and nothing after that counts.",
                "It considers the next 12 steps, and never any more or fewer.",
            ),
        ),
        "indefinite": Value(
            "the agent plans for an end, but does not know how many steps away that is",
            (
                "It plans to the end of its job, which is an unknown number of steps away.",
                "It looks ahead to the moment when it will be done, however many steps that takes.",
            ),
        ),
        "infinite": Value(
            "the agent plans to go on for ever",
            (
                "It plans on the basis that its work will never end.",
                "Its plans have no last step: there will always be more to carry.",
            ),
        ),
    },
    "representation": {
        "states": Value(
            "the agent treats each state as a whole, with no inner structure",
            (
                "To it, each situation is just a serial number, with no inner structure.",
                "It keeps a list of all possible situations, and knows each only by a code name.",
            ),
        ),
        "features": Value(
            "the agent describes a state by the values of a fixed set of variables",
            (
                "It describes a situation by just three variables: position, charge and load.",
                "It records a situation as the answers to a fixed list of 30 yes-or-no questions.",
            ),
        ),
        "relations": Value(
            "the agent reasons about individuals and the relations between them",
            (
                "It reasons with rules such as “if any box x is on any box y, then y is blocked”.",
                "It stores facts such as owns(Ada, box7), for any number of people and boxes.",
            ),
        ),
    },
    "computation": {
        "perfect-rationality": Value(
            "the agent finds the best action, with no regard to the cost of reasoning",
            (
                "Its designers assume that it can always work out the best action in no time.",
                "Its thinking is treated as free, so it never settles for a second-best choice.",
            ),
        ),
        "bounded-rationality": Value(
            "the agent must do as well as its limited time and memory allow",
            (
                "Its processor is slow, so it often settles for the best idea found so far.",
                "It has too little memory to weigh every option, and must make do with a few.",
            ),
        ),
    },
    "learning": {
        "given": Value(
            "the agent's knowledge is supplied by its designers",
            (
                "Engineers wrote down all its knowledge of how the world works, using no data.",
                "Its model of the world was typed in by hand, and experience never alters it.",
            ),
        ),
        "learnt": Value(
            "the agent gets knowledge from data or experience",
            (
                "It works out what its actions do from the records of earlier journeys.",
                "Nobody told it how the world works: it builds its model from examples.",
            ),
        ),
    },
    "sensing": {
        "fully-observable": Value(
            "the agent can tell the current state from what it senses",
            (
                "Cameras tell it everything that matters about the present, without error.",
                "No two different situations ever give it the same readings.",
            ),
        ),
        "partially-observable": Value(
            "what the agent senses leaves the current state in doubt",
            (
                "Two places that call for different actions look the same to all its sensors.",
                "Its position matters, but the reading of it may be out by several metres.",
            ),
        ),
    },
    "effects": {
        "deterministic": Value(
            "a state and an action fix the next state",
            (
                "The same actions in the same situation always have the same result.",
                "Chance plays no part in what its actions do: its wheels and grip never slip.",
            ),
        ),
        "stochastic": Value(
            "a state and an action fix only the chances of the next state",
            (
                "One time in ten, at random, its grip fails and it drops what it is lifting.",
                "From the very same situation, a command to go forward sometimes makes it skid.",
            ),
        ),
    },
    "preferences": {
        "goals": Value(
            "each outcome is simply a success or a failure",
            (
                "It succeeds if the load reaches the depot, and one success is as good as another.",
                "All that counts is whether the last box is delivered. There is no partial credit.",
            ),
        ),
        "complex": Value(
            "outcomes are better or worse by degrees, with trade-offs",
            (
                "Its owners weigh speed against battery wear and the annoyance that it causes.",
                "It earns more for a faster delivery, and loses a little for each unit of energy.",
            ),
        ),
    },
    "agents": {
        "single": Value(
            "the agent need not reason about any other agent's choices",
            (
                "Nothing else that it has to deal with has aims of its own.",
                "It works at night, when nothing else in the building makes decisions.",
            ),
        ),
        "multiple": Value(
            "the agent must allow for others that pursue aims of their own",
            (
                "A rival firm's robot competes for the same jobs, and tries to outwit it.",
                "It has to bargain for the lift with other robots, each serving its own owner.",
            ),
        ),
    },
    "interaction": {
        "offline": Value(
            "the agent does its reasoning before it starts to act",
            (
                "It does all its reasoning before it sets off, and then only looks up what to do.",
                "What to do in every case is worked out in advance, before it is put to work.",
            ),
        ),
        "online": Value(
            "the agent reasons while it acts",
            (
                "It works out what to do while on the job, between one action and the next.",
                "It does its thinking as it goes along, rather than before it starts.",
            ),
        ),
    },
}
TITLES = {
    "modularity": "modularity",
    "horizon": "planning horizon",
    "representation": "representation",
    "computation": "computational limits",
    "learning": "learning",
    "sensing": "sensing uncertainty",
    "effects": "effect uncertainty",
    "preferences": "preferences",
    "agents": "number of agents",
    "interaction": "interaction",
}
# Dimensions that students take for one another.
LOOKALIKES = [("sensing", "effects"), ("learning", "interaction"), ("horizon", "computation")]
DIMENSION_OF = {value: name for name, values in DIMENSIONS.items() for value in values}
FACTS = 5


def _values(stream: qg.Stream) -> tuple[str, ...]:
    chosen = stream.sample(list(DIMENSIONS), FACTS)
    return tuple([stream.choice(list(DIMENSIONS[name])) for name in chosen])


@qg.template(
    "agents.dimensions",
    "The dimensions of an agent's problem",
    outcomes=["agent-dimensions", "classify-problem"],
)
def dimensions(
    values: tuple[str, ...] = qg.drawn(
        _values, "a value on each of five dimensions", like=qg.sample(list(DIMENSION_OF), FACTS)
    ),
    wordings: tuple[int, ...] = qg.list_of(qg.between(0, 1, allow=(0, 1)), FACTS),
    place: str = qg.one_of("warehouse", "hospital", "library", "factory", "hotel"),
) -> qg.Question:
    names = [DIMENSION_OF[value] for value in values]
    qg.require(len(set(names)) == FACTS, "values are on five different dimensions")
    qg.prefer(not {"goals", "infinite"} <= set(values), "a task that ends has a horizon that ends")
    entries = [DIMENSIONS[name][value] for name, value in zip(names, values, strict=True)]
    facts = [entry.facts[wording] for entry, wording in zip(entries, wordings, strict=True)]
    *asked, added = names
    mix_ups = [
        qg.Mistake(
            f"taken-for-{other}",
            other,
            f"A fact about {TITLES[other]} would say, for instance, that "
            f"{next(iter(DIMENSIONS[other].values())).meaning}. Is that what this one is about?",
        )
        for pair in LOOKALIKES
        for one, other in (pair, pair[::-1])
        if one == added
    ]
    reasons = [
        f"- *{fact}* {TITLES[name].capitalize()}: **{_worded(value)}**, which means that "
        f"{entry.meaning}."
        for fact, name, value, entry in zip(facts, names, values, entries, strict=True)
    ]
    return qg.Question(
        text="""A robot carries boxes round a @place. @story

            Place its problem on Poole and Mackworth's dimensions.""",
        parts=[
            # In a fixed order, so that a part's place does not point to its sentence.
            *(_placing(name, values[names.index(name)]) for name in DIMENSIONS if name in asked),
            qg.choice(
                "dimension",
                "Here is one more fact about the robot. *@extra* Which dimension does that settle?",
                added,
                *mix_ups,
                options={name: title.capitalize() for name, title in TITLES.items()},
                shuffle=False,
            ),
        ],
        hints=qg.Hints(
            question="Is each sentence about the robot's design, its world, or what it is for?",
            narrowing="""Each sentence settles one dimension. Keep apart what the robot can tell
                about the present and what its actions do; and where its knowledge comes from, when
                it reasons, how far it looks ahead, and how much reasoning it can afford.""",
            fragment="The sentence “@first” is about @title.",
        ),
        solution="@reasons",
    ).where(
        story=" ".join(facts[:-1]),
        extra=facts[-1],
        first=facts[0].removesuffix("."),
        title=TITLES[names[0]],
        reasons="\n".join(reasons),
    )


def _worded(value: str) -> str:
    return value if value.startswith("non-") else value.replace("-", " ")


def _placing(name: str, right: str) -> PartDraft:
    values = DIMENSIONS[name]
    return qg.choice(
        name,
        f"{TITLES[name].capitalize()}:",
        right,
        *(
            qg.Mistake(
                f"taken-for-{label}",
                label,
                f"That would mean that {value.meaning}. Does the description say so?",
            )
            for label, value in values.items()
            if label != right
        ),
        options={label: _worded(label).capitalize() for label in values},
        shuffle=False,
    )
