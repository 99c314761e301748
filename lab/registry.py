"""Storage and settings for docker-registry. Linking layers into its storage saves pushing them."""

import hashlib
import json
from pathlib import Path

from lab import cache, debian, process
from lab.images import Image
from lab.shell import run, write
from lab.state import HUB

OCI = "application/vnd.oci.image"


# The registry with TLS and a login keeps every image below this path, as Harbor does with a project.
PROJECT = "team"
USERNAME, PASSWORD = "lab", "lab-password"
# The same as bcrypt, the only hash that the registry reads, and which Python cannot make.
_HTPASSWD = f"{USERNAME}:$2b$04$cvmuzRhzKQ6MwkPaIJjGbecos1Yis/bwYzpKyT4.XJ6E59swMN/Ga\n"
PORTS = {"registry": 5000, "private": 5443}


def configure(folder: Path) -> None:
    write(folder / "htpasswd", _HTPASSWD)
    extras: dict[str, tuple[dict[str, object], dict[str, object]]] = {
        "registry": ({}, {}),
        "private": (
            {"tls": _certify(folder)},
            {"auth": {"htpasswd": {"realm": "lab", "path": str(folder / "htpasswd")}}},
        ),
    }
    for name, (http, more) in extras.items():
        settings = {
            "version": 0.1,
            "log": {"level": "error"},
            "http": {"addr": f"{HUB}:{PORTS[name]}", **http},
            "storage": {"filesystem": {"rootdirectory": str(folder / name)}},
        }
        write(folder / f"{name}.yml", json.dumps({**settings, **more}))


def _certify(folder: Path) -> dict[str, str]:
    """Make a CA, which the mirror serves as ca.crt, and the registry's certificate."""
    ca, certificate, key = folder / "www/ca.crt", folder / "private.crt", folder / "private.key"
    request = ("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
    run(*request, "-days", "365", "-subj", "/CN=lab CA", "-keyout", folder / "ca.key", "-out", ca)
    signed = ("-CA", ca, "-CAkey", folder / "ca.key", "-days", "365", "-subj", f"/CN={HUB}")
    extensions = ("-addext", f"subjectAltName=IP:{HUB}", "-addext", "basicConstraints=CA:FALSE")
    run(*request, *signed, *extensions, "-keyout", key, "-out", certificate)
    return {"certificate": str(certificate), "key": str(key)}


def publish(folder: Path, reference: str, image: Image) -> None:
    """Serve an image under the reference's path and tag, whichever registry it names."""
    name, _, tag = reference.partition("/")[2].partition(":")
    store_image(folder / "registry", name, tag, image)
    store_image(folder / "private", f"{PROJECT}/{name}", tag, image)


def store_image(root: Path, name: str, tag: str, image: Image) -> None:
    storage = root / "docker/registry/v2"
    repository = storage / "repositories" / name

    def blob(digest: str) -> Path:
        return storage / "blobs/sha256" / digest[:2] / digest / "data"

    def store(document: object) -> str:
        text = json.dumps(document)
        digest = hashlib.sha256(text.encode()).hexdigest()
        write(blob(digest), text)
        return digest

    def describe(kind: str, digest: str) -> dict[str, object]:
        write(repository / "_layers/sha256" / digest / "link", f"sha256:{digest}")
        return {"mediaType": f"{OCI}.{kind}", "digest": f"sha256:{digest}", "size": blob(digest).stat().st_size}

    digests = [(layer / "digest").read_text() for layer in image.layers]
    for layer, digest in zip(image.layers, digests, strict=True):
        cache.link(layer / "layer.tar", blob(digest))
    command = {"Entrypoint": image.entrypoint} if image.entrypoint else {"Cmd": ["sh"]}
    config = {
        "architecture": debian.ARCH,
        "os": "linux",
        "config": {"Env": [f"PATH={process.PATH}"], "Labels": {"tag": tag}, **command},  # a distinct id for each tag
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest}" for digest in digests]},
    }
    manifest = store(
        {
            "schemaVersion": 2,
            "mediaType": f"{OCI}.manifest.v1+json",
            "config": describe("config.v1+json", store(config)),
            "layers": [describe("layer.v1.tar", digest) for digest in digests],
        }
    )
    for place in (f"revisions/sha256/{manifest}", f"tags/{tag}/index/sha256/{manifest}", f"tags/{tag}/current"):
        write(repository / "_manifests" / place / "link", f"sha256:{manifest}")
