"""A Canvas quiz: a QTI 1.2 package with question groups, laid out as Canvas exports its own."""

from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from quizgen.errors import ExportError
from quizgen.export.canvas.groups import Groups
from quizgen.export.canvas.items import ItemWriter, metadata, name
from quizgen.export.canvas.wording import Wording
from quizgen.export.job import Job
from quizgen.export.lms_html import lms_html
from quizgen.export.package import open_package
from quizgen.export.standalone import numeral

NEXT_STEPS = """\
1. In your course, open Settings, then Import Course Content.
2. Choose "QTI .zip file", pick this file, and press Import.
3. Open the new quiz under Quizzes, and preview it. Leave each group's pick and points as they are.
4. Set its dates and publish it.
5. After the exam, tick "Let Students See Their Quiz Responses" to show feedback and solutions."""

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_LARGEST_KNOWN_QUIZ = 1_500


def write(job: Job, path: Path) -> None:
    with open_package(path) as package:
        wording = Wording(package)
        items = ItemWriter(wording, job.report)
        groups = Groups(job, package, items)
        for pool in job.bank.pools:
            groups.add(pool)
        if not items.count:
            raise ExportError("Canvas can grade nothing in this bank.")
        if items.count > _LARGEST_KNOWN_QUIZ:
            job.report.changed(
                "",
                f"The quiz holds over {_LARGEST_KNOWN_QUIZ:,} questions to draw from. "
                "If Canvas is slow with it, export fewer variants.",
            )
        # From the content, since Canvas takes a quiz with a known identifier for an update.
        quiz = f"quiz{items.digest.hexdigest()}"
        package.add_pieces(
            f"{quiz}/{quiz}.xml",
            f'{_DECLARATION}<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">'
            f'<assessment ident="{quiz}" title={quoteattr(name(job.bank.title))}>'
            f"<qtimetadata>{metadata('cc_maxattempts', '1')}</qtimetadata>"
            '<section ident="root_section">\n',
            groups.xml,
            "</section></assessment></questestinterop>\n",
        )
        package.add(f"{quiz}/assessment_meta.xml", _settings(job, quiz, numeral(groups.points)))
        package.add_pieces(
            "imsmanifest.xml", _manifest_head(quiz), wording.resources, "</resources></manifest>\n"
        )


def _settings(job: Job, quiz: str, points: str) -> str:
    """Results are hidden, or the first student to finish would see worked solutions."""
    title = f"<title>{escape(name(job.bank.title))}</title>"
    worth = f"<points_possible>{points}</points_possible>"
    return f"""{_DECLARATION}\
<quiz identifier="{quiz}" xmlns="http://canvas.instructure.com/xsd/cccv1p0">
{title}
<description>{escape(lms_html(job.bank.instructions))}</description>
<shuffle_answers>false</shuffle_answers>
<scoring_policy>keep_highest</scoring_policy>
<hide_results>always</hide_results>
<quiz_type>assignment</quiz_type>
{worth}
<show_correct_answers>false</show_correct_answers>
<allowed_attempts>1</allowed_attempts>
<available>false</available>
<assignment identifier="{quiz}_assignment">
{title}
<workflow_state>unpublished</workflow_state>
<quiz_identifierref>{quiz}</quiz_identifierref>
{worth}
<grading_type>points</grading_type>
<submission_types>online_quiz</submission_types>
</assignment>
</quiz>
"""


def _manifest_head(quiz: str) -> str:
    settings = f"{quiz}/assessment_meta.xml"
    return f"""{_DECLARATION}\
<manifest identifier="{quiz}_manifest" xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1">
<metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
<organizations/>
<resources>
<resource identifier="{quiz}" type="imsqti_xmlv1p2">
<file href="{quiz}/{quiz}.xml"/><dependency identifierref="{quiz}_settings"/>
</resource>
<resource identifier="{quiz}_settings" href="{settings}" \
type="associatedcontent/imscc_xmlv1p1/learning-application-resource">
<file href="{settings}"/>
</resource>
"""
