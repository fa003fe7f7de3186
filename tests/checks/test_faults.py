"""For each fault that any template can have, a template with that fault and no other."""

import pytest

from quizgen.checks.checker import Checker
from quizgen.checks.examination import Plan

PLOT = "qg.figures.plot(qg.figures.line([(0, 0), (1, n)]))"
LETTERS = "set('abcdefghijkl')"

FAULTY = [
    ("exception", "ZeroDivisionError", "return ask(qg.number('x', '?', 1 / (n % 3)))"),
    ("exception", "must return a Question", "return None"),
    ("kills-process", "status 3", "import os; os._exit(3)"),
    ("kills-process", "status 0", "raise SystemExit"),
    ("no-draw", "n is negative", "qg.require(n < 0, 'n is negative')"),
    ("mostly-rejects", "n is small", "qg.prefer(n < 4, 'n is small'); return ask()"),
    (
        "mistake-passes",
        "the mistake nearly passes for x",
        "return ask(qg.number('x', '?', n, qg.Mistake('nearly', n * 1.001, '')))",
    ),
    (
        "mistake-passes",
        "% of draws are rejected, most often because the mistake capped",
        "return ask(qg.integer('x', '?', n, qg.Mistake('capped', max(n, 4), '')))",
    ),
    ("guess-passes", "0 passes for x", "return ask(qg.number('x', '?', n / 1e6, places=3))"),
    ("varies", "Another process", f"return ask(text=''.join({LETTERS}))"),
    ("varies", "Another process", "import random; return ask(text=str(random.random()))"),
    ("varies", "date.today", "import datetime; return ask(text=str(datetime.date.today().year))"),
    ("varies", "time()", "import time; return ask(text=str(time.time() > 0))"),
    (
        "varies",
        "Another process",
        "ask.calls = getattr(ask, 'calls', 0) + 1; return ask(text=str(ask.calls))",
    ),
    ("unfilled-hole", "nothing fills @m", "return ask(text='It is @m.')"),
    ("unfilled-hole", "@n is left unfilled in the text", "return ask(text='@t').where(t='@n')"),
    (
        "unfilled-hole",
        "in figure 1",
        "return ask(figure=qg.figures.plot(qg.figures.line([(0, 0), (1, 1)]), x_label='@n'))",
    ),
    ("key-shown", "in the text", "return ask(text='It is @x.')"),
    ("key-shown", "in the prompt of x", "return ask(qg.integer('x', 'Is it @x?', n))"),
    ("key-shown", "in the alt text", f"return ask(figure={PLOT}._replace(alt='It ends at @x.'))"),
    (
        "key-shown",
        "in an option of c",
        "return ask(qg.integer('x', '?', n), qg.choice('c', '?', 'a', options={'a': '@x'}))",
    ),
    (
        "key-shown",
        "@both puts the answer to x",
        "x = qg.integer('x', '?', n); return ask(x, text='@both').where(both=[x, 2])",
    ),
    ("latex", "In the text", r"return ask(text=r'$\frak{@n$')"),
    ("latex", "In the prompt of x", r"return ask(qg.integer('x', r'$\nope$', n))"),
    ("latex", "In hint 2", r"return ask(hints=['Think.', r'$\nope$'])"),
    ("latex", "In the solution", r"return ask(solution=r'$\nope$' if n > 50 else '$n$')"),
    ("latex", "option of c", r"return ask(qg.choice('c', '?', 'a', options={'a': r'$\nope$'}))"),
    (
        "latex",
        "feedback for slip",
        r"return ask(qg.integer('x', '?', n, qg.Mistake('slip', n + 1, r'$\nope$')))",
    ),
    (
        "latex",
        "condition of x",
        r"a, b = qg.symbols('a b'); must = [qg.holds(a + b, '=', n, r'$\nope$')]; "
        "return ask(qg.conditions('x', '?', [n, 0], entries=[a, b], must=must))",
    ),
    ("no-alt-text", "Figure 1", f"return ask(figure={PLOT}._replace(alt=' '))"),
    ("figure-fails", "Figure 1", f"return ask(figure={PLOT}._replace(data={{}}))"),
    (
        "answer-fails",
        "the answer to x, is unreadable",
        "a, b = qg.symbols('a b'); "
        "return ask(qg.expression('x', '?', qg.tanh(a) + b, forbid=['tanh']))",
    ),
    (
        "mistake-missed",
        "the mistake slip in x",
        "a, b = qg.symbols('a b'); slip = qg.Mistake('slip', qg.tanh(a), ''); "
        "return ask(qg.expression('x', '?', a + b, slip, forbid=['tanh']))",
    ),
    ("rounding", "Rounding the key", "return ask(qg.number('x', '?', qg.sqrt(n) + 10, places=5))"),
    ("rounding", "marked exactly", "return ask(qg.number('x', '?', qg.pi * n, exact=True))"),
    (
        "rounding",
        "Rounding each step",
        "return ask(qg.number('x', '?', qg.sqrt(n + 1000) - qg.sqrt(n + 999)))",
    ),
    (
        "rounding",
        "for y",
        "x = qg.number('x', '?', qg.as_formula(100 + n / 101).value); "
        "return ask(x, qg.vector('y', '?', [1, x - 100]))",
    ),
    (
        "rounding",
        "has no value",
        "return ask(qg.number('x', '?', 1 / (qg.as_formula(10**6) + n - 10**6)))",
    ),
    ("json", "its figures", f"f = {PLOT}; f.data['extra'] = (1, 2); return ask(figure=f)"),
    ("json", "cannot be stored", "return ask(attachments=[qg.Attachment('a.csv', b'1')])"),
]

