"""TLS 1.3 between a guest and a host. The guest knows the host by the fingerprint in the invite."""

import secrets
import ssl
import tempfile
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from cannonade_core.sessions.network.wire.invite import FINGERPRINT_BYTES


def fingerprint_of(certificate: bytes) -> bytes:
    """Return the fingerprint of a certificate in DER."""
    return sha256(certificate).digest()[:FINGERPRINT_BYTES]


def host_context() -> tuple[ssl.SSLContext, bytes]:
    """Return a server's context with a new key, and the fingerprint of its certificate."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "cannonade")])
    now = datetime.now(UTC)
    certificate = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now, now
    ).sign(key, hashes.SHA256())
    # `ssl` reads keys only from files, so this one touches the disk under a passing password.
    password, pem = secrets.token_hex().encode(), serialization.Encoding.PEM
    locked = serialization.BestAvailableEncryption(password)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version, context.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "key.pem")
        private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, locked)
        file.write_bytes(private + certificate.public_bytes(pem))
        context.load_cert_chain(file, password=password)
    return context, fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


def guest_context() -> ssl.SSLContext:
    """Return a client's context. No authority vouches for a host: `Link` checks its fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
