import json
from pathlib import Path

import pytest

import quizgen
from api import create_app
from quizgen.course.people import keys
from quizgen.render.html import question_html
from tests.scale import some

WRONG = {"output_size": "32", "parameters": "1200"}
RIGHT = {"output_size": "32", "parameters": "1,216"}


@pytest.fixture
def submit(client):
    return lambda path, answers: client.post(f"{path}/submissions", json={"answers": answers})


def names_in(value):
    if isinstance(value, dict):
        return {*value, *names_in(list(value.values()))}
    return set().union(*map(names_in, value)) if isinstance(value, list) else set()


def test_every_template_can_be_issued_and_answered_and_its_view_keeps_the_secrets(client, submit):
    for template in some(client.get("/api/v1/templates?limit=1000").json["items"]):
        asked = {"template": template["id"], "learner": "ada", "seed": 8_675_309_424_242}
        view = client.post("/api/v1/variants", json=asked)
        path = f"/api/v1/variants/{view.json['id']}"
        whole = client.get(f"{path}/key").json
        secrets = {"key", "answer", "value", "mistakes", "seed", "parameters", "solution", "hints"}
        assert not names_in(view.json) & {*secrets, "data"}
        assert whole["seed"] not in view.text
        assert client.get(path).json == view.json
        answers = {part["name"]: part["answer"] for part in whole["parts"]}
        assert submit(path, answers).json["score"] == 1, template["id"]


@pytest.mark.parametrize("seed", [0, "7", 2**63 + 1, str(2**63 + 1)])
def test_the_key_is_the_librarys_variant(client, issue, seed):
    expected = quizgen.generate("rl.q-update", seed=seed, pins={"alpha": "0.3"}).to_dict()
    path = issue(template="rl.q-update", seed=seed, pins={"alpha": 0.3})
    assert client.get(f"{path}/key").json == json.loads(json.dumps(expected))


def test_a_named_mistake_gets_its_feedback(issue, submit):
    response = submit(issue(), WRONG)
    verdict = response.json["parts"]["parameters"]
    assert (response.status_code, response.json["score"]) == (201, 0.5)
    assert (verdict["status"], verdict["mistake"]) == ("incorrect", "no-bias")
    assert "bias" in verdict["feedback"]
    assert "bias" in verdict["feedback_html"]


def test_only_new_readable_answers_spend_an_attempt(client, issue, submit):
    path = issue(max_attempts=2)
    unreadable = submit(path, {"output_size": "32", "parameters": "12 +"})
    assert (unreadable.status_code, list(unreadable.json["errors"])) == (422, ["parameters"])
    assert "output_size" not in unreadable.text
    first = submit(path, {"parameters": "1200"})
    again = submit(path, {"output_size": "", "parameters": " 1200 "})
    assert (first.status_code, again.status_code, again.json) == (201, 200, first.json)
    assert first.json["parts"]["output_size"]["status"] == "blank"
    last = submit(path, RIGHT)
    assert (first.json["attempts_left"], last.json["attempts_left"]) == (1, 0)
    refused = submit(path, WRONG)
    assert (refused.status_code, "allows 2" in refused.json["detail"]) == (409, True)
    assert refused.json["code"] == "no-attempts"
    assert submit(path, RIGHT).status_code == 200
    assert client.get(f"{path}/submissions").json["items"] == [first.json, last.json]


def test_none_is_an_empty_selection(issue, submit):
    reply = submit(issue(template="own.kinds", pins=None), {"empty": "none"}).json
    assert reply["parts"]["empty"]["status"] == "correct"


def test_the_solution_closes_a_variant_and_the_key_does_not(client, issue, submit):
    path = issue()
    whole = client.get(f"{path}/key").json
    assert submit(path, WRONG).status_code == 201
    assert client.get(path).json["closed"] is False
    solution = client.post(f"{path}/solution").json
    assert (solution["text"], solution["answers"]["parameters"]) == (whole["solution"], "1216")
    assert "<math" in solution["html"]
    assert client.get(path).json["closed"] is True
    assert submit(path, RIGHT).json["code"] == "variant-closed"
    assert client.post(f"{path}/solution").json == solution


def test_a_json_number_is_read_as_it_was_written(client, issue):
    body = '{"answers": {"output_size": 32, "parameters": 1.2160e3}}'
    reply = client.post(f"{issue()}/submissions", data=body, mimetype="application/json").json
    assert (reply["answers"], reply["score"]) == (
        {"output_size": "32", "parameters": "1.2160e3"},
        1,
    )


