"""The catalogue of templates."""

from marshmallow import Schema, fields

from .common import (
    Page,
    PageQuery,
    about,
    list_of,
    names,
    optional,
    texts,
)


class TemplateQuery(PageQuery):
    topic = fields.String(**optional("Only those of this topic."))
    outcome = fields.String(**optional("Only those that test this learning outcome."))


class Template(Schema):
    id = fields.String(**about("Stable; use it to issue a variant.", "cnn.conv-layer"))
    title = fields.String(**about("Plain text.", "Size and parameters of a convolutional layer"))
    topic = fields.String(**about("The id up to its first dot.", "cnn"))
    outcomes = names("The ids of the learning outcomes that it tests.")
    parameters = texts(
        "In words, how each is drawn and what it may be pinned to.", {"stride": "1 to 3"}
    )


class TemplatePage(Page):
    items = list_of(Template, "In order of id.")
