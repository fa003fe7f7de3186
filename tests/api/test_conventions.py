"""What holds across the calls."""

API = "/api/v1"
EXAM = {
    "kind": "exam",
    "bank": "activations",
    "opens": "2027-12-17T09:00",
    "closes": "2027-12-18T09:00",
    "timezone": "UTC",
}


def test_a_key_can_ask_what_it_is(new_client):
    course = new_client("lms", "Who am I").get(f"{API}/course").json
    assert (course["name"], course["role"]) == ("Who am I", "lms")


def test_the_catalogue_is_filtered(client):
    def ids(query):
        return {each["id"] for each in client.get(f"{API}/templates?{query}").json["items"]}

    assert {each.partition(".")[0] for each in ids("topic=cnn")} == {"cnn"}
    assert "cnn.conv-layer" in ids("outcome=convolution") - ids("outcome=q-learning")


def test_a_repeated_parameter_is_not_dropped(client):
    assert [*client.get(f"{API}/templates?limit=1&limit=2").json["errors"]] == ["limit"]


def test_a_refused_setting_is_named(new_client):
    backwards = EXAM | {"closes": "2027-12-01T09:00"}
    reply = new_client("instructor").post(f"{API}/assessments", json=backwards)
    assert [*reply.json["errors"]] == ["closes"]


def test_calls_about_one_student(classroom):
    teacher = classroom.rest()
    path = f"{API}/assessments/{teacher.post(f'{API}/assessments', json=EXAM).json['id']}"
    teacher.post(f"{API}/learners", json={"learner": "ada"})
    assert teacher.put(f"{path}/allowances/adda", json={"extra_minutes": 5}).status_code == 404
    early = {"closes": "2027-12-01T09:00"}
    assert teacher.put(f"{path}/allowances/ada", json=early).status_code == 422
    assert teacher.get(f"{path}/students/adda").status_code == 404
    assert teacher.get(f"{path}/students/ada").json["sitting"] is None
    sitting = teacher.post(f"{path}/sittings", json={"learner": "ada"}).json
    assert teacher.get(f"{path}/students/ada").json["sitting"] == sitting["id"]

    for kind, needed in [("void", "template"), ("override", "variant"), ("withdraw", "correction")]:
        reply = teacher.post(f"{path}/regrades/preview", json={"kind": kind})
        assert [*reply.json["errors"]] == [needed]
