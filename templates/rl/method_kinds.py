from string import ascii_uppercase
from typing import NamedTuple

import quizgen as qg
from quizgen.authoring.parts import PartDraft


class Learner(NamedTuple):
    control: bool
    off_policy: bool
    text: str
    why: str


LEARNERS = {
    "blackjack": Learner(
        False,
        False,
        "A program plays blackjack by a fixed rule, and averages its winnings from each hand to "
        "find what that hand is worth under the rule.",
        "The rule never changes, and it is the rule that plays the hands.",
    ),
    "commute": Learner(
        False,
        False,
        "A driver takes the same route home every day. As she goes, she revises her estimates of "
        "how long that route takes from each junction.",
        "She only forecasts, and about the very route that she drives.",
    ),
    "wanderer": Learner(
        False,
        False,
        "A robot picks every move uniformly at random, and uses TD(0) to learn the expected return "
        "of moving in that way.",
        "Its moves are random, but that random policy is the one being valued.",
    ),
    "frozen": Learner(
        False,
        False,
        r"An agent follows a fixed soft policy and never alters it. It moves $Q(S, A)$ towards "
        r"$R + \gamma Q(S', A')$, where $A'$ is the action that it takes next.",
        "It learns action values, but only those of the fixed policy that it follows.",
    ),
    "hospital": Learner(
        False,
        True,
        "From records of how doctors treated their patients, an analyst estimates how well one "
        "proposed new protocol would do.",
        "One given protocol is valued, from the doctors' different decisions.",
    ),
    "reweighted": Learner(
        False,
        True,
        "A program plays cards at random. It reweights the returns to estimate the value of a "
        "fixed, cautious strategy.",
        "The cautious strategy is fixed, and the random one produces the data.",
    ),
    "shop": Learner(
        False,
        True,
        "A shop uses the logs of last year's recommender to estimate the sales that a different, "
        "finished recommender would bring.",
        "The new recommender is only valued, and the old one made the logs.",
    ),
    "docking": Learner(
        False,
        True,
        "While a person steers it about, a robot learns how long its built-in docking routine "
        "would take from each place.",
        "The routine is fixed, and the person is the one who acts.",
    ),
    "sarsa": Learner(
        True,
        False,
        r"An agent is ε-greedy in its latest $Q$. It moves $Q(S, A)$ towards "
        r"$R + \gamma Q(S', A')$, where $A'$ is the action that it takes next.",
        "This is Sarsa: the policy improves with $Q$, and the target follows that same policy.",
    ),
    "soft-returns": Learner(
        True,
        False,
        "After each game, a program adds that game's returns to its average action values. It "
        "plays the next game ε-greedily in those averages.",
        "The policy keeps improving, and plain returns value the play that produced them.",
    ),
    "rat": Learner(
        True,
        False,
        "A rat's critic learns the value of the rat's present way of choosing turns, and its actor "
        "makes the turns that beat that value more likely.",
        "The actor improves the very policy that acts and that the critic values.",
    ),
    "cliff": Learner(
        True,
        False,
        "A robot improves its route along a cliff. Its values include the cost of its own "
        "exploratory steps, so it comes to keep away from the edge.",
        "It seeks a better route, and values the exploring policy that it really follows.",
    ),
    "q-learning": Learner(
        True,
        True,
        r"An agent is ε-greedy in its latest $Q$. It moves $Q(S, A)$ towards "
        r"$R + \gamma \max_a Q(S', a)$.",
        "This is Q-learning: it learns the best greedy policy while following an exploring one.",
    ),
    "random-maze": Learner(
        True,
        True,
        "A robot picks every move in a maze uniformly at random, and uses those moves to "
        "discover the quickest way out.",
        "It learns about the optimal policy while following a random one.",
    ),
    "archive": Learner(
        True,
        True,
        "A program never plays a game itself. From an archive of beginners' games, it learns the "
        "strongest strategy that it can.",
        "It seeks a better strategy than those that produced the games.",
    ),
    "thermostat": Learner(
        True,
        True,
        "While an old thermostat runs a building, a program watches and works out the heating "
        "policy that would cost least.",
        "It seeks the best policy, while the old thermostat does the acting.",
    ),
}


@qg.template(
    "rl.method-kinds",
    "Prediction or control, on-policy or off-policy",
    outcomes=["prediction-control", "on-off-policy"],
)
def method_kinds(learners: tuple[str, ...] = qg.sample(list(LEARNERS), 4)) -> qg.Question:
    shown = {
        letter: LEARNERS[name] for letter, name in zip(ascii_uppercase, learners, strict=False)
    }
    control = {letter for letter, learner in shown.items() if learner.control}
    off_policy = {letter for letter, learner in shown.items() if learner.off_policy}
    qg.prefer(
        0 < len(control) < len(shown) and 0 < len(off_policy) < len(shown),
        "both sides of each distinction appear",
    )

    def part(name: str, prompt: str, right: set[str], reverse: str, ask: str) -> PartDraft:
        slips = [
            qg.Mistake(f"misjudged-{letter}", right ^ {letter}, f"One is misplaced. {ask}")
            for letter in shown
        ]
        swapped = qg.Mistake("terms-swapped", shown.keys() - right, reverse)
        options = {letter: f"Learner {letter}" for letter in shown}
        return qg.multi_select(name, prompt, right, swapped, *slips, options=options, shuffle=False)

    rows = [
        f"- **{letter}: {'control' if seeks else 'prediction'}, {'off' if off else 'on'}-policy.**"
        f" {why}"
        for letter, (seeks, off, _, why) in shown.items()
    ]
    return qg.Question(
        text="Here are four learners.\n\n@listing",
        parts=[
            part(
                "control",
                "Which of them do control, rather than prediction alone?",
                control,
                "Check which of the two words means valuing a policy that is given.",
                "Of each, ask whether it seeks a better policy or only values a given one.",
            ),
            part(
                "off_policy",
                "Which of them learn off-policy?",
                off_policy,
                "Check which of the two terms means learning about the policy that acts.",
                "Of each, ask which policy acts and which policy is learnt about.",
            ),
        ],
        hints=qg.Hints(
            question="Which policy does each learn about? Is it fixed? Is it the one that acts?",
            narrowing="""Prediction values a given policy; control seeks a better one. Off-policy
                learning is about a policy other than the one that produces the experience.""",
            fragment="Take learner A. @first",
        ),
        solution="""Prediction estimates the values of a given policy, and control looks for a
            better policy. Separately, a method is on-policy if the policy that it learns about (the
            target) is the one that produces its experience (the behaviour), and off-policy if not.
            Acting at random does not by itself make a method off-policy.

            @verdicts""",
    ).where(
        listing="\n".join(f"- **{letter}.** {learner.text}" for letter, learner in shown.items()),
        verdicts="\n".join(rows),
        first=shown["A"].why,
    )
