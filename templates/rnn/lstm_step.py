from fractions import Fraction
from functools import lru_cache

import quizgen as qg

PINNABLE = (-50, 50)


# A gate or a candidate depends on one of a few dozen values, so each is built once.
@lru_cache(maxsize=256)
def gate(name: str, prompt: str, z: Fraction) -> qg.NumberPart:
    exact = qg.as_formula(z)
    value = qg.sigmoid(exact)
    return qg.number(
        name,
        prompt,
        value,
        qg.Mistake(
            "tanh-gate", qg.tanh(exact), r"A gate uses $\sigma$, which lies between 0 and 1."
        ),
        qg.Mistake(
            "sign-in-sigmoid", 1 - value, r"Check the sign in $\sigma(z) = 1/(1 + e^{-z})$."
        ),
        places=3,
        evaluated=True,
        possible=(0, 1),
    )


@lru_cache(maxsize=256)
def candidate_from(z: Fraction) -> qg.NumberPart:
    return qg.number(
        "candidate",
        r"Find the candidate $\tilde{c}_t$.",
        qg.tanh(z),
        qg.Mistake("sigmoid-candidate", qg.sigmoid(z), "The candidate is content, not a gate."),
        places=3,
        evaluated=True,
        possible=(-1, 1),
    )


@lru_cache(maxsize=256)
def state_marking(c_prev: Fraction) -> qg.Marking:
    # Four digits of a large state are not three places.
    rel = 0.002 if abs(c_prev) > Fraction(11, 10) else 0
    return qg.Marking(places=3, rel=rel, possible=(-abs(c_prev) - 1, abs(c_prev) + 1))


@qg.template("rnn.lstm-step", "One step of an LSTM cell", outcomes=["lstm"])
def lstm_step(
    z_f: Fraction = qg.decimals(-2, 2, nonzero=True, allow=PINNABLE),
    z_i: Fraction = qg.decimals(-2, 2, nonzero=True, allow=PINNABLE),
    z_o: Fraction = qg.decimals(-1, 2, nonzero=True, allow=PINNABLE),
    z_c: Fraction = qg.decimals(-2, 2, nonzero=True, allow=PINNABLE),
    c_prev: Fraction = qg.decimals(-1.1, 1.1, nonzero=True, allow=PINNABLE),
) -> qg.Question:
    f = gate("f", "Find the forget gate $f_t$.", z_f)
    i = gate("i", "Find the input gate $i_t$.", z_i)
    candidate = candidate_from(z_c)
    # Rough floats are enough to turn a dull draw down before the exact work.
    rough = f.rough * float(c_prev) + i.rough * candidate.rough
    qg.prefer(abs(rough) > 0.3, "tanh visibly changes the cell state")
    o = gate("o", "Find the output gate $o_t$.", z_o)
    kept, added = f * c_prev, i * candidate
    c = qg.number(
        "c",
        "Find the new cell state $c_t$.",
        kept + added,
        qg.Mistake(
            "gates-swapped",
            i * c_prev + f * candidate,
            "The forget gate scales the old state, and the input gate scales the candidate.",
        ),
        qg.Mistake(
            "forget-inverted",
            (1 - f) * c_prev + added,
            "Despite its name, $f_t$ is the share of the old state that is kept.",
        ),
        **state_marking(c_prev),
    )
    squashed = qg.tanh(c)
    h = qg.number(
        "h",
        "Find the new hidden state $h_t$.",
        o * squashed,
        qg.Mistake(
            "no-tanh", o * c, "The cell state is squashed before the output gate scales it."
        ),
        qg.Mistake("no-output-gate", squashed, "The output gate has not been used yet."),
        places=3,
    )
    return qg.Question(
        text=r"""A standard LSTM cell, with one unit and no peepholes, has the cell state
            $c_{t-1} = @c_prev$. At step $t$ its pre-activations, biases included, are

            | Forget gate | Input gate | Output gate | Candidate |
            | --- | --- | --- | --- |
            | $@z_f$ | $@z_i$ | $@z_o$ | $@z_c$ |

            Its activation functions are the logistic sigmoid $\sigma$ and $\tanh$, each in its
            usual places (as in PyTorch and Keras).""",
        parts=[f, i, o, candidate, c, h],
        hints=qg.Hints(
            question="""Which values must lie between 0 and 1? Which gate keeps old memory, and
                which admits new?""",
            narrowing=r"""Gates use $\sigma(z) = 1/(1 + e^{-z})$ and the candidate uses $\tanh$.
                Then $c_t = f_t c_{t-1} + i_t \tilde{c}_t$ and $h_t = o_t \tanh(c_t)$.""",
            fragment=r"""$f_t = \sigma(@z_f) = @f$, so the old state contributes
                $f_t c_{t-1} = @kept$ to $c_t$.""",
        ),
        solution=r"""The gates are $f_t = \sigma(@z_f) = @f$, $i_t = \sigma(@z_i) = @i$ and
            $o_t = \sigma(@z_o) = @o$. The candidate is $\tilde{c}_t = \tanh(@z_c) = @candidate$.

            The forget gate keeps a share of the old state, and the input gate admits a share of
            the candidate:

            $$c_t = f_t c_{t-1} + i_t \tilde{c}_t = @kept + @added = @c.$$

            The output gate then shows a share of the squashed state:

            $$h_t = o_t \tanh(c_t) = @o \times @squashed = @h.$$""",
    ).where(kept=kept, added=added, squashed=squashed)
