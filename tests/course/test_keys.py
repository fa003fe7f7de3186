import pytest
from click.testing import CliRunner

from quizgen.cli import main
from quizgen.course.errors import Unauthenticated
from quizgen.course.people import keys


def run(*arguments):
    return CliRunner().invoke(main, ["keys", *arguments])


def create(name, *options):
    return run("create", "--role", "lms", "--name", name, *options)


def test_create_prints_only_the_key_and_stores_only_its_digest(database, stored):
    token = create("moodle", "--course", " CMPUT  261 ").output.removesuffix("\n")
    key = keys.authenticate(database, token)
    assert (key.name, key.role, key.course) == ("moodle", "lms", "CMPUT 261")
    assert token.removeprefix("qg_") not in str(stored())


def test_list_shows_each_key_but_not_its_token():
    assert "no keys yet" in run("list").output
    token = create("moodle").output.strip()
    create("canvas", "--course", "ML")
    run("revoke", "canvas")
    listing = run("list").output
    canvas, moodle = sorted(
        (line.split() for line in listing.splitlines()[1:]), key=lambda row: row[1]
    )
    assert (moodle[1:4], moodle[5]) == (["moodle", "lms", "default"], "active")
    assert (canvas[1:4], canvas[5]) == (["canvas", "lms", "ML"], "revoked")
    assert token not in listing
    assert "moodle" not in run("list", "--course", "ML").output


def test_a_shared_name_is_refused_and_an_id_revokes_one_key(database):
    first, second = (create("moodle").output.strip() for _ in range(2))
    first_id = keys.authenticate(database, first).id
    assert first_id in run("revoke", "moodle").stderr
    assert run("revoke", first_id).exit_code == 0
    with pytest.raises(Unauthenticated, match="revoked"):
        keys.authenticate(database, first)
    assert keys.authenticate(database, second).revoked_at is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["create", "--role", "student", "--name", "x"], "instructor"),
        (["create", "--role", "lms", "--name", " "], "name of a key"),
        (["create", "--role", "lms", "--name", "\udcff"], "printable"),
        (["create", "--role", "lms", "--name", "x", "--course", ""], "name of a course"),
        (["list", "--course", "defualt"], "Did you mean default?"),
        (["list", "--db", "mysql://localhost/quiz"], "SQLite file"),
        (["revoke", "canvas"], "No key"),
    ],
)
def test_bad_input_is_one_line_and_stores_nothing(database, caller, arguments, cause):
    result = run(*arguments)
    assert (result.exit_code != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert cause in result.stderr
    assert keys.listed(database) == [caller]
