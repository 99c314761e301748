"""Flat apt repositories, and the key that signs them."""

import tempfile
from collections.abc import Sequence
from email.utils import formatdate
from pathlib import Path

from lab import cache
from lab.shell import CONTAINED, Word, run, write


def _gpg(home: str, *arguments: Word) -> str:
    return run(*CONTAINED, "gpg", "--homedir", home, "--batch", "--armor", *arguments)


def signing_key() -> Path:
    """A folder with public.asc and secret.asc. Only lab hosts ever trust them."""

    def build(out: Path) -> None:
        with tempfile.TemporaryDirectory() as home:
            _gpg(home, "--passphrase", "", "--quick-generate-key", "Lab <lab@example.invalid>", "rsa2048", "sign", "0")
            write(out / "public.asc", _gpg(home, "--export"))
            write(out / "secret.asc", _gpg(home, "--export-secret-keys"), 0o600)

    return cache.folder("signing-key", "", build)


def repository(sources: Sequence[Path]) -> Path:
    """A signed repository of the debs in some cached folders."""
    key = signing_key()

    def build(out: Path) -> None:
        stanzas = []
        for deb in sorted({deb.name: deb for source in sources for deb in source.glob("*.deb")}.values()):
            cache.link(deb, out / deb.name)
            fields = run("dpkg-deb", "--field", deb).rstrip()
            stanzas.append(f"{fields}\nFilename: {deb.name}\nSize: {deb.stat().st_size}\nSHA256: {cache.sha256(deb)}\n")
        index = out / "Packages"
        write(index, "\n".join(stanzas))
        checksums = f"SHA256:\n {cache.sha256(index)} {index.stat().st_size} Packages\n"
        write(out / "Release", f"Origin: lab\nDate: {formatdate(usegmt=True)}\n{checksums}")
        write(out / "Release.key", (key / "public.asc").read_text())
        with tempfile.TemporaryDirectory() as home:
            _gpg(home, "--import", key / "secret.asc")
            _gpg(home, "--digest-algo", "SHA256", "--output", out / "InRelease", "--clearsign", out / "Release")

    name = cache.key([source.name for source in sources], cache.recipe(key / "public.asc"))
    return cache.folder(f"repositories/{name}", "indexing an apt repository", build)
