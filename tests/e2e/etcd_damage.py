"""Making one etcd member differ from the others."""

import time

DATABASE = "/var/lib/etcd/member/snap/db"
_ALTER = """
import mmap, re, sys
with open(sys.argv[1], "r+b") as file, mmap.mmap(file.fileno(), 0) as data:
    places = [found.start() for found in re.finditer(sys.argv[2].encode(), data)]
    for place in places:
        data[place] = ord("X")
sys.exit(not places)
"""


def put_mark(lab, host="cp1"):
    """Returns once it is in every member's file."""
    mark = f"precious-{time.time_ns()}"
    lab.etcdctl("put /mark", mark, host=host)
    time.sleep(1)
    return mark


def alter(lab, host, mark):
    lab.run("ssh", host, "python3", "-c", _ALTER, DATABASE, mark)


def marks(lab, hosts):
    return {lab.etcdctl("get /mark --print-value-only --consistency=s", host=host) for host in hosts}
