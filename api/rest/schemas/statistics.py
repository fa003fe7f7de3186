"""What the calls about statistics give."""

from marshmallow import Schema, fields

from .common import (
    about,
    list_of,
    names,
    one_of,
    or_null,
)


def _count(description: str, allow_none: bool = False) -> fields.Integer:
    return fields.Integer(**about(description, allow_none=allow_none))


def _number(description: str, allow_none: bool = False) -> fields.Float:
    return fields.Float(**about(description, allow_none=allow_none))


def _text(description: str, allow_none: bool = False) -> fields.String:
    return fields.String(**about(description, allow_none=allow_none))


class ExamplePaper(Schema):
    sitting = _text("The id of a sitting.")
    variant = _text("The id of the variant on it.")
    number = _count("Its place on the paper, from 1.")
    answer = _text("What was typed, with each option's words in place of its label.")
    key = _text("That paper's right answer, in the same form.")


class MistakeCount(Schema):
    name = _text("As the template names it.")
    feedback = _text("What most were told. Markdown.")
    count = _count("How many made it.")
    could = _count("How many answers could have; null unless every paper was examined.", True)
    example = fields.Nested(ExamplePaper, **or_null("If one was examined."))


class WrongAnswer(Schema):
    description = _text("A value, an option, or a relation to each student's own key. Plain text.")
    count = _count("How many gave it. One answer can be in two groups.")
    out_of = _count("The answers that were examined.")
    answer = _text("For a regrade to accept, where it means the same on every paper.", True)
    example = fields.Nested(ExamplePaper, **about("One who gave it."))


class OptionCount(Schema):
    label = _text("Its label.")
    text = _text("Plain text.")
    offered = _count("The answers examined that offered it.")
    misjudged = _count("Those that ticked it wrongly or left it out wrongly.")


class PartStatistics(Schema):
    name = _text("Its name.")
    prompt = _text("As one paper has it. Markdown.")
    count = _count("Those who had it, and answered any part of the question.")
    mean = _number("Their mean score, from 0 to 1.")
    right = _count("Correct, or right by follow-through.")
    partly_right = _count("Partly right.")
    incorrect = _count("Wrong.")
    blank = _count("Left empty.")
    unreadable = _count("Could not be read.")
    unnamed = _count("The partly right and incorrect answers that match no named mistake.")
    mistakes = list_of(MistakeCount, "Commonest first.")
    wrong_answers = list_of(WrongAnswer, "The commonest with no name, in the papers examined.")
    options = list_of(OptionCount, "Of a part with several to tick; most misjudged first.")


class StatisticsFlag(Schema):
    kind = one_of(
        ("same-wrong-answer", "few-right", "negative-discrimination", "harder"), "What is odd."
    )
    message = _text("Plain text.")
    part = _text("The part that it concerns.", True)
    mistake = _text("The named mistake that nearly everyone made.", True)
    answer = _text("The answer that nearly everyone gave.", True)
    option = _text("The label of the option that nearly everyone misjudged.", True)


class TemplateStatistics(Schema):
    template = _text("Its id.")
    title = _text("Plain text.")
    pool = _count("Its pool, from 1. A template in two pools is listed twice.")
    pool_title = _text("Plain text.")
    count = _count("How often it was dealt.")
    void = fields.Boolean(**about("A void question has no figures."))
    void_parts = names("These are left out of `parts`.")
    skipped = _count("How many left all of it blank.")
    difficulty = _number("The mean score, from 0 to 1, so that higher is easier.", True)
    difficulty_error = _number("Its standard error.", True)
    discrimination = _number("Correlation with the rest of the paper; null with too few.", True)
    gap = _number("How far it scored below the rest of its pool, at equal ability.", True)
    gap_error = _number("Its standard error. Both are null with too few students.", True)
    examined = _count("The papers opened for `wrong_answers`, `options` and `could`.")
    parts = list_of(PartStatistics, "In order.")
    flags = list_of(StatisticsFlag, "Reasons to check it.")


class MarkBand(Schema):
    low = _number("Included.")
    high = _number("Included only in the last band.")
    count = _count("Students.")


class MarkSummary(Schema):
    mean = _number("In points, as are the rest.")
    deviation = _number("The sample's standard deviation.", True)
    lowest = _number("The least.")
    lower_quartile = _number("By linear interpolation.")
    median = _number("The middle mark.")
    upper_quartile = _number("By linear interpolation.")
    highest = _number("The most.")
    reliability = _number("Cronbach's alpha; null with too few students.", True)
    bands = list_of(MarkBand, "A histogram.")


class AssessmentStatistics(Schema):
    students = _count("Those who have finished, but for test and excused students.")
    unfinished = _count("Those left out because they are still working.")
    out_of = _number("The paper's points.")
    marks = fields.Nested(MarkSummary, **or_null("Null if nobody has finished."))
    templates = list_of(TemplateStatistics, "In order of pool.")
    summary = names("How it went, what to teach again and what to check. Plain sentences.")
    cautions = names("What these figures leave out or cannot tell. Plain sentences.")


class OutcomeStatistics(Schema):
    outcome = _text("Its id.")
    title = _text("Plain text.")
    students = _count("Those who were assessed on it.")
    mean = _number("The mean of their mean scores, from 0 to 1.", True)
    mastered = _count("Those who averaged two thirds or more.")
    practice_started = _count("Exercises begun: one for each student and template.")
    practice_mastered = _count("Those of them that are mastered.")


class Misunderstanding(Schema):
    template = _text("Its id.")
    title = _text("The template's. Plain text.")
    name = _text("The named mistake.")
    feedback = _text("What students were told. Markdown.")
    count = _count("How many made it.")
    out_of = _count("How many answered the part, or practised the template.")
    assessment = _text("Its id, or null for practice.", True)
    assessment_title = _text("Plain text.", True)
    pool = _count("The assessment's pool, from 1.", True)


class CourseStatistics(Schema):
    assessments = names("The ids of those that are counted.")
    withheld = _count("How many more this key may see only after their release.")
    outcomes = list_of(OutcomeStatistics, "In the order of the syllabus.")
    misunderstandings = list_of(Misunderstanding, "The commonest named mistakes.")
    summary = names("What to teach again. Plain sentences.")
