"""A prepared host: runtime, packages and images, but no cluster."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from lab import apt, binaries, cache, debs, hosts, images, rootfs
from lab.shell import run, write
from lab.state import HUB, REGISTRIES, REGISTRY, TEMPLATE, Host, Lab

CONTAINERD = """\
version = 2

[plugins."io.containerd.grpc.v1.cri"]
restrict_oom_score_adj = true
sandbox_image = "{pause}"

[plugins."io.containerd.grpc.v1.cri".cni]
bin_dir = "/opt/cni/bin"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc]
runtime_type = "io.containerd.runc.v2"

[plugins."io.containerd.grpc.v1.cri".containerd.runtimes.runc.options]
SystemdCgroup = true

[plugins."io.containerd.grpc.v1.cri".registry]
config_path = "/etc/containerd/certs.d"
"""
KEYRING = "etc/apt/keyrings/kubernetes.asc"
PACKAGES = ("containerd", "runc", "python3-yaml", "python3-apt", "haproxy", "keepalived", "socat", "kmod", "curl")
LEFTOVERS = ("var/log/journal/*", "var/lib/dbus/machine-id", "var/lib/systemd/random-seed", "usr/local/bin/crictl")


def recipe(lab: Lab) -> tuple[dict[str, str], list[tuple[str, ...]]]:
    """The files that a blank host gets, and the commands that it then runs."""
    version = lab.versions[0]
    references = images.references(version)
    pause = next(reference for reference in references if "/pause:" in reference)
    repository = f"http://{HUB}/core:/stable:/v{binaries.minor(version)}/deb/"
    files = {
        KEYRING: (apt.signing_key() / "public.asc").read_text(),
        "etc/apt/sources.list.d/kubernetes.list": f"deb [signed-by=/{KEYRING}] {repository} /\n",
        "etc/sysctl.d/90-forwarding.conf": "net.ipv4.ip_forward = 1\n",
        "etc/containerd/config.toml": CONTAINERD.format(pause=pause),
    }
    for name in REGISTRIES:
        files[f"etc/containerd/certs.d/{name}/hosts.toml"] = (
            f'[host."{REGISTRY}"]\ncapabilities = ["pull", "resolve"]\n'
        )
    install = ("apt-get", "install", "-y", "--no-install-recommends", "-o", "Dpkg::Options::=--force-confold")
    pull = ("ctr", "--namespace", "k8s.io", "images", "pull", "--hosts-dir", "/etc/containerd/certs.d")
    commands: list[tuple[str, ...]] = [
        ("apt-get", "update", "--error-on=any"),
        (*install, *PACKAGES, *(f"{name}={version}-1.1" for name in binaries.NODE)),
        ("apt-mark", "hold", *binaries.NODE),
        ("apt-get", "clean"),
        ("systemctl", "disable", "--now", "haproxy", "keepalived"),
        ("systemctl", "restart", "containerd"),
        *((*pull, reference) for reference in references),
    ]
    return files, commands


def follow(host: Host, commands: Sequence[Sequence[str]]) -> None:
    for command in commands:
        run(*hosts.command(host, ["DEBIAN_FRONTEND=noninteractive", *command]))


def layer(lab: Lab) -> Path:
    """A folder with `upper` and `containerd`, built on first use on a spare host of this lab."""
    version = lab.versions[0]
    files, commands = recipe(lab)
    commands.append(("systemctl", "stop", "containerd"))

    def build(out: Path) -> None:
        host = Host(lab, TEMPLATE)
        hosts.create(host, None)
        for path, content in files.items():
            write(host.upper / path, content)
        hosts.start(host)
        follow(host, commands)
        hosts.stop(host)
        run("rm", "-rf", "--", *(path for pattern in LEFTOVERS for path in host.upper.glob(pattern)))
        run("mv", host.upper, host.disk / "containerd", out)
        shutil.rmtree(host.path)

    contents = [
        each.name for reference in images.references(version) for each in images.build(reference, version).layers
    ]
    key = cache.key(files, commands, contents, rootfs.base().name, debs.kubernetes(version).name)
    return cache.folder(f"prepared-{version}-{key}", f"preparing a host for {version} (about a minute)", build)
