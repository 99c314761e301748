"""Storage and settings for docker-registry. Linking layers into its storage saves pushing them."""

import hashlib
import json
from pathlib import Path

from lab import cache, debian, process
from lab.images import Image
from lab.shell import write
from lab.state import HUB

OCI = "application/vnd.oci.image"


def configure(folder: Path) -> None:
    settings = {
        "version": 0.1,
        "log": {"level": "error"},
        "http": {"addr": f"{HUB}:5000"},
        "storage": {"filesystem": {"rootdirectory": str(folder / "registry")}},
    }
    write(folder / "registry.yml", json.dumps(settings))


def publish(folder: Path, reference: str, image: Image) -> None:
    """Serve an image under the reference's path and tag, whichever registry it names."""
    name, _, tag = reference.partition("/")[2].partition(":")
    storage = folder / "registry/docker/registry/v2"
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
