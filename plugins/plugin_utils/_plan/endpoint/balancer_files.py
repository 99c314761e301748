"""The configuration of HAProxy and keepalived. Only addresses, ports and checked names reach these templates."""

from __future__ import annotations

import ipaddress
import re
from collections.abc import Mapping, Sequence

from jinja2 import Environment, StrictUndefined

from ....module_utils._base import layout

_TEMPLATES = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
_TEMPLATES.globals.update(layout=layout, host_port=layout.host_port)

_HAPROXY = _TEMPLATES.from_string("""\
# {{ layout.MANAGED_MARK }}
global
    user haproxy
    group haproxy
    maxconn 30000
    no strict-limits
{% if own %}
    # Until its first check, the API server counts as ready.
    max-spread-checks 10ms
{% endif %}
    stats socket {{ layout.HAPROXY_SOCKET }} mode 600 level admin expose-fd listeners

defaults
    mode tcp
    option tcpka
    option redispatch 1
    retries 3
    timeout connect 1s
    timeout check 5s
    timeout client 4h
    timeout server 4h
{% if bind %}

listen api
    bind {{ bind }}
    balance roundrobin
    option httpchk GET /ready
    # A node that is about to restart answers 404: it gets no new connections, and keeps those it has.
    http-check disable-on-404
{% if not own %}
    # With no signal from anyone, trying every server is better than refusing.
    option allbackups
{% endif %}
    # Connections to a dead host end within ten seconds. shutdown-sessions would leave new ones hanging.
    srvtcpka-idle 5s
    srvtcpka-intvl 1s
    srvtcpka-cnt 5
    default-server tcp-ut 10s
{% for name, (address, port) in servers %}
    server {{ name }} {{ host_port(address, port) }} check port {{ layout.SIGNAL_PORT }} inter 1s fall 3 rise 1
{% if not own %}
    server {{ name }}:anyway {{ host_port(address, port) }} backup
{% endif %}
{% endfor %}
{% if own %}
    use_backend no_api if { nbsrv(api) eq 0 }

# An answer that is not TLS fails at once. A closed connection, or a server without etcd, would stall this
# node's kubelet for ten seconds or more at each step of starting the API server.
backend no_api
    mode http
{% endif %}
{% endif %}
{% if own %}

frontend signal
    mode http
    bind {{ host_port(own[0], layout.SIGNAL_PORT) }}
    timeout client 5s
    http-request return status 404 if { nbsrv(serving) eq 0 }
    http-request return status 503 if { nbsrv(local_api) eq 0 }
    http-request return status 200

# Not a real server: a change turns it off while this node should get no requests.
backend serving
    server switch 127.0.0.1:1

backend local_api
    option httpchk GET /readyz
    http-check expect rstatus ^(200|401)
    server local {{ host_port(*own) }} check check-ssl verify none inter 1s downinter 300ms fall 2 rise 1
{% endif %}
""")

_KEEPALIVED = _TEMPLATES.from_string("""\
# {{ layout.MANAGED_MARK }}
global_defs {
    vrrp_version 3
    enable_script_security
    script_user root
}

vrrp_script haproxy {
{% if selinux %}
    # SELinux lets keepalived send signal 0, but not run systemctl.
    script "/usr/bin/pkill --signal 0 --exact haproxy"
{% else %}
    script "/bin/systemctl is-active --quiet haproxy"
{% endif %}
    interval 1
    timeout 5
    fall 3
}
{% for virtual_ip, interface in interfaces %}

vrrp_instance kubernetes_api{{ "" if loop.first else loop.index }} {
    state BACKUP
    nopreempt
    interface {{ interface }}
    virtual_router_id {{ router_id(virtual_ip) }}
    advert_int 1
{% if peers %}
    priority {{ priority }}
    unicast_src_ip {{ address }}
    unicast_peer {
{% for peer in peers %}
        {{ peer }}
{% endfor %}
    }
{% endif %}
    virtual_ipaddress {
        {{ virtual_ip }}
    }
    track_script {
        haproxy
    }
}
{% endfor %}
""")

Place = tuple[str, int]


def _word(name: str) -> str:
    return re.sub(r"[^\w.-]", "_", name)


def haproxy(bind: str, servers: Mapping[str, Place], own: Place | None) -> str:
    """Render its configuration. `bind` is where it balances, and `own` the API server whose signal it publishes."""
    return _HAPROXY.render(
        bind=bind, servers=[(_word(name), place) for name, place in sorted(servers.items())], own=own
    )


def local_ports(config: str) -> list[int]:
    """List the loopback ports on which a configuration from `haproxy` balances."""
    binds = "".join(re.findall(r"^listen api\n +bind (.*)", config, re.MULTILINE))
    return [int(port) for port in re.findall(r"127\.0\.0\.1:(\d+)", binds)]


def router_id(virtual_ip: str) -> int:
    return int(ipaddress.ip_address(virtual_ip)) % 255 + 1


def _priority(address: str, peers: Sequence[str]) -> int:
    """Give each host its own priority. Equal ones would both take the address, and reset connections."""
    rank = sum(peer < address for peer in peers)
    return 250 - rank * (250 // (len(peers) + 1))


def keepalived(interfaces: Mapping[str, str], address: str, peers: Sequence[str], *, selinux: bool) -> str:
    """Render its configuration. `interfaces` maps each virtual IP to its interface."""
    return _KEEPALIVED.render(
        interfaces=[(virtual_ip, _word(name)) for virtual_ip, name in interfaces.items()],
        address=address,
        peers=sorted(peers),
        priority=_priority(address, peers),
        router_id=router_id,
        selinux=selinux,
    )
