#!/usr/bin/python3
"""A stand-in for crictl, over ctr, with just what kubeadm asks of it before 1.31."""

import argparse
import json
import subprocess
import sys
import tomllib
from typing import Any

CTR = ("ctr", "--namespace", "k8s.io")


def output(*command: str) -> str:
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stderr.strip())
    return result.stdout


def settings() -> dict[str, Any]:
    return tomllib.loads(output("containerd", "config", "dump"))["plugins"]["io.containerd.grpc.v1.cri"]


def containers(label: str, value: str) -> list[str]:
    return output(*CTR, "containers", "list", "--quiet", f'labels."{label}"=="{value}"').split()


def stop(sandbox: str) -> None:
    """Only end the tasks: deleting containers behind the CRI plugin's back would confuse it."""
    uid = json.loads(output(*CTR, "containers", "info", sandbox))["Labels"]["io.kubernetes.pod.uid"]
    for container in containers("io.kubernetes.pod.uid", uid):
        subprocess.run([*CTR, "tasks", "kill", "--signal", "KILL", container], capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flags in (("-r", "--runtime-endpoint"), ("-i", "--image-endpoint"), ("-D",), ("-o",), ("--template",)):
        parser.add_argument(*flags)
    for flags in (("-q", "--quiet"), ("-a", "--all"), ("-f", "--force")):
        parser.add_argument(*flags, action="store_true")
    parser.add_argument("verb", choices=["info", "inspecti", "pull", "pods", "ps", "stopp", "rmp"])
    parser.add_argument("names", nargs="*")
    options = parser.parse_intermixed_args()

    if options.verb == "info":
        output(*CTR, "version")
        image = settings()["sandbox_image"]
        print(image if options.template else json.dumps({"config": {"sandboxImage": image}}))
    elif options.verb == "inspecti":
        if missing := set(options.names) - set(output(*CTR, "images", "list", "--quiet").split()):
            sys.exit(f"no such image: {', '.join(missing)}")
    elif options.verb == "pull":
        hosts = settings()["registry"]["config_path"].split(":")[0]
        output(*CTR, "images", "pull", *(["--hosts-dir", hosts] if hosts else []), *options.names)
    elif options.verb in ("pods", "ps"):
        running = output(*CTR, "tasks", "list", "--quiet").split()
        for name in containers("io.cri-containerd.kind", "sandbox" if options.verb == "pods" else "container"):
            if options.all or name in running:
                print(name)
    else:
        for name in options.names:
            stop(name)


if __name__ == "__main__":
    main()
