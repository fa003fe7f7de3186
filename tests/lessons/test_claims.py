"""What each lesson says is true of the seeds that students get."""

import json
from inspect import cleandoc

import pytest
from threadpoolctl import threadpool_limits

from quizgen.lessons import Step
from quizgen.render.html import latex_errors, to_html
from tests.scale import some

NAMES = ("activations", "oja", "actor-critic", "tie-breaking")


def seeds(lesson):
    return range(lesson.seeds) if lesson.seeds else range(2**60, 2**60 + 50)


def findings(lesson, seed, **settings):
    """As they come back from the cache."""
    with threadpool_limits(1):
        return json.loads(json.dumps(lesson.experiment(seed, **settings).findings))


def predicted(lesson):
    for seed in some(seeds(lesson)):
        found = [findings(lesson, seed, **settings) for settings in lesson.prediction.runs]
        assert "<strong>" in to_html(cleandoc(lesson.prediction.compare(*found)))
        yield found


def test_identity_layers_match_the_line_and_tanh_beats_it(lessons):
    for identity, tanh in predicted(lessons["activations"]):
        assert (identity["boundary"], identity["against_line"]) == ("straight", "same")
        assert (tanh["boundary"], tanh["against_line"]) == ("bent", "higher")
        assert identity["parameters"] == tanh["parameters"] == 249


@pytest.mark.parametrize(
    ("seed", "activation"), list(enumerate(["identity", "tanh", "relu", "sigmoid"]))
)
def test_width_does_not_decide_whether_the_boundary_bends(lessons, seed, activation):
    wide = findings(lessons["activations"], seed, activation=activation, width="64")
    assert wide["parameters"] == 12_737
    assert wide["against_line"] == ("same" if activation == "identity" else "higher")


def test_oja_finds_the_long_axis_only_with_centring_and_hebb_explodes(lessons):
    for centred, hebb, raw in predicted(lessons["oja"]):
        assert (centred["direction"], centred["settles"]) == ("long", "one")
        assert (hebb["direction"], hebb["settles"]) == ("long", "never")
        assert raw["from_mean"] < 20 < 30 < raw["angle"]


def test_the_habit_reverses_the_turn_at_a(lessons):
    for biased, neutral in predicted(lessons["actor-critic"]):
        assert (biased["turn"], neutral["turn"]) == ("right", "left")
        assert biased["v"][1] < biased["v"][2] < neutral["v"][1]


def test_only_the_plain_first_index_agents_fail(lessons):
    lesson = lessons["tie-breaking"]
    steps = [step.settings for step in lesson.steps if isinstance(step, Step)]
    for seed, found in zip(some(seeds(lesson)), predicted(lesson), strict=True):
        found += [findings(lesson, seed, **settings) for settings in steps[len(found) :]]
        assert [each["learn"] for each in found] == ["few"] + ["most"] * 4


@pytest.mark.parametrize("name", NAMES)
def test_the_gates_runs_end_as_expected(lessons, name):
    """Runs are slow, so the variations share out the seeds. The gate checks each that it sets."""
    lesson = lessons[name]
    for place, variation in enumerate(lesson.gate):
        tried = seeds(lesson)[place % 4 :: 4] if lesson.seeds else seeds(lesson)[:20]
        for seed in some(tried):
            found = findings(lesson, seed, **variation.settings)
            assert found[variation.observation.finding] == variation.expected, (variation, seed)


@pytest.mark.parametrize("name", NAMES)
def test_every_text_renders(lessons, name):
    lesson = lessons[name]
    texts = [lesson.brief(0).text, *lesson.hints, lesson.answer]
    texts += [step.text for step in lesson.steps if isinstance(step, Step)]
    texts += [text for each in lesson.gate for text in (each.text, each.why)]
    for text in map(cleandoc, texts):
        assert latex_errors(text) == []
        assert not any(stray in to_html(text) for stray in ("<pre", "$", "@", "**")), text
