import re
from pathlib import Path

from tests.databases import everything

API = "/api/v1"
ADA = {"name": "Lovelace, Ada", "student_id": "0017", "email": "ada@example.edu"}


def test_the_manuals_roster_is_previewed_and_applied(classroom):
    manual = (Path(__file__).parents[2] / "docs" / "courses.md").read_text(encoding="utf-8")
    file, client = re.search(r"```csv\n(.*?)```", manual, re.S)[1], classroom.rest()
    preview = client.put(f"{API}/roster/file?preview=true", data=file).json
    assert [(each["id"], each["learner"]) for each in preview["new"]] == [(None, "0012345")]
    assert client.get(f"{API}/learners").json["items"] == []
    assert client.put(f"{API}/roster/file?columns=name:1,email:3", data=file).json["applied"]
    changes = client.put(f"{API}/roster", json={"students": [ADA, {"name": "Nobody"}]}).json
    assert [len(changes[kind]) for kind in ("new", "leaving", "skipped")] == [1, 1, 1]
    assert len(client.get(f"{API}/learners?standing=active").json["items"]) == 1
    for query in ("columns=name", "columns=email:9", "encoding=rot13"):
        assert client.put(f"{API}/roster/file?{query}", data=file).status_code == 422
    assert client.put(f"{API}/roster/file", data=bytes(5_000_001)).status_code == 413


def test_learners_extra_time_and_merging(classroom):
    client, lms = classroom.rest(), classroom.rest("lms")
    assert client.post(f"{API}/learners", json=ADA).status_code == 201
    assert client.post(f"{API}/learners", json=ADA).status_code == 422
    change = {"extra_percent": 50, "family_name": "King"}
    ada = client.patch(f"{API}/learners/ada@example.edu", json=change).json
    assert (ada["name"], ada["extra_percent"], ada["learner"]) == ("Ada King", 50, "0017")
    assert (
        "extra_percent"
        not in lms.get(f"{API}/learners").text + lms.get(f"{API}/learners/0017").text
    )
    assert lms.patch(f"{API}/learners/0017", json=change).status_code == 403
    assert classroom.another_course().rest().get(f"{API}/learners/{ada['id']}").status_code == 404

    issued = lms.post(f"{API}/variants", json={"template": "cnn.conv-layer", "learner": "ada"}).json
    (pair,) = client.get(f"{API}/duplicates").json["items"]
    merge = {side: pair[side]["learner"] for side in ("keep", "other")}
    assert lms.post(f"{API}/merges", json=merge).status_code == 403
    assert client.post(f"{API}/merges", json=merge).json["id"] == ada["id"]
    assert lms.get(f"{API}/variants/{issued['id']}").json["learner"] == "ada"


def test_a_secret_is_replayed_but_never_stored(classroom):
    client, lms = classroom.rest(), classroom.rest("lms")
    classroom.enrol("ada")
    for path, body in {
        "keys": {"name": "Script", "role": "lms"},
        "course-links": {"name": "Class"},
        "personal-links": {"learner": "ada"},
    }.items():
        assert lms.post(f"{API}/{path}", json=body).status_code == 403
        first, again = (
            client.post(f"{API}/{path}", json=body, headers={"Idempotency-Key": path}) for _ in "12"
        )
        assert first.json == again.json
        assert re.search("[0-9a-f]{32}", first.text)[0] not in str(everything(classroom.database))
        if "id" in first.json:
            assert client.delete(f"{API}/{path}/{first.json['id']}").json["revoked_at"]
            assert first.json["id"] in client.get(f"{API}/{path}").text
