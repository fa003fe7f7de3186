"""Finds banks: the built-in ones, and those in an instructor's `banks/` folder."""

from importlib import import_module
from pathlib import Path

from quizgen.banks.bank import Bank
from quizgen.banks.reading import MAX_BYTES, read_bank
from quizgen.catalog import Catalog, default_catalog
from quizgen.errors import BadBank, UnknownBank, quoted, suggest


def bank_ids(catalog: Catalog | None = None) -> list[str]:
    return sorted(_files(catalog or default_catalog()))


def load_bank(bank: str | Path, catalog: Catalog | None = None) -> Bank:
    """By its id or, given a `Path`, from that file. Raises `UnknownBank` or `BadBank`."""
    catalog = catalog or default_catalog()
    path = bank if isinstance(bank, Path) else find_file(bank, catalog)
    return read_bank(path.stem, read_text(path), str(path), catalog)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadBank(f"{path} is larger than a bank may be, {MAX_BYTES:,} bytes.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise BadBank(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadBank(f"{path} is not in UTF-8, as TOML must be. Save it as UTF-8.") from None


def find_file(bank_id: str, catalog: Catalog) -> Path:
    files = _files(catalog)
    if bank_id not in files:
        raise UnknownBank(f"There is no bank {quoted(bank_id)}. {suggest(bank_id, sorted(files))}")
    first, *others = files[bank_id]
    if others:
        raise BadBank(f"Two banks have the id {bank_id}: {first} and {others[0]}. Rename one.")
    return first


def built_in_folders() -> list[Path]:
    return [*map(Path, import_module("quizgen_banks").__path__)]


def _files(catalog: Catalog) -> dict[str, list[Path]]:
    folders = built_in_folders()
    folders += [catalog.content / "banks"] if catalog.content else []
    files: dict[str, list[Path]] = {}
    for path in (path for folder in folders for path in sorted(folder.glob("[!_.]*.toml"))):
        files.setdefault(path.stem, []).append(path)
    return files
