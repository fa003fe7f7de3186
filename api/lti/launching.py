"""Coming in: by an LTI launch, or by a link that a REST client made."""

from flask import Response, request, url_for

from quizgen.course.lti import arriving, entering, handshake
from quizgen.course.lti.addresses import origin
from quizgen.course.lti.arriving import Arrival
from quizgen.course.lti.errors import Refused
from quizgen.course.lti.vocabulary import ENTRY_PATH, LAUNCH_PATH, LOGIN_PATH
from quizgen.errors import quoted

from ..context import current_site
from ..pages.layout import go_to
from .door import door_blueprint, holds, new_state, welcome

blueprint = door_blueprint("launching")


@blueprint.route(LOGIN_PATH, methods=["GET", "POST"])
def login() -> Response:
    asked = {name: request.values[name] for name in handshake.ASKED if name in request.values}
    platform = handshake.platform_asking(current_site(), asked)
    return go_to(handshake.begin(current_site(), platform, asked, new_state(asked)))


@blueprint.route(LAUNCH_PATH, methods=["GET", "POST"])
def launch() -> Response:
    """This post is from another site, and so lacks our usual cookie. The next request has it."""
    if "error" in request.form:
        said = request.form.get("error_description") or request.form["error"]
        raise Refused(f"The LMS would not say who you are: {quoted(said, 200)}.")
    if "id_token" not in request.form:
        raise Refused("Open this from the LMS, where the tool's version must be LTI 1.3.")
    state = _own_state()
    handshake.receive(current_site(), state, request.form["id_token"])
    return go_to(url_for(".finish", state=state))


@blueprint.get("/lti/finish")
def finish() -> Response:
    site, state = current_site(), _own_state()
    platform, message = handshake.finish(site, state)
    # A school may reach its LMS by several names, and the LMS has signed for this one.
    origins = [*platform.origins, *filter(None, [origin(message.return_url)])]
    arrival = arriving.arrive(site, platform, message)
    return welcome(state, platform.id, message.user.subject, origins, arrival)


@blueprint.get(ENTRY_PATH)
def enter() -> Response:
    key = request.args.get("key", "")
    state = new_state({"key": key})
    course_id, learner_id, path, origins = entering.use(current_site(), key)
    return welcome(state, course_id, learner_id, origins, Arrival(course_id, learner_id, path))


def _own_state() -> str:
    if holds(state := request.values.get("state", "")):
        return state
    raise Refused(handshake.STALE)
