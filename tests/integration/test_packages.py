"""The real apt and dnf, on a system that has other sources, against signed repositories."""

import base64
import platform
from urllib.parse import quote

import pytest
from ansible_collections.ballast.kubeadm.plugins.module_utils._schema.host import Release

from tests.integration.debian import Quiet, System, publish, use_key
from tests.variants import slow_after

OLD, NEW = "1.33.4", "1.34.3"
STAGED = f"/var/lib/ballast/staged/{NEW}"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    builder = System(tmp_path_factory.mktemp("builder"), None)
    publish(builder, (OLD, NEW))
    return builder.www


@pytest.fixture
def apt(published, tmp_path):
    with System(tmp_path, published) as system:
        system.put("/usr/local/bin/systemctl", "#!/bin/sh\n", 0o755)
        yield system


@pytest.fixture
def dnf(apt):
    apt.sh("rm /usr/bin/apt-get; mkdir -p /etc/dnf/vars; echo 13 > /etc/dnf/vars/releasever")
    return apt


@pytest.fixture(params=["apt", "dnf"])
def system(request):
    return request.getfixturevalue(request.param)


def source(system, verb, version, prefix="", **options):
    made = f"software.Source('packages', '', {system.url!r}, **{options})"
    return system.call(f"{made}.{verb}(Version.parse({version!r}))", prefix=prefix)


def install_and_upgrade(system, **options):
    assert source(system, "install", OLD, **options) is None
    assert source(system, "stage", NEW, **options) is True
    assert system.sh(f"kubelet; {STAGED}/kubeadm").split() == [f"v{OLD}", f"v{NEW}"]
    assert source(system, "install", NEW, **options) is None
    assert system.sh("kubeadm; kubelet; kubectl").split() == [f"v{NEW}"] * 3


def demand_login(system, monkeypatch, user, password):
    serve, expected = Quiet.send_head, "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()

    def send_head(handler):
        if handler.headers["Authorization"] == expected:
            return serve(handler)
        handler.send_response(401)
        handler.send_header("WWW-Authenticate", 'Basic realm="mirror"')
        handler.send_header("Content-Length", "0")
        return handler.end_headers()

    monkeypatch.setattr(Quiet, "send_head", send_head)
    system.url = system.url.replace("//", f"//{user}:{quote(password, safe='@$,')}@")


def open_to_all(system, word):
    """The files that hold the word, and that any user can read."""
    listed = "find /etc /var /tmp -type d ! -perm -o=x -prune -o -type f -perm -o=r -print0"
    return system.sh(f"{listed} | xargs -0 grep -l {word} || true").split()


@pytest.mark.parametrize("password", slow_after(1, ["hunter2@/%41", "hunter2#,$arch", "hunter2 /@b"]))
def test_an_odd_mirror_with_a_login_works_and_no_other_user_can_read_the_login(system, monkeypatch, password):
    system.sh("ln -s . '/www/a$arch,b#c'")
    system.url += "/a$arch,b#c"
    demand_login(system, monkeypatch, "me@example.org", password)

    install_and_upgrade(system)

    assert open_to_all(system, "hunter2") == []


def test_a_login_that_was_left_for_all_to_read_is_hidden_when_packages_are_next_fetched(system, monkeypatch):
    assert source(system, "install", OLD) is None
    sources = "/etc/apt/sources.list.d/kubernetes.list /etc/yum.repos.d/kubernetes.repo"
    system.attempt("sed", "-i", "s|http://|http://me:hunter2@|", *sources.split())
    demand_login(system, monkeypatch, "me", "hunter2")
    assert len(open_to_all(system, "hunter2")) == 1

    assert source(system, "stage", NEW) is True

    assert open_to_all(system, "hunter2") == []
    system.sh("if type apt-get; then apt-get update --error-on=any; else dnf --refresh makecache; fi")


def test_apt_survives_a_dead_source_and_reuses_another_for_the_same_url(apt):
    apt.put("/etc/apt/keyrings/theirs.asc", (apt.www / "keys/extended").read_text())
    apt.put("/etc/apt/sources.list.d/dead.list", f"deb {apt.url}/absent /\n")
    theirs = (
        f"Types: deb\nURIs: {apt.url}/core:/stable:/v1.33/deb\nSuites: /\nSigned-By: /etc/apt/keyrings/theirs.asc\n"
    )
    apt.put("/etc/apt/sources.list.d/theirs.sources", theirs)

    install_and_upgrade(apt)

    assert apt.sh("apt-mark showhold").split() == ["kubeadm", "kubectl", "kubelet"]
    assert "NEEDRESTART_SUSPEND=1" in apt.sh("cat /var/lib/kubelet.env")
    assert "/absent" in apt.call("packages.install(['conntrack'])")["error"]


