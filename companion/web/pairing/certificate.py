"""The self-signed certificate of the HTTPS port. It is kept, since a new one brings the browser's warning back."""

import ipaddress
import ssl
import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.storage.home import home, write_atomically
from companion.web import address

_LIFE = timedelta(days=820)  # Apple accepts at most 825
_BACKDATED = timedelta(days=30)  # a Pi has no clock of its own
_OWNER_ONLY = 0o600


def certificate_path() -> Path:
    return home() / "certificate.pem"


def tls_context(addresses: Sequence[str], warn: Callable[[str], None]) -> ssl.SSLContext:
    path = certificate_path()
    try:
        if x509.load_pem_x509_certificate(path.read_bytes()).not_valid_after_utc > datetime.now(UTC):
            return _loaded(path)
    except (OSError, ValueError):  # missing or damaged
        pass
    pem = _new_certificate(addresses)
    try:
        path.unlink(missing_ok=True)  # so that the key never takes on an old file's permissions
        write_atomically(path, pem)
        return _loaded(path)
    except OSError as error:
        warn(f"{path} cannot be written ({error.strerror}), so a phone's browser will warn again in the next game.")
    with tempfile.TemporaryDirectory() as folder:
        write_atomically(Path(folder, path.name), pem)
        return _loaded(Path(folder, path.name))


def _loaded(path: Path) -> ssl.SSLContext:
    if path.stat().st_mode & 0o777 != _OWNER_ONLY:  # as after a copy from a backup
        path.chmod(_OWNER_ONLY)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


def _new_certificate(addresses: Sequence[str]) -> bytes:
    """The key, and then the certificate."""
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _BACKDATED
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Countdown Companion")])
    names: list[x509.GeneralName] = [
        x509.DNSName(name) for name in ("localhost", *address.own_names()) if name.isascii()
    ]
    names += [x509.IPAddress(ipaddress.ip_address(ip)) for ip in (address.LOOPBACK, *addresses)]
    certificate = (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(subject)
        .public_key(key.public_key())
        .serial_number(x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + _LIFE)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
