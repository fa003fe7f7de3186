"""A QTI 3.0 package."""

from functools import partial

from quizgen.export.qti.assessment import IMPORT_STEPS, write_package
from quizgen.export.qti.dialect import Dialect

NEXT_STEPS = IMPORT_STEPS.format(version="3.0")

write = partial(
    write_package,
    Dialect(
        prefixed=True,
        namespace="http://www.imsglobal.org/xsd/imsqtiasi_v3p0",
        schema="https://purl.imsglobal.org/spec/qti/v3p0/schema/xsd/imsqti_asiv3p0_v1p0.xsd",
        manifest_namespace="http://www.imsglobal.org/xsd/qti/qtiv3p0/imscp_v1p1",
        package_kind="QTI Package",
        package_version="3.0.0",
        resource_suffix="xmlv3p0",
    ),
)
