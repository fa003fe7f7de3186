"""An LMS on loopback, as strict as Moodle and Canvas are known to be, in either's dialect.

It signs and verifies with PyJWT, so that it shares no code with the tool.
"""

import json
import secrets
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from functools import cache
from html import escape
from threading import Lock
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, Response, abort, jsonify, request

from tests.serving import serving

LTI = "https://purl.imsglobal.org/spec/lti/claim/"
DL = "https://purl.imsglobal.org/spec/lti-dl/claim/"
AGS = "https://purl.imsglobal.org/spec/lti-ags/"
NRPS = "https://purl.imsglobal.org/spec/lti-nrps/"
TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
LIS = "http://purl.imsglobal.org/vocab/lis/v2/"
ROLES = {
    "student": [f"{LIS}membership#Learner", f"{LIS}institution/person#Instructor"],
    "instructor": [f"{LIS}membership#Instructor", f"{LIS}institution/person#Student"],
    "assistant": [f"{LIS}membership#Instructor", f"{LIS}membership/Instructor#TeachingAssistant"],
    "non-editing teacher": [f"{LIS}membership#Instructor"],
    "observer": [f"{LIS}membership#Mentor", f"{LIS}institution/person#Administrator"],
}
PAGE_SIZE = 2


@cache
def rsa_key(name):
    return rsa.generate_private_key(65537, 2048)


def refuse(status, reason):
    abort(Response(json.dumps({"errors": {"message": reason}}), status))


def posting(address, fields, target="_self"):
    inputs = "".join(
        f'<input type="hidden" name="{k}" value="{escape(v)}">' for k, v in fields.items()
    )
    form = f'<form method="post" action="{escape(address)}" target="{target}">{inputs}</form>'
    return f"{form}<script>document.forms[0].submit()</script>"


