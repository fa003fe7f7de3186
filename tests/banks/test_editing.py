"""Writing TOML, and working out coverage."""

import random
from collections import Counter
from decimal import Decimal
from itertools import islice

import pytest

from quizgen.banks import toml_text
from quizgen.banks.coverage import coverage
from quizgen.banks.dealing import Dealer
from quizgen.banks.outline import has_comments, read_outline
from quizgen.banks.reading import read_bank
from quizgen.catalog import Catalog


def test_whatever_is_written_reads_back_the_same():
    chance = random.Random(1)
    pieces = [*"'\"\\\n\r\t\0\x7f#=.[]{} aé😀", "'''", '"""', "\\frac"]
    numbers = [0, -3, True, *map(Decimal, ("0.50", "1e-7", "1.2e3", "-inf"))]

    def text():
        return "".join(chance.choices(pieces, k=chance.randrange(6)))

    def value(depth):
        kinds = [text, text, lambda: chance.choice(numbers)]
        kinds += [lambda: [value(1), value(1)], lambda: {text(): value(1)}] * (depth == 0)
        return chance.choice(kinds)()

    for _ in range(500):
        pool = {"parts": {text(): {"a": value(0)}}, "question": [{text(): value(0)}]}
        data = {"title": value(0), "pool": [pool, {}]}
        assert repr(toml_text.parse(toml_text.write(data), "")) == repr(data)


def test_an_outline_has_one_spelling_and_knows_a_comment_from_a_heading():
    toml = "Instructions = '# Rules'\n[Pool]\nTemplates = 'a.b'\nFollow-Through = false\n"
    pool = {"templates": ["a.b"], "follow_through": False}
    assert read_outline(toml) == {"instructions": "# Rules", "pool": [pool]}
    assert (has_comments(toml), has_comments(f"{toml}# Why")) == (False, True)


@pytest.mark.parametrize("pick", [1, 2, 3, 4])
def test_coverage_is_what_the_dealer_deals(pick):
    catalog = Catalog()
    toml = f"""[[pool]]
    templates = ["cnn.conv-layer", "cnn.weight-sharing", "rl.q-update"]
    pick = {pick}"""
    bank = read_bank("b", toml, "b", catalog)
    met = Counter(
        outcome
        for paper in islice(Dealer(bank, 1).papers(), 30)
        for outcome in {o for i in paper.items for o in catalog.get(i.variant.template).outcomes}
    )
    found = coverage(bank, ["a-star"])
    assert found.keys() == {"a-star", *met}
    for outcome, covered in found.items():
        assert covered.chance == pytest.approx(met[outcome] / 30, abs=0.15)
        assert covered.status == {0: "missing", 30: "sure"}.get(met[outcome], "chance")
