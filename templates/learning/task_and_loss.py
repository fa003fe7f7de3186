from typing import NamedTuple

import quizgen as qg


class Setting(NamedTuple):
    records: str
    moment: str
    known: tuple[str, str, str]
    """Columns whose values are to hand at that moment."""
    category: str
    quantity: str


SETTINGS = {
    "trains": Setting(
        "A railway keeps a record of every journey",
        "as a train sets off",
        (
            "the day of the week on which it is timetabled to run",
            "how many carriages it has when it leaves the first station",
            "the planned length of its route, in kilometres",
        ),
        "the number of the platform at which it ends up",
        "how long the journey takes, in minutes",
    ),
    "orchard": Setting(
        "An orchard keeps a record of every tree's season",
        "at blossom time in spring",
        (
            "the age of the tree at the start of spring, in years",
            "the number of the orchard row in which it stands",
            "how cold the past winter was, in degrees",
        ),
        "which of four pests harms it most that summer",
        "the weight of its autumn crop, in kilograms",
    ),
    "repairs": Setting(
        "A garage keeps a record of every repair",
        "as a car is handed in",
        (
            "the name of the manufacturer that built the car",
            "how many miles it has been driven before it arrives",
            "the symptom that its owner reports on arrival",
        ),
        "the catalogue number of the part found to be at fault",
        "the size of the final bill, in pounds",
    ),
    "parcels": Setting(
        "A courier keeps a record of every parcel",
        "as a parcel is posted",
        (
            "the parcel's weight at the counter, in grams",
            "the postcode that the sender has written on its label",
            "the hour of the day at which it is handed over the counter",
        ),
        "whether it ends up delivered, returned or lost",
        "the time that it spends in vans, in hours",
    ),
    "calls": Setting(
        "A help desk keeps a record of every call",
        "as the phone starts to ring",
        (
            "how many times that number has called before",
            "how many other callers are already waiting in the queue",
            "the dialling code that the call comes from",
        ),
        "the extension number of the team that finally solves it",
        "how long the call lasts, in seconds",
    ),
}


class Loss(NamedTuple):
    name: str
    demands: tuple[str, str]
    nature: str


LOSSES = {
    "zero-one": Loss(
        "0/1 error",
        (
            "The model must name a single answer, and all wrong answers are equally costly.",
            "All that matters is how often the model's answer is exactly right.",
        ),
        "counts the wrong answers, whatever they are",
    ),
    "log": Loss(
        "Log loss",
        (
            "The model must say how likely each outcome is, and being sure but wrong is ruinous.",
            "The model must quote odds, and ruling out what then happens is infinitely bad.",
        ),
        "scores the probability that was given to what really happened",
    ),
    "absolute": Loss(
        "Absolute error",
        (
            "Every unit by which a prediction is off, either way, adds the same to the cost.",
            "One prediction that is off by 10 is exactly as bad as ten that are each off by 1.",
        ),
        "adds up the sizes of the misses, so every unit costs the same",
    ),
    "squared": Loss(
        "Squared error",
        (
            "Every miss adds to the cost, and one twice as large adds four times as much.",
            "One prediction that is off by 3 is exactly as bad as nine that are each off by 1.",
        ),
        "adds up the squares of the misses, so large ones weigh far more",
    ),
    "worst-case": Loss(
        "Worst-case error",
        (
            "The model is judged only on its largest miss.",
            "The owners want to promise that no prediction is off by more than some small amount.",
        ),
        "looks at the largest miss and at nothing else",
    ),
}
FOR_CATEGORIES = ("zero-one", "log")
NAMES = {label: loss.name for label, loss in LOSSES.items()}


@qg.template(
    "learning.task-and-loss",
    "Set up a learning task",
    outcomes=["supervised-tasks", "choose-loss"],
)
def task_and_loss(
    setting: str = qg.one_of(*SETTINGS),
    aim: str = qg.one_of(*LOSSES),
    wording: int = qg.between(0, 1, allow=(0, 1)),
    recorded: tuple[int, ...] = qg.sample(range(3), qg.between(2, 3)),
    listing: tuple[int, ...] = qg.sample(range(5), 5),
) -> qg.Question:
    records, moment, known, category, quantity = SETTINGS[setting]
    classifies = aim in FOR_CATEGORIES
    target, later = (category, quantity) if classifies else (quantity, category)
    usable = [text for place, text in enumerate(known) if place in recorded]
    # Lettered in a drawn order, so that a label says nothing of a column's role.
    listed = sorted(zip(listing, [*usable, target, later], strict=False))
    letters = {text: letter for (_, text), letter in zip(listed, "ABCDE", strict=False)}
    features = {letters[text] for text in usable}
    inputs = qg.multi_select(
        "inputs",
        "Which of the recorded columns could be the model's input features?",
        features,
        qg.Mistake(
            "target-as-input",
            features | {letters[target]},
            "You included the very thing that the model has to predict.",
        ),
        qg.Mistake(
            "future-as-input",
            features | {letters[later]},
            "One of those is in the records, but is not yet known when the prediction is made.",
        ),
        options={letter: text[0].upper() + text[1:] for text, letter in letters.items()},
        shuffle=False,
    )
    kinds = ["regression", "classification"]
    task = qg.choice(
        "task",
        "What kind of task is it?",
        kinds[classifies],
        qg.Mistake(
            "other-task",
            kinds[not classifies],
            "Go by the target alone. Would a value halfway between two of its values make sense?",
        ),
        options={kind: kind.capitalize() for kind in kinds},
    )
    loss = qg.choice(
        "loss",
        "Which loss matches what is wanted of the model?",
        aim,
        *[
            qg.Mistake(f"chose-{label}", label, f"{name} {nature}. Is that what is wanted?")
            for label, (name, _, nature) in LOSSES.items()
            if label != aim
        ],
        options=NAMES,
    )
    return qg.Question(
        text="""@records. From these records a model will learn to predict, @moment,
            **@target**. @demand""",
        parts=[inputs, task, loss],
        hints=qg.Hints(
            question="What is known when the prediction is made, and what is found out only later?",
            narrowing="""A target that names one of several kinds calls for classification, even if
                the names are numbers. A target that measures an amount calls for regression.""",
            fragment="For the loss, ask what it would cost to be slightly wrong, and badly wrong.",
        ),
        solution="""- **Inputs** must be known in time: @usable. Two columns come too late:
            the target itself, and @later.
            - The target is @sort, so the task is **@kind**.
            - **@loss** @nature, which is what is wanted.""",
    ).where(
        records=records,
        moment=moment,
        target=target,
        later=later,
        demand=LOSSES[aim].demands[wording],
        nature=LOSSES[aim].nature,
        usable="; ".join(usable),
        kind=kinds[classifies],
        sort="one of a fixed set of kinds" if classifies else "an amount on a scale",
    )
