"""A signed rpm repository with the real programs, built and served by a lab host."""

from lab.debs import KUBEADM_DROP_IN, KUBELET_UNIT
from tests.e2e.harness import address

PORT = 8000
_UNITS = "/usr/lib/systemd/system"
_TEXTS = {
    "kubeadm": {f"{_UNITS}/kubelet.service.d/10-kubeadm.conf": KUBEADM_DROP_IN},
    "kubelet": {f"{_UNITS}/kubelet.service": KUBELET_UNIT},
    "kubectl": {},
}
_SPEC = """
%global __os_install_post %nil
%global _binary_payload w0.ufdio
%global _build_id_links none
Name: {name}
Version: {version}
Release: 1
Summary: A test's
License: Apache-2.0
AutoReqProv: no
%description
%install
cp -a /root/{name}/. %buildroot
%files
{files}
"""


def serve(lab, host, versions):
    """Returns the value for `kubeadm_mirrors.packages`. As upstream, one repository has several architectures."""
    lab.ssh(host, "gpg --batch --passphrase '' --quick-generate-key a@example.invalid rsa2048 sign 0")
    for version in versions:
        top = f"/srv/core:/stable:/v{version.rpartition('.')[0]}/rpm"
        for name, texts in _TEXTS.items():
            program = f"/root/{name}/usr/bin/{name}"
            for path, text in texts.items():
                lab.ssh(host, f"install -D -m 644 /dev/stdin /root/{name}{path}", stdin=text)
            spec = _SPEC.format(name=name, version=version, files="\n".join([f"/usr/bin/{name}", *texts]))
            url = f"http://192.0.2.1/release/v{version}/bin/linux/$(dpkg --print-architecture)/{name}"
            build = f"rpmbuild -bb -D '_rpmdir {top}' {name}.spec --target"
            lab.ssh(
                host, f"cat > {name}.spec && curl -f --create-dirs -o {program} {url} && chmod +x {program}", stdin=spec
            )
            lab.ssh(host, f"{build} $(uname -m) && echo foreign > {program} && {build} s390x")
        sign = "rpmsign --addsign -D '_gpg_name a@example.invalid' */*.rpm"
        lab.ssh(host, f"cd {top} && {sign} && createrepo_c . && gpg --armor --export > repodata/repomd.xml.key")
    lab.ssh(host, f"systemd-run python3 -m http.server --directory /srv {PORT}")
    return f"http://{address(host)}:{PORT}"
