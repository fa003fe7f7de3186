import json
import os
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from flask import request

from quizgen.cli import main
from quizgen.course.errors import Invalid
from quizgen.course.lti import registering, signing
from quizgen.course.lti.addresses import safe_origin
from quizgen.store import open_database
from quizgen.store.database import system_clock
from quizgen.store.lti import platforms
from tests.databases import everything
from tests.lti.fake_lms import TOOL
from tests.lti.school import PUBLIC, words

MANUAL = Path(__file__).parents[2] / "docs" / "lti.md"


def run(*arguments, status=0):
    result = CliRunner().invoke(main, ["lti", *arguments], env={"QUIZGEN_URL": PUBLIC})
    assert result.exit_code == status, result.output
    return result.output.strip()


def test_an_invitation_registers_one_lms_once(new_school):
    school = new_school()
    lms, client = school.lms, school.app.test_client()
    school.clock.now = system_clock()
    link = run("invite", lms.address)
    assert link.rpartition("/")[2] not in str(everything(school.database))
    assert "Paste this link" in words(client.get(link))
    lms.interfere = lambda: ("Not now", 500) if request.path == "/register" else None
    assert "answered 500: Not now" in words(client.get(f"{link}?{lms.registration_query()}"))
    lms.interfere = lambda: None
    assert "quizgen is registered" in words(client.get(f"{link}?{lms.registration_query()}"))
    assert "used already" in words(client.get(f"{link}?{lms.registration_query()}"))
    (platform,) = platforms.every(school.database)
    assert (platform.origins, platform.deployments) == ((lms.address,), ("1",))
    assert "registered already" in words(
        client.get(f"{school.invitation()}?{lms.registration_query()}")
    )


def test_an_invitation_expires_and_is_for_one_address(new_school):
    school, other = new_school(), new_school()
    client, link = school.app.test_client(), school.invitation()
    assert "keeps its configuration at" in words(
        client.get(f"{link}?{other.lms.registration_query()}")
    )
    assert other.lms.calls == []
    school.lms.issuer = other.lms.address
    assert "gives its issuer as" in words(client.get(f"{link}?{school.lms.registration_query()}"))
    school.clock.advance(days=15)
    assert "has expired" in words(client.get(f"{link}?{school.lms.registration_query()}"))


def test_canvass_first_deployment_is_kept_and_others_are_added_by_hand(new_school):
    school = new_school("canvas").register()
    school.lms.deployment = "7:abc"
    assert school.launch("5")[1].status_code == 200
    school.lms.deployment = "8:def"
    assert f"quizgen lti change {school.platform_id} --deployment" in words(school.launch("5")[1])
    run("change", school.platform_id, "--deployment", "8:def")
    assert school.launch("5")[1].status_code == 200
    assert "7:abc 8:def" in run("list")


def test_an_lms_can_be_set_up_by_hand_from_the_canvas_json(new_school):
    school = new_school("canvas")
    lms, shown = school.lms, json.loads(run("config", "--canvas"))
    assert shown == school.app.test_client().get("/lti/canvas.json").json
    lms.tool = {
        "redirect_uris": [shown["target_link_uri"]],
        "scope": " ".join(shown["scopes"]),
        TOOL: {**shown["extensions"][0], "target_link_uri": shown["target_link_uri"]},
    }
    urls = [f"--{k}-url={lms.address}/{v}" for k, v in (("login", "auth"), ("token", "token"))]
    add = ("add", "--issuer", lms.issuer, "--client-id", lms.client_id, *urls)
    assert "Give --keys-url" in run(*add, status=2)
    school.platform_id = run(*add, "--keys-url", f"{lms.address}/keys").split()[1]
    school.launch("5", link := school.choose("template:cnn.conv-layer"))
    school.practise("5", "cnn.conv-layer", True, True)
    school.deliver()
    assert lms.grade(link, "5") == 10


def test_a_rotated_key_is_used_at_once_and_the_old_one_lingers(school):
    def published():
        return [key["kid"] for key in school.app.test_client().get("/lti/jwks").json["keys"]]

    (old,) = published()
    new = signing.rotate(school.database)
    assert published() == [new, old]
    school.clock.advance(days=8)
    assert published() == [new]
    assert school.choose("bank:unit-6") == "1"


def test_a_key_is_made_on_first_use_and_a_leaked_one_is_withdrawn():
    database = open_database(os.environ["QUIZGEN_DB"])
    (first,) = signing.public_keys(database)["keys"]
    assert first.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    said = run("rotate", "--withdraw-old")
    (second,) = signing.public_keys(database)["keys"]
    assert first != second
    assert second["kid"] in said


@pytest.mark.parametrize(
    ("address", "public_url", "reason"),
    [
        ("http://lms.example", "https://quiz.example", "must use https"),
        ("http://lms.example", PUBLIC, "must use https"),
        ("http://127.0.0.1:8001", "https://quiz.example", "is this machine"),
        ("https://[::1]", "https://quiz.example", "is this machine"),
        ("https://LOCALHOST.", "https://quiz.example", "is this machine"),
        ("https://a.example\\@b.example", PUBLIC, "not a web address"),
        ("https://user@lms.example", PUBLIC, "not a web address"),
        ("https://lms.example; script-src *", PUBLIC, "not a web address"),
        ("https://lms.example:99999", PUBLIC, "not a web address"),
        ("javascript:alert(1)", PUBLIC, "not a web address"),
    ],
)
def test_an_unsafe_address_cannot_be_registered(address, public_url, reason):
    with pytest.raises(Invalid, match=reason):
        safe_origin(address, public_url)


def test_lti_needs_a_public_address():
    result = CliRunner().invoke(main, ["lti", "invite", "https://lms.example"])
    assert (result.exit_code, "--url or QUIZGEN_URL" in result.output) == (1, True)


def test_the_manuals_commands_work():
    """None of them calls out."""
    blocks = re.findall(r"^ *```sh\n(.*?)^ *```", MANUAL.read_text("utf-8"), re.M | re.S)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    commands = [shlex.split(line, comments=True) for line in lines if "quizgen lti" in line]
    assert len(commands) >= 8
    for command in commands:
        run(*command[2:])
    assert registering.CANVAS["issuer"] in run("list")