def test_apt_waits_for_whoever_holds_its_lists(apt):
    hold = "import fcntl, time; file = open('/var/lib/apt/lists/lock', 'w'); fcntl.lockf(file, 2); time.sleep(4)"
    assert source(apt, "install", OLD, prefix=f'python3 -c "{hold}" & sleep 0.5;') is None


def test_dnf_survives_a_dead_source_excluded_names_and_other_architectures(dnf):
    dnf.put("/etc/dnf/dnf.conf", "[main]\nexclude=kube*\n")
    dnf.put("/etc/yum.repos.d/dead.repo", f"[dead]\nbaseurl={dnf.url}/absent\nskip_if_unavailable=0\nretries=1\n")
    assert [source(dnf, "offers", version) for version in (NEW, "1.34.2")] == [True, False]

    install_and_upgrade(dnf)

    assert dnf.sh("rpm --query kubelet") == f"kubelet-{NEW}-1.{platform.machine()}"
    assert dnf.call("software.method_in_use()") == "packages"
    dnf.put("/usr/bin/kubelet", f"#!/bin/sh\necho v{OLD}\n", 0o755)  # as after a rollback
    assert source(dnf, "install", NEW) is None


def test_dnf_says_what_its_repositories_lack_only_if_all_answer(dnf):
    dnf.put("/etc/yum.repos.d/a.repo", f"[a]\nbaseurl={dnf.url}/core:/stable:/v1.34/rpm\n")
    assert dnf.call("[packages.manager().lacks(name) for name in ('containerd', 'kubelet')]") == [True, False]
    dnf.put("/etc/yum.repos.d/dead.repo", f"[dead]\nbaseurl={dnf.url}/absent\nretries=1\n")
    assert dnf.call("packages.manager().lacks('containerd')") is False


def test_an_unsigned_rpm_is_not_unpacked(dnf):
    dnf.sh("cd /www/core:/stable:/v1.34/rpm; rpmsign --delsign */kubeadm*; createrepo_c .")
    use_key(dnf, "v1.34", "extended")
    assert "rpm does not trust" in source(dnf, "stage", NEW)["error"]
    assert dnf.attempt("test", "-e", f"{STAGED}/kubeadm").returncode


def test_packages_that_another_key_signed_are_not_unpacked(system):
    use_key(system, "v1.34", "other")
    assert "does not trust" in source(system, "stage", NEW)["error"]


def test_an_expired_key_gives_way_to_a_later_minors_copy_and_never_to_another_key(system):
    for series, name in (("v1.33", "expired"), ("v1.34", "ending"), ("v1.35", "other"), ("v1.37", "extended")):
        use_key(system, series, name)
    assert source(system, "trust", OLD) == vars(Release())
    install_and_upgrade(system)


def test_an_expiry_is_named_when_planning_and_a_key_from_the_inventory_cures_it(apt):
    use_key(apt, "v1.34", "ending")
    assert "/v1.34/deb/ expires on " in source(apt, "trust", NEW)["warning"]
    use_key(apt, "v1.34", "expired")
    assert "/v1.34/deb/ expired on " in source(apt, "trust", NEW)["refusal"]
    assert source(apt, "install", NEW, key_url=f"{apt.url}/keys/extended") is None


def test_rpm_takes_the_extended_copy_of_a_key_that_it_knows_as_expired(dnf):
    dnf.attempt("rpm", "--import", "/www/keys/expired")
    assert "gpg-pubkey" in dnf.sh("rpm --query --all")
    assert source(dnf, "install", NEW) is None


def test_a_version_3_signature_is_explained_and_accepted_only_on_request(apt):
    sign = "rm InRelease; gpg1 --force-v3-sigs --digest-algo SHA256 --output InRelease --clearsign Release"
    apt.sh(f"gpg1 --import /www/keys/secret; for each in /www/core:/stable:/*/deb; do cd $each; {sign}; done")
    assert "kubeadm_mirrors.old_signatures" in source(apt, "trust", OLD)["refusal"]

    install_and_upgrade(apt, old_signatures=True)

    apt.sh("apt-get update --error-on=any")


def test_a_python_that_the_distribution_does_not_install_into_is_told_apart(apt):
    apt.sh("python3 -m venv --without-pip /opt/bare; python3 -m venv --without-pip --system-site-packages /opt/open")
    found = [apt.call("prepare.foreign_python()", f"{top}/bin/python3") for top in ("/usr", "/opt/bare", "/opt/open")]
    assert found == ["", "/opt/bare/bin/python3", ""]