SOUND = [
    "return ask(text='Write to me@@example.org about @n.', solution='It is @x.')",
    "return ask(text='@x').where(x=3)",
    f"return ask(text=''.join(sorted({LETTERS})), figure={PLOT})",
    "qg.prefer(n < 40, 'n is small'); return ask()",
    "return ask(qg.integer('x', '?', qg.as_formula(n) * 12345))",
    "return ask(qg.vector('x', '?', [n * 12345, 1], exact=True))",
    "return ask(qg.number('x', '?', qg.sigmoid(n / 50) * qg.tanh(n / 30), places=3))",
    "return ask(qg.direction('x', '?', [qg.sqrt(n), 1]))",
]


@pytest.mark.parametrize(("kind", "words", "body"), FAULTY, ids=[f"{k}: {w}" for k, w, _ in FAULTY])
def test_fault_is_reported_once(check, kind, words, body):
    (fault,) = check(f"def sample(n=qg.between(1, 99)):\n    {body}").faults
    assert fault.kind == kind
    assert words in fault.message


@pytest.mark.parametrize("body", SOUND)
def test_near_miss_is_no_fault(check, body):
    assert check(f"def sample(n=qg.between(1, 99)):\n    {body}").faults == []


@pytest.mark.parametrize(
    ("domain", "words"),
    [
        ("qg.drawn(lambda s: 12, 'twelve', like=qg.between(1, 9, allow=(1, 9)))", "refused"),
        (
            "qg.drawn(lambda s: [1, 2], 'a list', like=qg.list_of(qg.between(1, 9), 2))",
            "other keys",
        ),
    ],
)
def test_parameters_must_pin_back(check, domain, words):
    body = "return ask(qg.integer('x', '?', 1 + isinstance(n, list)))"
    (fault,) = check(f"def sample(n={domain}):\n    {body}").faults
    assert fault.kind == "own-pins"
    assert words in fault.message


def test_rare_fault_names_its_line_and_a_seed_that_shows_it(check, checker):
    report = check(
        """
        def sample(n=qg.between(1, 30)):
            assert n != 17
            return ask()
        """,
        variants=200,
    )
    (fault,) = report.faults
    assert fault.line == 10
    template = checker.find([str(report.path)])[0].load()
    with pytest.raises(Exception, match="AssertionError"):
        template.draw(fault.seed)


def test_endless_loop_is_stopped_and_the_run_goes_on(write, tmp_path):
    write("def sample(n=qg.between(1, 9)):\n    while True: pass", "a.py")
    sound = write("def sample(n=qg.between(1, 9)):\n    return ask()", "b.py")
    sound.write_text(sound.read_text().replace("lab.sample", "lab.sound"))
    with Checker(patience=2, workers=1) as checker:
        stuck, other = checker.check(checker.find([str(tmp_path)]), Plan(5))
    assert [(f.kind, f.seed, f.line) for f in stuck.faults] == [("never-ends", 0, 10)]
    assert (other.faults, other.figures.variants) == ([], 5)


@pytest.mark.parametrize(
    ("part", "kinds"),
    [
        ('qg.order("x", "Route?", ["s", via])', ["names-tell"]),
        ('qg.order("x", "Route?", ["s", via], labels="sab")', []),
        ('qg.order("x", "Route?", ["s", via.upper()])', []),
        ('qg.expression("x", "Slope?", qg.symbols(f"s {via}")[1])', ["names-tell"]),
        ('qg.expression("x", "Slope?", qg.symbols(f"s {via}")[1], variables="a b")', []),
    ],
)
def test_names_taken_from_the_key_must_not_give_it_away(check, part, kinds):
    body = f'def sample(via=qg.one_of("a", "b")):\n    return ask({part}, text="By $a$ or $b$?")'
    assert [fault.kind for fault in check(body).faults] == kinds
