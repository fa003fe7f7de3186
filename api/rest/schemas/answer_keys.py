"""A whole variant, with its keys."""

from marshmallow import Schema, fields

from .common import (
    about,
    list_of,
    names,
    or_null,
)


class KeyFigure(Schema):
    kind = fields.String(**about("What is drawn."))
    alt = fields.String(**about("Plain text with all that the picture shows."))
    data = fields.Dict(**about("Its form depends on `kind`."))


class KeyAttachment(Schema):
    name = fields.String(**about("The file's name.", "points.csv"))
    text = fields.String(**about("What it holds."))
    media_type = fields.String(**about("The file's type.", "text/csv"))


class KeyMistake(Schema):
    name = fields.String(**about("As verdicts and regrades name it.", "no-bias"))
    answer = fields.String(**about("Text that makes this mistake.", "1200"))
    feedback = fields.String(**about("Markdown.", "Each filter also has a bias."))


class KeyOption(Schema):
    label = fields.String(**about("As an answer names it.", "vanishing"))
    text = fields.String(**about("Markdown.", "It vanishes"))


class KeyPart(Schema):
    name = fields.String(**about("The answer goes under this name.", "parameters"))
    prompt = fields.String(**about("Markdown."))
    key = fields.Dict(
        **about("Its form depends on its `kind`.", {"kind": "integer", "value": "1216"})
    )
    answer = fields.String(**about("Text that earns full marks.", "1216"))
    mistakes = list_of(KeyMistake, "The wrong answers that are recognised.")
    options = list_of(KeyOption, "Empty unless it is a choice.")
    weight = fields.Float(**about("Its share of the score, relative to the other parts.", 1))
    follows = names("For follow-through: each entry, as a formula over earlier parts.")
    possible = fields.List(
        fields.String(allow_none=True), **or_null("The least and most that are followed through.")
    )


class VariantKey(Schema):
    template = fields.String(**about("The template's id.", "cnn.conv-layer"))
    title = fields.String(**about("Plain text."))
    seed = fields.String(**about("Digits, since JavaScript would round the number.", "7"))
    parameters = fields.Dict(**about("As `pins`, these give the same keys.", {"kernel": 5}))
    text = fields.String(**about("Markdown."))
    figures = list_of(KeyFigure, "As data.")
    attachments = list_of(KeyAttachment, "With their text.")
    parts = list_of(KeyPart, "In order.")
    hints = names("Markdown, gentlest first.")
    solution = fields.String(**about("Markdown."))
