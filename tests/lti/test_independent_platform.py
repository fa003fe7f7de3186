"""lti1p3platform, which others wrote from the specification, plays the LMS."""

from contextlib import ExitStack
from urllib.parse import parse_qsl, urlsplit

import pytest
from cryptography.hazmat.primitives import serialization as pem
from flask import Flask, request
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request

from quizgen.course.lti import registering, services
from quizgen.course.lti.vocabulary import SCORE_SCOPE
from quizgen.store.database import system_clock
from tests.lti.fake_lms import ROLES, rsa_key
from tests.lti.school import PUBLIC, User, field
from tests.serving import serving


class Configuration(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, registration):
        self._registration = registration

    def get_registration_by_params(self, **_):
        return self._registration


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return url


class Query(Request):
    def build_metadata(self, url):
        return {"get_data": dict(parse_qsl(urlsplit(url).query))}


class Launch(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data, **_):
        return launch_data


@pytest.fixture
def servers():
    with ExitStack() as running:
        yield running


def test_it_chooses_content_launches_it_and_grants_a_token(start, servers):
    app, key, outside = start(clock=system_clock), rsa_key("lms"), Flask(__name__)
    browser, database = User(app), app.extensions["quizgen"].database
    private = key.private_bytes(pem.Encoding.PEM, pem.PrivateFormat.PKCS8, pem.NoEncryption())
    public = key.public_key().public_bytes(pem.Encoding.PEM, pem.PublicFormat.SubjectPublicKeyInfo)
    registration = (
        Registration()
        .set_iss("https://lms.example")
        .set_client_id("quizgen")
        .set_deployment_id("d1")
        .set_oidc_login_url(f"{PUBLIC}/lti/login")
        .set_deeplink_launch_url(f"{PUBLIC}/lti/launch")
        .set_platform_private_key(private.decode())
        .set_platform_public_key(public.decode())
        .set_tool_key_set(browser.get("/lti/jwks").json)
    )
    lms = Configuration(registration=registration)
    outside.get("/keys")(lms.get_jwks)
    outside.post("/token")(lambda: lms.get_access_token(request.form.to_dict()))
    outside.get("/whoami", endpoint="whoami")(
        lambda: {"may": lms.validate_token(request.authorization.token, [SCORE_SCOPE])}
    )
    address = servers.enter_context(serving(outside))
    urls = {f"{name}_url": f"{address}/{name}" for name in ("login", "token", "keys")}
    platform = registering.add(
        database, PUBLIC, issuer="https://lms.example", client_id="quizgen", **urls
    )

    def launch(role, url, is_choosing=False):
        login = Login(None, lms).set_launch_url(url)
        login.set_lti_message_hint("hint")
        asked = browser.get(browser.get(login.initiate_login(role)).location).location
        message = Launch(Query(asked), lms).set_launch_url(url)
        message.set_user_data(role, ROLES[role], f"The {role}")
        message.set_launch_context_claim("c1", context_title="Machine learning")
        if is_choosing:
            message.set_dl(f"{address}/return", extra_data={"any": ["thing"]})
        else:
            message.set_resource_link_claim("r1")
        form = message.lti_launch()
        return browser.client.post(form.pop("launch_url"), data=form, follow_redirects=True)

    page = browser.post(launch("instructor", f"{PUBLIC}/lti/launch", True), choice="bank:unit-6")
    (item,) = lms.validate_deeplinking_resp({"JWT": field(page, "JWT")})
    page = launch("student", item["url"])
    assert (page.status_code, page.request.args["bank"]) == (200, "unit-6")
    assert "The student" in page.text
    reply = services.use(database, platform, SCORE_SCOPE, f"{address}/whoami", "*/*")
    assert reply.json() == {"may": True}
