"""TLS: the host's certificate, or one the server makes for itself and clients pin."""

import os
import ssl
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

# It is trusted by its fingerprint, which renewing it would change.
_LIFETIME = timedelta(days=100 * 365)


class UnusableError(ValueError):
    """The text says what is wrong with the files."""


def server_context(certificate: Path, key: Path | None = None) -> ssl.SSLContext:
    def no_passphrase() -> str:
        # OpenSSL would ask on the terminal, and a service would hang there.
        raise UnusableError("its key is encrypted; give one that needs no passphrase")

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, no_passphrase)
    except ssl.SSLError as failure:
        raise UnusableError(
            "the key is not that certificate's"
            if failure.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED")
            else "a certificate and its key are needed, as PEM text saved in UTF-8"
        ) from None
    return context


def make_certificate(path: Path) -> None:
    """Makes a key and certificate in one file, unless it is there."""
    if not path.exists():
        key = ec.generate_private_key(ec.SECP256R1())
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Barrowdeep")])
        now = datetime.now(UTC)
        certificate = x509.CertificateBuilder(
            name,
            name,
            key.public_key(),
            x509.random_serial_number(),
            now - timedelta(days=1),
            now + _LIFETIME,
        ).sign(key, hashes.SHA256())
        pem = serialization.Encoding.PEM
        private = key.private_bytes(
            pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        draft = path.with_suffix(".new")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(private + certificate.public_bytes(pem))
            # Players will pin it, so it must outlast a power cut.
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def fingerprint(path: Path) -> str:
    """The SHA-256 of the first certificate in a PEM file."""
    return x509.load_pem_x509_certificate(path.read_bytes()).fingerprint(hashes.SHA256()).hex()
