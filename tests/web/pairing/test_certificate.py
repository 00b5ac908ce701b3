import sys
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509

from companion.web import address
from companion.web.pairing import certificate
from companion.web.pairing.certificate import certificate_path, tls_context
from tests.web.running import LAN_ADDRESS


def stored():
    tls_context([LAN_ADDRESS], pytest.fail)
    return x509.load_pem_x509_certificate(certificate_path().read_bytes())


def test_it_meets_apples_rules_names_this_computer_and_is_kept():
    made = stored()
    names = [str(name.value) for name in made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value]
    [usage] = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert {LAN_ADDRESS, address.own_names()[1]} <= set(names) and usage == x509.ExtendedKeyUsageOID.SERVER_AUTH
    assert made.not_valid_after_utc - made.not_valid_before_utc <= timedelta(days=825)
    assert made.not_valid_before_utc < datetime.now(UTC) - timedelta(days=7)
    assert not made.extensions.get_extension_for_class(x509.BasicConstraints).value.ca
    assert stored() == made


@pytest.mark.skipif(sys.platform == "win32", reason="the user's profile folder guards it there")
def test_only_its_owner_can_read_the_key_even_after_a_careless_copy():
    for _ in range(2):
        stored()
        assert certificate_path().stat().st_mode & 0o777 == 0o600
        certificate_path().chmod(0o644)


def test_an_expired_or_damaged_one_is_replaced(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "_LIFE", timedelta(days=1))
        stored()
    assert (renewed := stored()).not_valid_after_utc > datetime.now(UTC)
    certificate_path().write_bytes(certificate_path().read_bytes()[60:])
    assert stored() != renewed


def test_with_nowhere_to_keep_it_https_still_works(home):
    home.write_text("a file, where the folder should be")
    warnings = []
    assert tls_context([], warnings.append) and "will warn again" in warnings[0]
