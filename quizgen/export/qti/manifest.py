"""The list of what a package holds."""

from collections.abc import Sequence

from quizgen.export.package import Package
from quizgen.export.qti.dialect import XML_DECLARATION, Dialect


class Manifest:
    def __init__(self, qti: Dialect, package: Package) -> None:
        self._qti = qti
        self._package = package
        self._resources = package.spool()
        self._dependencies = package.spool()

    def add_item(self, name: str, paths: Sequence[str]) -> None:
        self._resources.write(f"{self._resource('item', name, paths)}</resource>\n")
        self._dependencies.write(f'<dependency identifierref="{name}"/>\n')

    def write(self, test: str) -> None:
        qti = self._qti
        self._package.add_pieces(
            "imsmanifest.xml",
            f'{XML_DECLARATION}<manifest xmlns="{qti.manifest_namespace}" '
            f'identifier="manifest-{test}">\n<metadata><schema>{qti.package_kind}</schema>'
            f"<schemaversion>{qti.package_version}</schemaversion></metadata>\n"
            "<organizations/>\n<resources>\n",
            self._resources,
            self._resource("test", test, [f"{test}.xml"]),
            self._dependencies,
            "</resource>\n</resources>\n</manifest>\n",
        )

    def _resource(self, kind: str, name: str, paths: Sequence[str]) -> str:
        files = "".join(f'<file href="{path}"/>' for path in paths)
        kind = f"imsqti_{kind}_{self._qti.resource_suffix}"
        return f'<resource identifier="{name}" type="{kind}" href="{paths[0]}">{files}'
