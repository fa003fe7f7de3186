"""Finding an exported variant or paper again, by the code that it carries."""

import json
from pathlib import Path

from quizgen.banks.dealing import CODE_ALPHABET, Item
from quizgen.banks.reading import read_bank
from quizgen.catalog import Catalog, default_catalog
from quizgen.errors import BadBank, ExportError, quoted
from quizgen.export import FORMATS
from quizgen.export.job import Job, Printing

_AS_PRINTED = str.maketrans("OIL", "011", "- ")


def look_up(code: str, record: Path, catalog: Catalog | None = None) -> list[Item]:
    """The variant with this code, or all those of the paper with it, drawn again from the seed."""
    bare = code.upper().translate(_AS_PRINTED)
    if len(bare) != 8 or set(bare) - set(CODE_ALPHABET):
        raise ExportError(f"{quoted(code)} is not a code. One looks like 7K2M-Q9XD.")
    wanted = f"{bare[:4]}-{bare[4:]}"
    try:
        data = json.loads(record.read_bytes())
        on_paper, count, seed = FORMATS[data["format"]].on_paper, data["variants"], data["seed"]
        bank_id, toml, version = data["bank"], data["toml"], data["quizgen"]
    except (OSError, ValueError, LookupError, TypeError):
        raise ExportError(f"{record} is not the .record.json file of an export.") from None
    try:
        bank = read_bank(bank_id, toml, str(record), catalog or default_catalog())
    except BadBank as error:
        advice = "If the bank has templates of your own, give their folder with --content."
        raise BadBank(f"{error}\n{advice}") from error
    job = Job(bank, int(count), int(seed), Printing(), lambda _share: None)
    if on_paper:
        groups = ((paper.code, paper.items) for paper in job.papers())
    else:
        groups = ((item.code, (item,)) for _, item in job.all_items())
    for group_code, items in groups:
        if found := [item for item in items if wanted in (group_code, item.code)]:
            return found
    raise ExportError(
        f"Nothing in this export has the code {wanted}. If it is typed rightly, its template has "
        f"changed since the export was made, with quizgen {version}."
    )
