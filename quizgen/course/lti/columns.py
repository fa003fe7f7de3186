"""Finding our columns in an LMS's gradebook, so that marks go to links that nobody has opened."""

from contextlib import suppress
from datetime import timedelta

from quizgen.course import times
from quizgen.course.lti import linking, picking, services
from quizgen.course.lti.documents import address, exact, parts, words
from quizgen.course.lti.errors import CallFailed, Refused
from quizgen.course.lti.vocabulary import COLUMNS_SCOPE
from quizgen.course.site import Site
from quizgen.store.lti import contexts, links
from quizgen.store.lti.contexts import Context
from quizgen.store.lti.platforms import Platform

LOOKING_LASTS = timedelta(days=2)

_MEDIA_TYPE = "application/vnd.ims.lis.v2.lineitemcontainer+json"


def look(site: Site, platform: Platform, context: Context) -> None:
    """An instructor saves a link some time after choosing it, so we look less and less often."""
    database, again_at = site.database, None
    if context.picked_at:
        since = times.between(context.picked_at, database.timestamp())
        if since < LOOKING_LASTS:
            again_at = database.timestamp(ago=-max(since / 2, picking.FIRST_LOOK))
    contexts.change(database, context.id, "look_at", again_at)
    find(site, platform, context)


def find(site: Site, platform: Platform, context: Context) -> None:
    """Where an LMS will not list them, each is learnt from its first launch."""
    if not context.columns_url:
        return
    database = site.database
    pages = services.pages(database, platform, COLUMNS_SCOPE, context.columns_url, _MEDIA_TYPE)
    with suppress(CallFailed):
        for column in (each for page in pages for each in parts(page)):
            lms_id, item = exact(column, "resourceLinkId"), exact(column, "resourceId")
            # What a launch said is surer: a column can outlast a change of its link's content.
            if lms_id and not links.find(database, context.id, lms_id):
                title, url = words(column, "label"), address(column, "id")
                with suppress(Refused):
                    linking.note(site, context, lms_id, title, item, url)
