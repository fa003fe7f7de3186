"""Every variant whole, as `Variant.to_dict` gives it, for other programs to read."""

import json
from pathlib import Path

from quizgen.export.job import Job

NEXT_STEPS = "This file holds the seed and every key. Keep it from students."


def write(job: Job, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        head = {"bank": job.bank.id, "title": job.bank.title, "seed": str(job.seed)}
        file.write(json.dumps(head, ensure_ascii=False).removesuffix("}") + ', "variants": [')
        for place, (pool, item) in enumerate(job.all_items()):
            placing = {"code": item.code, "pool": pool.number, "points": item.points}
            file.write(",\n" if place else "\n")
            file.write(json.dumps(item.variant.to_dict() | placing, ensure_ascii=False))
        file.write("\n]}\n")