def test_evaluated_refuses_unfinished_arithmetic(client, issue, submit):
    answers, asked = {"height": "2*5"}, {"template": "own.drop", "seed": 1, "pins": {"seconds": 2}}
    assert submit(issue(**asked), answers).status_code == 201
    assert submit(issue(**asked, evaluated=True), answers).status_code == 422
    for evaluated, status in [(False, 200), (True, 422)]:
        body = {**asked, "answers": answers, "evaluated": evaluated}
        assert client.post("/api/v1/grade", json=body).status_code == status


def test_grade_and_preview_store_nothing(client, conv_layer, issue, stored):
    path = issue()
    before = stored()
    body = {"template": "cnn.conv-layer", "seed": 1, "pins": conv_layer["pins"], "answers": WRONG}
    assert client.post("/api/v1/grade", json=body).json["score"] == 0.5
    answers = {"output_size": "64/2", "parameters": "12 +"}
    read = client.post(f"{path}/preview", json={"answers": answers}).json["parts"]
    assert "<mfrac>" in read["output_size"]["mathml"]
    assert (read["parameters"]["mathml"], bool(read["parameters"]["message"])) == (None, True)
    assert stored() == before


def test_figures_options_and_attachments_are_ready_to_show(client, issue):
    path = issue(template="own.drop", pins={"seconds": 2})
    view, variant = client.get(path).json, quizgen.Variant.from_dict(client.get(f"{path}/key").json)
    (figure,), (attachment,) = view["figures"], view["attachments"]
    assert figure["svg"].startswith("<svg")
    assert view["html"] == question_html(variant.student_view())
    assert all("<math" in option["html"] for option in view["parts"][1]["options"])
    file = client.get(attachment["url"])
    assert (file.text, file.mimetype) == ("t,h\n2,?\n", attachment["media_type"])
    assert "attachment" in file.headers["Content-Disposition"]
    assert "drop.csv" in client.get(attachment["url"] + "x").json["detail"]


@pytest.mark.parametrize("count", [4, 5])
def test_the_history_comes_in_pages(client, issue, submit, count):
    path = issue()
    sent = [submit(path, {"parameters": str(n)}).json for n in range(count)]
    pages = [client.get(f"{path}/submissions?limit=2").json]
    while cursor := pages[-1]["next"]:
        pages.append(client.get(f"{path}/submissions?limit=2&cursor={cursor}").json)
    assert [page["items"] for page in pages] == [sent[n : n + 2] for n in range(0, count, 2)]
    assert client.get(f"/api/v1/templates?cursor={pages[0]['next']}").status_code == 422


def test_links_use_the_public_address(monkeypatch):
    monkeypatch.setenv("QUIZGEN_URL", "https://quiz.example.edu/")
    monkeypatch.setenv("QUIZGEN_CONTENT", str(Path(__file__).parent / "content"))
    app = create_app()
    # Its threads would outlive the test.
    app.extensions["quizgen"].background = False
    token = keys.create(app.extensions["quizgen"].database, "lms", "test")
    view = app.test_client().post(
        "/api/v1/variants",
        json={"template": "own.drop", "learner": "ada"},
        headers={"Authorization": f"Bearer {token}"},
    )
    assert view.json["attachments"][0]["url"].startswith("https://quiz.example.edu/api/v1/")


def test_the_catalogue_comes_in_pages(client):
    everything = client.get("/api/v1/templates").json["items"]
    first = client.get("/api/v1/templates?limit=2").json
    second = client.get(f"/api/v1/templates?limit=2&cursor={first['next']}").json
    assert first["items"] + second["items"] == everything[:4]
    assert client.get(f"/api/v1/templates/{everything[0]['id']}").json == everything[0]


def test_an_idempotency_key_replays_only_its_own_request(client, new_client, conv_layer, stored):
    def post(client, body):
        return client.post("/api/v1/variants", json=body, headers={"Idempotency-Key": "k-1"})

    assert post(client, {**conv_layer, "template": "nope"}).status_code == 404
    first = post(client, conv_layer)
    before = stored()
    again = client.post(
        "/api/v1/variants",
        data=json.dumps(dict(reversed(conv_layer.items())), indent=2),
        headers={"Idempotency-Key": "k-1", "Content-Type": "application/json"},
    )
    assert (again.status_code, again.json) == (201, first.json)
    assert [each.headers.get("Idempotent-Replayed") for each in (first, again)] == [None, "true"]
    other = post(client, {**conv_layer, "learner": "bob"})
    assert (other.status_code, "Idempotency-Key" in other.json["detail"]) == (422, True)
    assert stored() == before
    assert post(new_client(), conv_layer).json["id"] != first.json["id"]


def test_a_numbered_learner_is_read_as_its_digits(client, issue):
    assert client.get(issue(learner=17)).json["learner"] == "17"
