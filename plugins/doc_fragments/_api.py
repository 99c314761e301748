# Copyright: The ballast.kubeadm contributors
# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)

"""Private to this collection: the options of modules that talk to the API server."""

from __future__ import annotations


class ModuleDocFragment:
    DOCUMENTATION = r"""
options:
  kubeconfig:
    description:
      - Path of a kubeconfig on the host where the module runs.
      - With the default, the node's own API server is tried when the cluster's endpoint gives no answer.
    type: path
    default: /etc/kubernetes/admin.conf
  context:
    description: The context to use, instead of the kubeconfig's current one.
    type: str
  api_timeout:
    description: Seconds to keep retrying each request while the API server is unreachable or failing.
    type: int
    default: 30
attributes:
  check_mode:
    description: Can predict its result without changing anything.
  diff_mode:
    description: Shows what it changes, or would change, in diff mode.
  action_group:
    description: Use C(group/ballast.kubeadm.api) in C(module_defaults) to set the connection options once.
    support: full
    membership:
      - ballast.kubeadm.api
notes:
  - A kubeconfig with an exec plugin, an authentication provider, C(proxy-url) or C(tls-server-name) needs the Python
    package C(kubernetes). Client certificates and tokens work without it.
  - Proxy variables in the environment are ignored.
"""

    LOCKING = r"""
options:
  lock_holder:
    description:
      - The holder of a lock already taken with M(ballast.kubeadm.lock). The module checks that it still holds the lock
        before writing, and leaves it held.
      - Without this, the module takes the lock for its write and releases it.
    type: str
  lock_timeout:
    description: Seconds to wait for another holder of the lock before failing.
    type: int
    default: 120
"""