class FakeLms:
    """Its ids are small numbers, so that two of it use the same ones."""

    def __init__(self, dialect="moodle", clock=lambda: datetime.now(UTC)):
        self.is_moodle, self.clock = dialect == "moodle", clock
        self.client_id, self.deployment, self.key_name = "client-1", "1", "lms"
        self.tool, self.tool_keys = None, self._fetch_tool_keys
        self.members, self.links, self.grades = {}, {}, {}
        self.calls, self.scores, self.interfere = [], [], lambda: None
        self._pending, self._tokens, self._used, self._lock = {}, {}, set(), Lock()
        self.app = Flask(__name__)
        self.app.before_request(lambda: self.calls.append(request.path) or self.interfere())
        for rule, view in {
            "GET /configuration": self._configuration,
            "POST /register": self._register,
            "GET /keys": self._keys,
            "GET /open": self._open,
            "GET /auth": self._auth,
            "POST /return/<context>": self._take_content,
            "POST /token": self._token,
            "GET /<context>/lineitems": self._columns,
            "POST /<context>/lineitems/<link>/lineitem/scores": self._score,
            "GET /<context>/members": self._members,
        }.items():
            self.app.add_url_rule(rule.split()[1], view_func=view, methods=rule.split()[:1])
        self._running = ExitStack()
        self.address = self.issuer = self._running.enter_context(serving(self.app))

    def close(self):
        self._running.close()

    def enrol(self, user, role="student", context="2", **details):
        about = {"name": f"User {user}", **details}
        self.members.setdefault(context, {})[user] = {"role": role, **about}

    def copy_course(self, old, new):
        """Give the ids of the new links."""
        copied = [link for link in self.links.values() if link["context"] == old]
        return [self._add_link({**link, "context": new}) for link in copied]

    def grade(self, link, user):
        return self.grades.get((link, user), (None,))[0]

    def registration_query(self):
        asked = {"openid_configuration": f"{self.address}/configuration"}
        return urlencode({**asked, "registration_token": "may-register"})

    def login_request(self, user, link=None, context="2"):
        """`link` is an id, "choose" for deep linking, or None for the course's menu."""
        context = self.links[link]["context"] if link in self.links else context
        self._pending[hint := json.dumps({"launch": secrets.token_hex(4)})] = user, link, context
        return {
            "iss": self.issuer,
            "client_id": self.client_id,
            "lti_deployment_id" if self.is_moodle else "deployment_id": self.deployment,
            "login_hint": user,
            "lti_message_hint": hint,
            "target_link_uri": self._target(link),
        }

    def claims(self, asked):
        """For an authentication request. As in Moodle, each login is answered once."""
        fixed = {"scope": "openid", "response_type": "id_token", "response_mode": "form_post"}
        if not (fixed | {"prompt": "none", "client_id": self.client_id}).items() <= asked.items():
            refuse(400, "invalid_request")
        if asked["redirect_uri"] not in self.tool["redirect_uris"]:
            refuse(400, "invalid_redirect_uri")
        user, link, context = self._pending.pop(asked["lti_message_hint"], ("", "", ""))
        if not user or asked["login_hint"] != user:
            refuse(400, "access_denied")
        person, now = dict(self.members[context][user]), int(self.clock().timestamp())
        grades = {"scope": self.tool["scope"].split(), "lineitems": self._url(context, "lineitems")}
        claims = {
            "iss": self.issuer,
            "aud": self.client_id if self.is_moodle else [self.client_id],
            "sub": user,
            "iat": now,
            "exp": now + 60,
            "nonce": asked["nonce"],
            LTI + "version": "1.3.0",
            LTI + "deployment_id": self.deployment,
            LTI + "target_link_uri": self._target(link),
            LTI + "roles": ROLES.get(role := person.pop("role"), role),
            LTI + "tool_platform": {
                "product_family_code": "moodle" if self.is_moodle else "canvas"
            },
            LTI + "context": {"id": context, "title": f"CMPUT 26{context}"},
            LTI + "lis": {"person_sourcedid": person.pop("lis_person_sourcedid", None)},
            LTI + "ext": {"user_username": person.pop("username", None)},
            AGS + "claim/endpoint": grades,
            NRPS + "claim/namesroleservice": {
                "context_memberships_url": self._url(context, "members")
            },
            **person,
        }
        if link == "choose":
            claims[LTI + "message_type"] = "LtiDeepLinkingRequest"
            claims[DL + "deep_linking_settings"] = {
                "deep_link_return_url": f"{self.address}/return/{context}",
                "accept_types": ["ltiResourceLink"],
                "accept_multiple": self.is_moodle,
                "data": "opaque",
            }
            return claims
        title = self.links[link]["title"] if link else "quizgen"
        claims[LTI + "message_type"] = "LtiResourceLinkRequest"
        claims[LTI + "resource_link"] = {"id": link or "menu", "title": title}
        if link and "lineItem" in self.links[link]:
            grades["lineitem"] = self._url(context, f"lineitems/{link}/lineitem")
        return claims

    def sign(self, claims):
        return jwt.encode(claims, rsa_key(self.key_name), "RS256", {"kid": self.key_name})

    def _url(self, context, path):
        return f"{self.address}/{context}/{path}" + ("?type_id=1" if self.is_moodle else "")

    def _target(self, link):
        return self.links[link]["url"] if link in self.links else self.tool[TOOL]["target_link_uri"]

    def _add_link(self, link):
        self.links[id := str(len(self.links) + 1)] = link
        return id

    def _fetch_tool_keys(self):
        with urlopen(self.tool["jwks_uri"], timeout=5) as reply:
            return json.load(reply)

    def _from_tool(self, token, audience):
        kid = jwt.get_unverified_header(token)["kid"]
        keys = [
            key for key in self.tool_keys()["keys"] if (key["kid"], key["alg"]) == (kid, "RS256")
        ]
        if len(keys) != 1 or "d" in keys[0]:
            refuse(400, "unknown key")
        unchecked = {"verify_exp": False, "verify_iat": False}
        claims = jwt.decode(
            token,
            jwt.PyJWK(keys[0]),
            ["RS256"],
            unchecked,
            audience=audience,
            issuer=self.client_id,
        )
        if not claims["iat"] <= self.clock().timestamp() < claims["exp"]:
            refuse(400, "expired")
        return claims

    def _require(self, scope, header, media_type):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        scopes, expiry = self._tokens.get(token, ((), None))
        if scope not in scopes or expiry <= self.clock():
            refuse(401, "invalid access token")
        if request.headers.get(header) != media_type:
            refuse(400, "wrong media type")
        if self.is_moodle and request.args.get("type_id") != "1":
            refuse(400, "no type_id")

    def _paged(self, every, wrap):
        start = request.args.get("from", 0, type=int)
        response = jsonify(wrap(every[start : start + PAGE_SIZE]))
        links = [f'<{request.url}>; rel="current"']
        if start + PAGE_SIZE < len(every):
            query = urlencode({**request.args.to_dict(), "from": start + PAGE_SIZE})
            links.append(f'<{request.base_url}?{query}>; rel="next"')
        response.headers["Link"] = ",".join([*links, f'<{request.base_url}>; rel="first"'])
        return response

    def _configuration(self):
        if not self.is_moodle and request.headers.get("Authorization") != "Bearer may-register":
            refuse(401, "no registration token")
        return {
            "issuer": self.issuer,
            "authorization_endpoint": f"{self.address}/auth",
            "token_endpoint": f"{self.address}/token",
            "jwks_uri": f"{self.address}/keys",
            "registration_endpoint": f"{self.address}/register",
            **({} if self.is_moodle else {"authorization_server": "127.0.0.1"}),
        }

    def _register(self):
        tool = request.json
        if request.headers.get("Authorization") != "Bearer may-register":
            refuse(401, "no registration token")
        if tool[TOOL]["domain"] != urlsplit(tool[TOOL]["target_link_uri"]).netloc:
            refuse(400, "domain_targetlinkuri_mismatch")
        assert tool["token_endpoint_auth_method"] == "private_key_jwt"
        assert "id_token" in tool["response_types"]
        assert "LtiDeepLinkingRequest" in [each["type"] for each in tool[TOOL]["messages"]]
        self.tool = tool
        deployed = {"deployment_id": self.deployment} if self.is_moodle else {}
        return {**tool, "client_id": self.client_id, TOOL: {**tool[TOOL], **deployed}}

    def _keys(self):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(rsa_key(self.key_name).public_key(), as_dict=True)
        return {"keys": [{**key, "kid": self.key_name, "alg": "RS256", "use": "sig"}]}

    def _open(self):
        """A page of the LMS, with the tool in a frame."""
        login = self.login_request(**request.args.to_dict())
        frame = '<iframe name="tool" title="quizgen" width="900" height="700"></iframe>'
        return frame + posting(self.tool["initiate_login_uri"], login, "tool")

    def _auth(self):
        asked = request.args.to_dict()
        fields = {"id_token": self.sign(self.claims(asked)), "state": asked["state"]}
        return posting(asked["redirect_uri"], fields)

    def _take_content(self, context):
        claims = self._from_tool(request.form["JWT"], self.issuer)
        assert claims[LTI + "message_type"] == "LtiDeepLinkingResponse"
        assert (claims[LTI + "version"], claims[DL + "data"]) == ("1.3.0", "opaque")
        assert claims[LTI + "deployment_id"] == self.deployment
        assert claims["nonce"]
        for item in claims[DL + "content_items"]:
            assert item["type"] == "ltiResourceLink"
            assert urlsplit(item["url"]).netloc == self.tool[TOOL]["domain"]
            assert item.get("lineItem", {"scoreMaximum": 1})["scoreMaximum"] > 0
        added = [
            self._add_link({**each, "context": context}) for each in claims[DL + "content_items"]
        ]
        return f"Added {' '.join(added)}"

    def _token(self):
        form = request.form
        assert form["grant_type"] == "client_credentials"
        assert form["client_assertion_type"].endswith(":client-assertion-type:jwt-bearer")
        claims = self._from_tool(form["client_assertion"], f"{self.address}/token")
        if claims["jti"] in self._used or claims["sub"] != self.client_id:
            refuse(400, "invalid_client")
        if not {*form["scope"].split()} <= {*self.tool["scope"].split()}:
            refuse(400, "invalid_scope")
        self._used.add(claims["jti"])
        token = secrets.token_hex(16)
        self._tokens[token] = form["scope"].split(), self.clock() + timedelta(hours=1)
        return {"access_token": token, "token_type": "Bearer", "expires_in": 3600}

    def _columns(self, context):
        media_type = "application/vnd.ims.lis.v2.lineitemcontainer+json"
        self._require(AGS + "scope/lineitem.readonly", "Accept", media_type)
        columns = [
            {"id": self._url(context, f"lineitems/{id}/lineitem"), "resourceLinkId": id, **column}
            for id, link in self.links.items()
            if link["context"] == context and (column := link.get("lineItem"))
        ]
        return self._paged(columns, list)

    def _members(self, context):
        media_type = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json"
        self._require(NRPS + "scope/contextmembership.readonly", "Accept", media_type)
        roles = ROLES | {"non-editing teacher": ["Learner"]}
        members = [
            {"user_id": user, "roles": roles[about["role"]], "status": "Active", **about}
            for user, about in self.members[context].items()
        ]
        for each in members if self.is_moodle else ():
            each["ext_user_username"] = each.pop("username", "")
        if request.args.get("role") == "Instructor":
            members = [each for each in members if f"{LIS}membership#Instructor" in each["roles"]]
        return self._paged(members, lambda page: {"context": {"id": context}, "members": page})

    def _score(self, context, link):
        self._require(AGS + "scope/score", "Content-Type", "application/vnd.ims.lis.v1.score+json")
        score, unfit = json.loads(request.data), 400 if self.is_moodle else 422
        user, moment = score["userId"], datetime.fromisoformat(score["timestamp"])
        assert moment.tzinfo is not None
        assert score["activityProgress"] in ("Initialized", "InProgress", "Submitted", "Completed")
        if self.links.get(link, {}).get("context") != context:
            refuse(404, "The line item does not exist")
        if self.members[context].get(user, {}).get("role") != "student":
            refuse(unfit, "User not found in course or is not a student")
        if not score.get("scoreMaximum", 0) > 0:
            refuse(unfit, "ScoreMaximum not supplied")
        if self.links[link].get("is_unpublished"):
            refuse(422, "This assignment is still unpublished")
        is_new = score.get("https://canvas.instructure.com/lti/submission", {}).get(
            "new_submission"
        )
        with self._lock:
            _, last = self.grades.get((link, user), (None, None))
            if self.is_moodle and last and int(last.timestamp()) >= int(moment.timestamp()):
                refuse(409, "Refusing score with an earlier timestamp")
            if not self.is_moodle and last and last > moment:
                refuse(400, "Provided timestamp before last updated timestamp")
            if not self.is_moodle and last and is_new is not False:
                refuse(422, "The maximum number of allowed attempts has been reached")
            grade, most = None, self.links[link]["lineItem"]["scoreMaximum"]
            if score["gradingProgress"] == "FullyGraded" and "scoreGiven" in score:
                grade = round(most * score["scoreGiven"] / score["scoreMaximum"], 5)
                grade = min(grade, most) if self.is_moodle else grade
            self.grades[link, user] = grade, moment
            self.scores.append((link, user, grade))
        return "", 200
