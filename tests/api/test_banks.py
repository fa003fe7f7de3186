import json
from io import BytesIO
from zipfile import ZipFile

import pytest


def test_the_banks_are_listed(client):
    first = client.get("/api/v1/banks?limit=3").json
    rest = client.get(f"/api/v1/banks?cursor={first['next']}").json
    assert (len(first["items"]), rest["next"]) == (3, None)
    assert rest["items"][-1] == client.get("/api/v1/banks/unit-6").json


@pytest.mark.parametrize("name", ["unit6", "pyproject.toml"])
def test_a_bank_is_found_by_its_id_alone(client, name):
    assert client.get(f"/api/v1/banks/{name}").status_code == 404


def test_a_paper_is_issued_and_can_be_answered(client):
    paper = client.post("/api/v1/banks/neuroscience/papers", json={"learner": "ada"}).json
    assert sum(question["points"] for question in paper["questions"]) == paper["points"] == 60
    path = f"/api/v1/variants/{paper['questions'][0]['variant']['id']}"
    answers = {part["name"]: part["answer"] for part in client.get(f"{path}/key").json["parts"]}
    assert client.post(f"{path}/submissions", json={"answers": answers}).json["score"] == 1


def test_an_instructor_exports_a_bank(new_client):
    path = "/api/v1/banks/features/export?format=json&seed=3&variants="
    assert new_client("lms").get(f"{path}2").status_code == 403
    instructor = new_client("instructor")
    assert "may ask for 5,000" in instructor.get(f"{path}1000").json["detail"]
    with ZipFile(BytesIO(instructor.get(f"{path}2").data)) as packed:
        assert len(json.loads(packed.read("features.json"))["variants"]) == 18
        assert json.loads(packed.read("features.json.record.json"))["seed"] == "3"
