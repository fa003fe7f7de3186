"""A QTI 2.1 package."""

from functools import partial

from quizgen.export.qti.assessment import IMPORT_STEPS, write_package
from quizgen.export.qti.dialect import Dialect

NEXT_STEPS = IMPORT_STEPS.format(version="2.1")

write = partial(
    write_package,
    Dialect(
        prefixed=False,
        namespace="http://www.imsglobal.org/xsd/imsqti_v2p1",
        schema="http://www.imsglobal.org/xsd/qti/qtiv2p1/imsqti_v2p1.xsd",
        manifest_namespace="http://www.imsglobal.org/xsd/imscp_v1p1",
        package_kind="QTIv2.1 Package",
        package_version="1.0.0",
        resource_suffix="xmlv2p1",
    ),
)
