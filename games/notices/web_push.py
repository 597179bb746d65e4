"""Hands one push to a browser's push service, and to nowhere else.

pywebpush and what it needs are imported on first use, since a site without HTTPS never pushes.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import timedelta
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.utils.http import is_same_domain

from games.notices.models import Subscription

TIME_OUT_SECONDS = 10
# Stricter than any parser, so that none can read another host into it.
ENDPOINT = re.compile(r"https://([a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[!-\[\]-~]*")
SECRET_BYTES = 16


class Answer(NamedTuple):
    # 0 if the service could not be reached, or gave no answer in time.
    status: int
    retry_after: timedelta = timedelta(0)


def service_of(endpoint: str) -> str | None:
    """Its host, if that is one of the push services that this site sends to."""
    found = ENDPOINT.fullmatch(endpoint)
    is_listed = found and any(is_same_domain(found[1], each) for each in settings.PUSH_SERVICES)
    return found[1] if found and is_listed else None


def are_keys(p256dh: str, auth: str) -> bool:
    from cryptography.hazmat.primitives.asymmetric import ec

    try:
        point, secret = (urlsafe_b64decode(each + "==") for each in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return point[0] == 4 and len(secret) == SECRET_BYTES


def new_private_key() -> str:
    from py_vapid import Vapid

    key = Vapid()
    key.generate_keys()
    return key.private_pem().decode()


def public_key_of(private_pem: str) -> str:
    """As a browser's `applicationServerKey`."""
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
    from py_vapid import Vapid

    key = Vapid.from_pem(private_pem.encode()).public_key
    point = key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def hand_over(
    to: Subscription, payload: bytes, life: timedelta, private_pem: str, contact: str
) -> Answer:
    import requests
    from py_vapid import Vapid, VapidException
    from pywebpush import WebPushException, webpush

    with requests.Session() as session:
        session.max_redirects = 0
        try:
            response = webpush(
                {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}},
                payload,
                Vapid.from_pem(private_pem.encode()),
                # A new one each time, since pywebpush writes the first service's address into it.
                {"sub": contact},
                timeout=TIME_OUT_SECONDS,
                ttl=int(life.total_seconds()),
                headers={"Urgency": "high"},
                requests_session=session,
            )
        except (WebPushException, requests.RequestException) as error:
            response = error.response
        except VapidException:
            # It takes the contact for no address, and so would the service.
            return Answer(HTTPStatus.BAD_REQUEST)
    if response is None:
        return Answer(0)
    wait = response.headers.get("Retry-After", "")
    seconds = int(wait) if re.fullmatch("[0-9]{1,5}", wait) else 0
    return Answer(response.status_code, timedelta(seconds=seconds))
