"""The text form of age's keys (BIP 173)."""

from __future__ import annotations

_ALPHABET = "qpzry9x8gf2tvdw0s3jn54khce6mua7l"
_GENERATORS = (0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3)
_CHECK_LETTERS = 6


def payload(text: str) -> bytes | None:
    """Decode a key. Return None if its checksum shows a typing error."""
    prefix, _one, letters = text.lower().rpartition("1")
    if len(letters) <= _CHECK_LETTERS or not set(letters) <= set(_ALPHABET):
        return None
    digits, check = [_ALPHABET.index(letter) for letter in letters], 1
    for digit in (*(ord(each) >> 5 for each in prefix), 0, *(ord(each) & 31 for each in prefix), *digits):
        top, check = check >> 25, (check & 0x1FFFFFF) << 5 ^ digit
        for place, generator in enumerate(_GENERATORS):
            check ^= generator if top >> place & 1 else 0
    bits = "".join(f"{digit:05b}" for digit in digits[:-_CHECK_LETTERS])
    return bytes(int(bits[start : start + 8], 2) for start in range(0, len(bits) - 7, 8)) if check == 1 else None
