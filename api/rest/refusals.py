"""Refusals that many calls share, as the OpenAPI document words them."""

NOT_AN_INSTRUCTOR = "The key is not an instructor's."
"""A call whose 403 starts with this is listed as being for instructors."""

ON_AN_EXAM = (
    "It would draw an instructor's own, unpublished question that is on an exam whose results are "
    "not released, and the key is not an instructor's."
)

INSTRUCTORS = {403: NOT_AN_INSTRUCTOR}
NO_ASSESSMENT = {404: "This course has no such assessment."}
NO_SITTING = {404: "This course has no such sitting."}
NO_VARIANT = {404: "This course has no such variant."}
NO_LEARNER = {
    404: "This course has no such learner.",
    422: "That is an identifier of two students.",
}
PAUSED = {409: "The learner is sitting an exam, so their other work is paused."}
