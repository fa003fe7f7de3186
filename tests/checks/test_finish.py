"""The limits of `--finished`, and the figures that stand in for them without it."""

import pytest

from quizgen.checks.guessing import exceeds

USUAL = {
    "signature": "n=qg.between(1, 99, allow=(1, 99)), m=qg.between(1, 99, allow=(1, 99))",
    "before": "pass",
    "mistakes": "qg.Mistake('over', n + m + 1, ''), qg.Mistake('under', n + m - 1, '')",
    "parts": "x",
    "hints": "['a', 'b', 'c']",
    "solution": "'@x'",
}
SOURCE = """
def sample({signature}):
    {before}
    x = qg.integer('x', '?', n + m, {mistakes})
    return ask({parts}, hints={hints}, solution={solution})
"""
ANY_WILL_DO = (
    "qg.conditions('c', '?', [n, m], entries=qg.symbols('a b'), "
    "must=[qg.holds(sum(qg.symbols('a b')), '>', 0, '')])"
)
LONGEST_IS_RIGHT = (
    "qg.choice('c', '?', 'abc'[n % 3], "
    "options={k: str(m + i) + '0' * 3 * (i == n % 3) for i, k in enumerate('abc')})"
)
FIRST_IS_RIGHT = (
    "qg.choice('c', '?', 'abc'[n % 3], options=list('abcab'[n % 3 :][:3]), shuffle=False)"
)


def source(**changes):
    return SOURCE.format_map(USUAL | changes)


def statements(truths):
    """A concept question from a pool whose statements grow longer from first to last."""
    pool = {f"s{i}": (truth == "T", f"It is {'so ' * i}for @n.") for i, truth in enumerate(truths)}
    return f"""
    def sample(n=qg.between(1, 99), claims=qg.sample({list(pool)}, 4)):
        pool = qg.Statements({{k: qg.Statement(*v, '', '') for k, v in {pool}.items()}})
        return ask(pool.part('c', claims), hints=['a', 'b', 'c'], solution='So.')
    """


def test_finished_template_passes(check):
    assert check(source(), variants=100, finished=True).faults == []


@pytest.mark.parametrize(
    ("kind", "words", "changes"),
    [
        ("hints", "has 2", {"hints": "['a', 'b', '']"}),
        ("no-solution", "solution", {"solution": "''"}),
        ("few-mistakes", "have 1", {"mistakes": "qg.Mistake('over', n + m + 1, '')"}),
        ("guessable", "“1” is right for y", {"parts": "x, qg.integer('y', '?', max(n - 70, 1))"}),
        ("guessable", "for c in 100.0%", {"parts": f"x, {ANY_WILL_DO}"}),
        (
            "guessable",
            "the limit is 65.0%",
            {"parts": "x, qg.choice('c', '?', 'ab'[n < 10], options=['a', 'b'])"},
        ),
        ("tell", "the longest option is right in 100%", {"parts": f"x, {LONGEST_IS_RIGHT}"}),
        ("tell", "option 1 is right in 100%", {"parts": f"x, {FIRST_IS_RIGHT}"}),
        (
            "odd-pin",
            '{"n": 0}: KeyError',
            {
                "signature": "n=qg.between(1, 99), m=qg.between(1, 99)",
                "before": "{True: 1}[n != 0]",
            },
        ),
    ],
)
def test_shortfall_is_a_fault_only_when_finish_is_demanded(check, kind, words, changes):
    (fault,) = check(source(**changes), variants=100, finished=True, count_variety=False).faults
    assert fault.kind == kind
    assert words in fault.message
    assert check(source(**changes)).faults == []


def test_pin_from_another_variant_is_tried(check):
    signature = (
        "n=qg.between(1, 999, allow=(1, 999)), "
        "m=qg.given(lambda n: qg.drawn(lambda s: n, 'n', like=qg.one_of(*map(int, [n]))))"
    )
    report = check(source(signature=signature, before="assert n == m"), finished=True)
    assert [fault.kind for fault in report.faults] == ["odd-pin"]


@pytest.mark.parametrize(
    ("signature", "message"),
    [
        ("n=qg.between(1, 14), m=qg.between(1, 15)", None),
        (
            "n=qg.between(1, 14), m=qg.between(1, 14)",
            "200 distinct sets of parameters, and has 196",
        ),
        ("n=qg.between(1, 14), m=qg.between(1, 15), k=qg.one_of(1, 2)", "1,000 distinct"),
    ],
)
def test_variety_is_counted_past_the_variants_checked(check, signature, message):
    faults = check(source(signature=signature), finished=True).faults
    assert [(f.kind, message in f.message) for f in faults] == [("few-variants", True)] * bool(
        message
    )


def test_concept_question_needs_only_thirty_variants(check):
    def kinds(count):
        body = "return ask(qg.choice('c', '?', 'ab'[n % 2], options=['a', 'b']))"
        report = check(f"def sample(n=qg.between(1, {count})):\n    {body}", finished=True)
        return {fault.kind for fault in report.faults}

    assert kinds(29) - kinds(30) == {"few-variants"}


@pytest.mark.parametrize(("outcomes", "words"), [("[]", "no outcome"), ("['lsmt']", "mean lstm")])
def test_outcomes_must_be_known(check, outcomes, words):
    again = f"sample = qg.template('lab.sample', 'A sample', outcomes={outcomes})(sample.body)"
    (fault,) = check(source() + again, finished=True).faults
    assert fault.kind == "outcomes"
    assert words in fault.message


@pytest.mark.parametrize(
    ("truths", "tells"),
    [("FFFFFFTTTTTT", ["length"]), ("TTTTTTFFFFFF", ["length"]), ("TFFTFFTFFTTT", [])],
)
def test_length_tell_allows_for_luck_in_a_small_pool(check, truths, tells):
    assert check(statements(truths), variants=300).figures.tells == {"c": tells}


def test_figures(check):
    figures = check(
        """
        def sample(n=qg.between(1, 8)):
            qg.prefer(n <= 4, 'n is small')
            return ask(qg.integer('x', '?', n), qg.integer('y', '?', 5, weight=3))
        """,
        variants=400,
    ).figures
    assert (figures.variants, figures.distinct, figures.tells) == (400, 4, {})
    assert figures.rejected == pytest.approx(1 / 2, abs=0.05)
    assert figures.guesses["y"] == ("5", 1)
    assert figures.guess_score == pytest.approx((1 / 4 + 3) / 4, abs=0.02)


@pytest.mark.parametrize(
    ("share", "samples", "verdict"),
    [
        (0.5, 40, False),
        (0.7, 40, True),
        (0.34, 999, False),
        (0.34, 1000, True),
        (0.33, 1000, False),
    ],
)
def test_luck_is_allowed_for_only_in_small_samples(share, samples, verdict):
    assert exceeds(share, 1 / 3, samples) is verdict


def test_pin_that_kills_the_process_is_named(check):
    (fault,) = check(
        source(before="n or __import__('os')._exit(1)", signature="n=qg.between(1, 99), m=1"),
        finished=True,
    ).faults
    assert fault.kind == "kills-process"
    assert fault.message.startswith('With the pins {"n": 0}')
