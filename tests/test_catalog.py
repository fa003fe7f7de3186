import pytest

import quizgen as qg

SOURCE = """import quizgen as qg

@qg.template("{id}", "Mine")
def mine(n=qg.between(1, 9)):
    return qg.Question(text="@n", parts=[qg.integer("x", "", n * {factor})])
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / "templates").mkdir(exist_ok=True)
        (tmp_path / "templates" / name).write_text(text)
        return qg.Catalog(tmp_path)

    return write


def test_an_unknown_id_suggests_the_nearest():
    with pytest.raises(qg.UnknownTemplate, match=r"Did you mean cnn\.conv-layer"):
        qg.generate("cnn.conv_layr")


def test_each_built_in_template_is_where_its_id_says():
    catalog = qg.Catalog()
    assert [template.id for template in catalog.templates()] == catalog.ids()


def test_an_edit_is_seen_at_once(write):
    for factor in (2, 3):
        template = write("a.py", SOURCE.format(id="my.own", factor=factor)).get("my.own")
        assert template.draw(0, {"n": 1}).parts[0].answer == str(factor)
        assert not template.builtin


@pytest.mark.parametrize("fault", ["def broken(:", "1/0", "raise SystemExit", "import nowhere"])
def test_a_broken_file_takes_nothing_else_down(write, fault):
    write("good.py", SOURCE.format(id="my.good", factor=1))
    catalog = write("bad.py", SOURCE.format(id="my.bad", factor=1) + fault)
    assert {"my.good", "cnn.conv-layer"} <= set(catalog.ids())
    (problem,) = catalog.problems()
    assert "bad.py, line 6" in problem
    with pytest.raises(qg.TemplateError, match=r"bad\.py, line 6"):
        catalog.get("my.bad")


def test_two_templates_with_one_id_name_both_files(write):
    write("a.py", SOURCE.format(id="my.own", factor=1))
    with pytest.raises(qg.TemplateError, match=r"a\.py and .*b\.py"):
        write("b.py", SOURCE.format(id="my.own", factor=1)).get("my.own")
    with pytest.raises(qg.TemplateError, match=r"conv_layer\.py and .*c\.py"):
        write("c.py", SOURCE.format(id="cnn.conv-layer", factor=1)).get("cnn.conv-layer")


def test_the_library_finds_own_templates_by_the_environment(write, tmp_path, monkeypatch):
    write("a.py", SOURCE.format(id="my.own", factor=1))
    monkeypatch.setenv("QUIZGEN_CONTENT", str(tmp_path))
    assert qg.generate("my.own").title == "Mine"
