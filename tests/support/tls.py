"""A certificate for servers on loopback, which only the test's own process trusts."""

import ssl

import pytest
import trustme


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(path := tmp_path / "authority.pem")
    for name in ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE"):
        monkeypatch.setenv(name, str(path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return context
