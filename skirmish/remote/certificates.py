"""A host's own certificate. No authority vouches for it: a guest knows it by its fingerprint."""

import datetime
import hashlib
import ssl
import tempfile
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from skirmish.files.held_files import delete_file
from skirmish.remote.invitations import base32


def new_certificate() -> str:
    """A self-signed certificate and its private key, as PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "skirmish")])
    ends = now + datetime.timedelta(days=3650)
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), now, ends)
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return (private + builder.sign(key, hashes.SHA256()).public_bytes(pem)).decode("ascii")


def fingerprint_of(der: bytes) -> str:
    return base32(hashlib.sha256(der).digest())


def own_fingerprint(pem: str) -> str:
    return base32(x509.load_pem_x509_certificate(pem.encode()).fingerprint(hashes.SHA256()))


def for_hosting(pem: str) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0  # TLS sessions are never resumed
    with tempfile.TemporaryDirectory() as folder:  # `ssl` reads keys only from files
        (path := Path(folder) / "host.pem").write_text(pem, encoding="ascii")
        context.load_cert_chain(path)
        delete_file(path)
    return context


def for_joining() -> ssl.SSLContext:
    """Accepts any certificate, so the caller must compare the fingerprint before sending anything."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
