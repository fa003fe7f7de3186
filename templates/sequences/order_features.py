import quizgen as qg
from quizgen.subjects.events import ANY_SEQUENCE, EVENTS, require_events

CLAIMS = qg.Statements(
    {
        "linear": qg.Statement(
            False,
            "Logistic regression cannot respond to the order of events, whatever its features.",
            "It responds to its features, and features can be made to carry order.",
            "Separate the model from the features that it is given.",
        ),
        "summary": qg.Statement(
            True,
            "An LSTM learns which aspects of the history to keep in its summary.",
            "Its state is trained for the task, whereas lags and windows are picked by hand.",
            "Who or what decides the contents of the hidden state?",
        ),
        "more-data": qg.Statement(
            False,
            "With enough data, a model given only lags 1 to 5 can tell apart histories that "
            "differ only at lag 10.",
            "Their features are identical, and no amount of training changes that.",
            "Write down the features of two such histories.",
        ),
        "distance": qg.Statement(
            True,
            "An LSTM's design sets no fixed limit on how far back a useful event may lie.",
            "Its state can carry an event forward for any number of steps, if it learns to.",
            "At what point is an old event forced out of the cell state?",
        ),
        "first-order": qg.Statement(
            True,
            "If the next event depends only on the last one, bigram counts can do as well as an "
            "LSTM.",
            "The bigram model then has the correct form, so a longer memory adds nothing.",
            "What could a longer memory add for such data?",
        ),
        "guarantee": qg.Statement(
            False,
            "An LSTM's recall on test data is sure to be at least as high as an n-gram model's.",
            "More flexibility is no guarantee: it must be trained, from limited data.",
            "Does being able to represent a model mean that training will find it?",
        ),
        "comparison": qg.Statement(
            True,
            "Flagging any event outside the $g$ most probable is a rule that applies to an LSTM "
            "and a logistic regression alike.",
            "Both give next-event probabilities, so they can be compared at each $g$.",
            "What does this rule need from a model?",
        ),
        "evidence": qg.Statement(
            False,
            "Beating a model that sees only total event counts shows that an LSTM beats fixed "
            "features in general.",
            "A fair rival is also given lags, windows or n-grams.",
            "Is that the strongest rival that fixed features allow?",
        ),
        "unseen": qg.Statement(
            True,
            "Unsmoothed n-gram counts give no prediction after a context never seen in training.",
            "That context's counts are all zero, so each relative frequency is 0/0.",
            "Work out the estimate when the context's count is 0.",
        ),
        "table-size": qg.Statement(
            False,
            "The number of possible n-grams grows in proportion to $n$.",
            "With $V$ kinds of event there are $V^n$, which is why $n$ is kept small.",
            "Count the possible pairs and triples of ten kinds of event.",
        ),
        "one-hot": qg.Statement(
            True,
            "With one-hot lags, doubling the number of lags doubles the number of features.",
            "Each lag adds one indicator for each kind of event.",
            "How many indicators does one lag need?",
        ),
        "window-order": qg.Statement(
            False,
            "From the event counts in one window, the order within it can always be recovered.",
            "Every rearrangement within the window has the same counts.",
            "Try a window that holds two different events.",
        ),
    }
)


def histories(stream: qg.Stream) -> str:
    return "".join(stream.shuffled("AABBCC" + stream.choice("ABC") + stream.choice("ABC")))


def swapped(first: str) -> str:
    """A domain: `first` with two unlike events exchanged, the later within five of the end."""

    def draw(stream: qg.Stream) -> str:
        events = list(first)
        late = len(first) - stream.between(1, min(5, len(first)))
        unlike = [place for place in range(late) if first[place] != first[late]]
        qg.require(unlike, "first has two unlike events, or second is pinned too")
        early = stream.choice(unlike)
        events[early], events[late] = events[late], events[early]
        return "".join(events)

    return qg.drawn(draw, "first, with two events exchanged", like=ANY_SEQUENCE)


def runs(history: str, length: int) -> str:
    """A domain: a run of events from `history`."""
    starts = range(max(len(history) - length, 0) + 1)
    found = [history[start : start + length] for start in starts]
    return qg.drawn(lambda stream: stream.choice(found), "a run of events", like=ANY_SEQUENCE)


