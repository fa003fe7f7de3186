import pytest


def states(response):
    return [(rung["state"], rung["attempts_to_go"]) for rung in response.json["rungs"]]


def test_rungs_open_with_attempts_and_are_shown_when_asked_for(client, issue):
    path = issue(hint_ladder=[1, 3, 3, 4])
    hints = client.get(f"{path}/key").json["hints"]
    for text in ("1+", ""):
        client.post(f"{path}/submissions", json={"answers": {"parameters": text}})
    assert client.post(f"{path}/hints").json["code"] == "no-hint"
    for _ in range(2):
        client.post(f"{path}/submissions", json={"answers": {"parameters": "5"}})
    ladder = client.get(f"{path}/hints")
    assert states(ladder) == [("open", 0), ("locked", 2), ("locked", 2), ("locked", 3)]
    assert {rung["text"] for rung in ladder.json["rungs"]} == {None}
    shown = client.post(f"{path}/hints").json["rungs"]
    assert [rung["text"] for rung in shown] == [hints[0], None, None, None]
    assert "2 more attempts" in client.post(f"{path}/hints").json["detail"]


def test_the_last_rung_is_never_given_as_a_hint(client, issue):
    path = issue(hint_ladder=[0, 0, 0, 0])
    assert [client.post(f"{path}/hints").status_code for _ in range(4)] == [200, 200, 200, 409]
    assert client.get(f"{path}/hints").json["rungs"][-1]["text"] is None
    solution = client.post(f"{path}/solution").json["text"]
    assert client.get(f"{path}/hints").json["rungs"][-1]["text"] == solution


def test_another_course_gets_no_hint(new_client, issue):
    path, other = f"{issue(hint_ladder=[0, 0, 0, 0])}/hints", new_client()
    assert (other.get(path).status_code, other.post(path).status_code) == (404, 404)


@pytest.mark.parametrize(
    "ladder", [[1, 2, 3], [2, 1, 3, 4], [-1, 0, 1, 2], [True, 2, 3, 4], "1234"]
)
def test_a_bad_ladder_is_refused(client, conv_layer, ladder):
    response = client.post("/api/v1/variants", json={**conv_layer, "hint_ladder": ladder})
    assert "four whole numbers" in response.json["errors"]["hint_ladder"]
