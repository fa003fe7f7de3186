"""Whether an id_token is from the LMS, for us, and fresh."""

import json
from contextlib import suppress
from datetime import datetime, timedelta

from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import RSAKey

from quizgen.course.lti import documents
from quizgen.course.lti.calls import call
from quizgen.course.lti.documents import Document
from quizgen.course.lti.errors import CallFailed, Refused
from quizgen.errors import quoted
from quizgen.store.lti.platforms import Platform

ALGORITHMS = ("RS256", "RS384", "RS512")
LEEWAY_SECONDS = 60
KEYS_LAST = timedelta(hours=1)

_REGISTRY = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)
_UNREADABLE = (JoseError, ValueError, TypeError, KeyError, AttributeError, RecursionError)
_key_sets: dict[tuple[str, str], tuple[list[Document], datetime]] = {}


def verify(platform: Platform, token: str, nonce: str, now: datetime) -> Document:
    """Its claims."""
    claims = _signed_claims(platform, token, now)
    if claims.get("iss") != platform.issuer:
        raise Refused(
            f"The token's issuer is {quoted(documents.words(claims, 'iss'), 80)}, but the launch "
            f"began as {platform.issuer}. Register the issuer exactly as the LMS writes it."
        )
    audience = documents.texts(claims, "aud")
    party = claims.get("azp") or (audience[0] if len(audience) == 1 else None)
    if platform.client_id not in audience or party != platform.client_id:
        raise Refused(
            f"The token's audience is not the registered client id, {platform.client_id}. "
            "Compare the tool's client id in the LMS with `quizgen lti list`."
        )
    _check_times(claims, now.timestamp())
    if claims.get("nonce") != nonce:
        raise Refused(
            "The token's nonce is not this launch's, so it may have been used before. "
            "Open the link in the LMS again."
        )
    return claims


def _signed_claims(platform: Platform, token: str, now: datetime) -> Document:
    try:
        signed = jws.extract_compact(token.encode(), registry=_REGISTRY)
        header, claims = dict(signed.headers()), dict(json.loads(signed.payload))
    except _UNREADABLE:
        raise Refused("The id_token is missing, or is not a JSON Web Token.") from None
    if header.get("alg") not in ALGORITHMS:
        raise Refused(
            f"The token's algorithm is {quoted(documents.words(header, 'alg'))}. The LMS must sign "
            "with RS256: set the tool's version there to LTI 1.3."
        )

    def is_signed_by(keys: list[Document]) -> bool:
        for key in (each for each in keys if header.get("kid") in (None, each.get("kid"))):
            with suppress(*_UNREADABLE):
                if jws.validate_compact(signed, RSAKey.import_key(dict(key)), registry=_REGISTRY):
                    return True
        return False

    keys, expiry = _key_sets.get((platform.id, platform.keys_url), ([], now))
    if not (expiry > now and is_signed_by(keys)) and not is_signed_by(_fetch_keys(platform, now)):
        raise Refused(
            f"The token's signature matches no key at {platform.keys_url}. Check that this is "
            "the LMS's key set; `quizgen lti change --keys-url` corrects it."
        )
    return claims


def _fetch_keys(platform: Platform, now: datetime) -> list[Document]:
    try:
        found = call(platform.origins, platform.keys_url, {}).json()
    except CallFailed as failure:
        raise Refused(f"The LMS's keys could not be fetched. {failure}") from None
    keys = documents.parts(documents.whole(found).get("keys"))[:50]
    _key_sets[platform.id, platform.keys_url] = keys, now + KEYS_LAST
    return keys


def _check_times(claims: Document, now: float) -> None:
    times = claims.get("exp"), claims.get("iat"), claims.get("nbf", 0)
    known = [each for each in times if isinstance(each, int | float)]
    if len(known) < len(times):
        raise Refused("The token lacks its time of issue or of expiry, which LTI 1.3 requires.")
    expiry, *starts = known
    advice = "If this happens again, check the clocks of the LMS and of quizgen's server."
    if not expiry > now - LEEWAY_SECONDS:
        raise Refused(f"The token has expired. Open the link in the LMS again. {advice}")
    if not all(start <= now + LEEWAY_SECONDS for start in starts):
        raise Refused(f"The token is dated in the future. {advice}")
