"""Every role tries every route, on real things."""

import pytest

from tests.api.access.routes import LINES, ROLES, THEIRS

REFUSALS = (401, 403, 404)
FORMS = [line for line in LINES if line.method == "POST" and not line.is_rest]


def test_every_route_is_declared(term):
    routes = term.app.url_map.bind("localhost")
    declared = {
        (line.method, routes.match(term.address(line).partition("?")[0], line.method, True)[0].rule)
        for line in LINES
    }
    served = {
        (method, rule.rule)
        for rule in term.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert not served - declared, "say in routes.txt who may send these"


@pytest.mark.parametrize("line", LINES, ids=str)
def test_only_those_declared_get_in(term, line):
    before = term.go_to(line.moment)
    refusals = REFUSALS if line.allowed or not line.status else (line.status,)
    statuses = {r: term.send(r, line).status_code for r in ROLES if r not in line.allowed}
    assert {role: status for role, status in statuses.items() if status not in refusals} == {}
    assert term.rows() == before

    for role in line.allowed:
        reply = term.send(role, line)
        assert reply.status_code in ([line.status] if line.status else range(200, 400)), role
        if role in THEIRS and "nobody" not in line.allowed:
            assert [id for id in _our_ids(term) if id.encode() in reply.data] == []
            assert _ours(term, term.rows()) == _ours(term, before)
        if line.method != "GET" or "nobody" in line.allowed:
            term.go_to(line.moment)


def test_every_form_needs_its_own_browsers_token(term):
    """An LMS posts to /lti from its own site, with a signed message."""
    for line in (each for each in FORMS if not each.address.startswith("/lti/")):
        role = next((each for each in line.allowed if each in term.browsers), "ada")
        before = term.go_to(line.moment)
        tokens = (None, "é", term.browsers["their student"].csrf)
        replies = [term.send(role, line, {"csrf": token}) for token in tokens]
        replies.append(term.send(role, line, Cookie=""))
        assert [reply.status_code for reply in replies] == [403] * 4, line
        assert "Set-Cookie" not in replies[-1].headers
        assert term.rows() == before, line


def test_opening_a_page_stores_nothing(term):
    """So another site gains nothing by linking to one. Only a link with a key signs in."""
    for line in LINES:
        if line.method == "GET" and line.allowed and "key=" not in line.address:
            before = term.go_to(line.moment)
            term.send(line.allowed[0], line)
            if "/results" not in line.address:
                assert term.rows() == before, line


def _our_ids(term):
    return [term.ours.id, *map(term.names.get, ("ada", "bob", "past", "query", "key", "link"))]


def _ours(term, rows):
    return {table: {row for row in each if term.ours.id in row} for table, each in rows.items()}
