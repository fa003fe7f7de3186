"""A zip file that is written as it goes, and whose bytes depend on its content alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

_UNIX = 3
_READABLE_FILE = 0o100644 << 16
_CHUNK = 1 << 16
_LARGE = 1 << 30
"""A file that may pass 2 GB must say so before it is written."""


class Spool:
    """Text that is gathered on disk while other files go into the zip."""

    def __init__(self, folder: Path) -> None:
        self.file = TemporaryFile("w+", encoding="utf-8", newline="", dir=folder)  # noqa: SIM115

    def write(self, text: str) -> None:
        self.file.write(text)

    def drain(self) -> Iterator[str]:
        """All that was written, after which the spool is empty again."""
        self.file.seek(0)
        while chunk := self.file.read(_CHUNK):
            yield chunk
        self.file.seek(0)
        self.file.truncate()


class Package:
    def __init__(self, archive: ZipFile, folder: Path) -> None:
        self._archive = archive
        self._folder = folder
        self.spools: list[Spool] = []

    def add(self, name: str, content: str | bytes) -> None:
        self._archive.writestr(_entry(name), content)

    def add_pieces(self, name: str, *pieces: str | Spool) -> None:
        """One file from text and spools, in order. Each spool is left empty."""
        spooled = sum(piece.file.tell() for piece in pieces if isinstance(piece, Spool))
        with self._archive.open(_entry(name), "w", force_zip64=spooled > _LARGE) as file:
            for piece in pieces:
                chunks: Iterable[str] = [piece] if isinstance(piece, str) else piece.drain()
                file.writelines(chunk.encode() for chunk in chunks)

    def add_once(self, folder: str, name: str, content: bytes) -> tuple[str, bool]:
        """Where the content is stored, and whether it is new. `{}` in `name` takes its hash."""
        path = f"{folder}/{name.replace('{}', blake2b(content, digest_size=10).hexdigest(), 1)}"
        is_new = path not in self._archive.NameToInfo
        if is_new:
            self.add(path, content)
        return path, is_new

    def spool(self) -> Spool:
        self.spools.append(Spool(self._folder))
        return self.spools[-1]


@contextmanager
def open_package(path: Path) -> Iterator[Package]:
    with ZipFile(path, "w") as archive:
        package = Package(archive, path.parent)
        try:
            yield package
        finally:
            for spool in package.spools:
                spool.file.close()


def _entry(name: str) -> ZipInfo:
    entry = ZipInfo(name)  # Dated 1980.
    entry.create_system = _UNIX
    entry.external_attr = _READABLE_FILE
    entry.compress_type = ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED
    return entry
