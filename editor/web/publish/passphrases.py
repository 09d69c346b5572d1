"""Whether a secret is the passphrase of a private key, even of one that can't be used here."""

import base64
import re
from contextlib import suppress
from pathlib import Path

import bcrypt
import paramiko
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.ciphers import Cipher, CipherContext, algorithms, modes

_OPENSSH_KEY = re.compile(rb"BEGIN OPENSSH PRIVATE KEY-----(.*?)-----END", re.S)
_MAGIC = b"openssh-key-v1\0"
_LARGEST_KEY_FILE = 2**16


def unlocks(secret: str, path: Path) -> bool:
    """Whether `secret` is the key's passphrase. False for a key that is not locked, and for a file that is no key."""
    with suppress(OSError, ValueError, TypeError, UnsupportedAlgorithm), path.open("rb") as file:
        data = file.read(_LARGEST_KEY_FILE)
        if body := _OPENSSH_KEY.search(data):
            return _unlocks_openssh(secret.encode(), base64.b64decode(body[1]))
        return bool(serialization.load_pem_private_key(data, secret.encode()))
    return False


def _unlocks_openssh(secret: bytes, key: bytes) -> bool:
    """Decrypts the start of the key, which per OpenSSH's PROTOCOL.key holds the same number twice.

    This is done here because `cryptography` supports few of OpenSSH's ciphers.
    """
    fields = paramiko.Message(key.removeprefix(_MAGIC))
    cipher, _kdf, options = fields.get_text(), fields.get_text(), paramiko.Message(fields.get_binary())
    _count, _public, locked = fields.get_int(), fields.get_binary(), fields.get_binary()
    if cipher == "none":
        return False
    salt, rounds = options.get_binary(), options.get_int()
    key_size, iv_size = _sizes_for(cipher)
    derived = bcrypt.kdf(secret, salt, key_size + iv_size, rounds, ignore_few_rounds=True)
    start = _decryptor(cipher, derived[:key_size], derived[key_size:]).update(locked[:32])
    return len(start) >= 8 and start[:4] == start[4:8]


def _sizes_for(cipher: str) -> tuple[int, int]:
    """The sizes of the cipher's key and initialisation vector, in bytes."""
    if aes := re.match(r"aes(\d{3})-(\w+)", cipher):
        return int(aes[1]) // 8, 12 if aes[2] == "gcm" else 16
    return (24, 8) if cipher == "3des-cbc" else (64, 0)


def _decryptor(cipher: str, key: bytes, iv: bytes) -> CipherContext:
    if cipher.startswith("chacha20"):  # the first half of the key, from block 1 of packet 0
        return Cipher(algorithms.ChaCha20(key[:32], (1).to_bytes(16, "little")), None).decryptor()
    if "gcm" in cipher:
        return Cipher(algorithms.AES(key), modes.GCM(iv)).decryptor()
    algorithm = TripleDES(key) if cipher == "3des-cbc" else algorithms.AES(key)
    return Cipher(algorithm, modes.CTR(iv) if cipher.endswith("ctr") else modes.CBC(iv)).decryptor()