@qg.template("sequences.order-features", "Features that carry order", outcomes=["order-features"])
def order_features(
    first: str = qg.drawn(histories, "eight events out of A, B and C", like=ANY_SEQUENCE),
    second: str = qg.given(swapped),
    lag: int = qg.between(2, 5, allow=(1, 30)),
    window: int = qg.between(3, 6, allow=(1, 30)),
    counted: str = qg.given(lambda first: runs(first, 1)),
    bigram: str = qg.given(lambda first: runs(first, 2)),
    trigram: str = qg.given(lambda second: runs(second, 3)),
    claims: tuple[str, ...] = CLAIMS.pick(3),
) -> qg.Question:
    require_events(first + second, EVENTS, "first and second")
    require_events(counted + bigram + trigram, EVENTS, "counted, bigram and trigram")
    qg.require(len(counted) == 1, "counted is one event")
    qg.require(len(first) == len(second), "first and second are equally long")
    qg.require(first != second, "first and second differ")
    qg.require(max(lag, window) <= len(first), "lag and window are within the length of first")
    texts = {
        "lag": f"The event at lag {lag}",
        "window": f"The count of {counted} in a window over lags 1 to {window}",
        "total": f"The count of {counted} in the whole history",
        "bigram": f"Whether the run {' '.join(bigram)} occurs anywhere, with no gap",
        "trigram": f"Whether the run {' '.join(trigram)} occurs anywhere, with no gap",
    }

    def features(history: str, recent_first: str) -> dict[str, str | int]:
        return {
            "lag": recent_first[lag - 1],
            "window": recent_first[:window].count(counted),
            "total": history.count(counted),
            "bigram": "yes" if bigram in history else "no",
            "trigram": "yes" if trigram in history else "no",
        }

    one, other = features(first, first[::-1]), features(second, second[::-1])
    differing = {name for name in texts if one[name] != other[name]}
    qg.prefer(differing, "some feature tells the histories apart")
    from_start = features(first, first), features(second, second)
    misread = {name for name in texts if from_start[0][name] != from_start[1][name]}
    separating = qg.multi_select(
        "separating",
        "Which of these features have different values for the two histories?",
        differing,
        qg.Mistake(
            "from-the-start",
            misread,
            "Lags and windows count back from the most recent event, which is on the right.",
            when=misread != differing,
        ),
        qg.Mistake(
            "total-sees-order",
            differing | {"total"},
            "Count the event through the whole of each history again.",
            when="total" not in differing,
        ),
        options=texts,
    )
    places = [place for place in range(len(first)) if first[place] != second[place]]
    nearest = len(first) - places[-1]
    lags = qg.integer(
        "lags",
        """Another model is given only the events at lags 1 to $k$. What is the smallest $k$ with
            which it can tell the two histories apart?""",
        nearest,
        qg.Mistake(
            "shared-ending",
            nearest - 1,
            "That many lags show only what the two share.",
            when=nearest > 1,
        ),
        qg.Mistake("every-difference", len(first) - places[0], "One difference is enough."),
    )
    return qg.Question(
        text="""A logistic regression predicts the next event in a log from fixed features of the
            history so far. Here are two histories, oldest event first. The event at lag 1 is the
            most recent, the event at lag 2 is the one before it, and so on.

            - History 1: @one
            - History 2: @other""",
        parts=[separating, lags, CLAIMS.part("claims", claims)],
        hints=qg.Hints(
            question="In which places do the histories differ, and which features look there?",
            narrowing="""Number the events from the right, starting at 1. Work out each feature for
                both histories, and compare.""",
            fragment="The event at lag @lag of history 1 is @event.",
        ),
        solution="""@table

            A feature tells the histories apart if its two values differ. Here: @separating.

            Counting from the right, the first difference is at lag @lags. A model with fewer lags
            is given the same features for both histories, so it must make the same prediction.
            Fixed features can carry order, then, but only the order that someone chose to record.
            An LSTM learns its own summary of a history of any length.

            @why""",
    ).where(
        one=" ".join(first),
        other=" ".join(second),
        event=one["lag"],
        table=qg.table(
            ["Name", "Feature", "History 1", "History 2"],
            [(name, text, one[name], other[name]) for name, text in texts.items()],
        ),
        why=CLAIMS.explained(claims),
    )
