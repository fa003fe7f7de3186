"""Every role tries every route, on real things."""

import re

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
            check_ours_is_untouched(term, line, reply, before)
        if line.method != "GET" or "nobody" in line.allowed:
            term.go_to(line.moment)


def test_their_own_course_is_no_way_round_for_another_instructor(term):
    """Here the address is of their course, and only the things that it names are ours."""
    for line in (each for each in LINES if each.address.startswith("$teach")):
        before = term.go_to(line.moment)
        disguised = line._replace(address=line.address.replace("$teach", term.theirs.root))
        reply = term.send("their instructor", disguised)
        if re.search(r"/(\$(?!ticket)|secret)", disguised.address.partition("?")[0]):
            assert reply.status_code in REFUSALS, line
        check_ours_is_untouched(term, line, reply, before)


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


def check_ours_is_untouched(term, line, reply, before):
    """Nothing of ours has changed, and the reply has nothing of ours that was not sent."""
    sent = str(term.filled([line.address, line.body], "their instructor's key"))
    ours = ["q-z", *map(term.names.get, ("ada", "bob", "past", "query", "key", "link"))]
    assert [each for each in ours if each.encode() in reply.data and each not in sent] == [], line
    for table, rows in term.rows().items():
        assert not [row for row in rows ^ before[table] if term.ours.id in row], line
