"""Runs on a lab host: API writes at a steady pace, each on a new connection, with a 5 s timeout and no retry.

Arguments: the server's host:port, a folder, and the seconds between writes. The folder holds `token` and `ca.crt`,
which are read for each write, and the probe ends when `stop` appears there. In place of a server, `kubelet` means
whichever the kubelet's kubeconfig names.
"""

import http.client
import json
import re
import ssl
import sys
import threading
import time
from pathlib import Path

server, folder, every = sys.argv[1], Path(sys.argv[2]), float(sys.argv[3])
failures = []


def place():
    if server != "kubelet":
        return server
    return re.search(r"server: https://(\S+)", Path("/etc/kubernetes/kubelet.conf").read_text())[1]


def write(number):
    started = time.time()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(folder / "ca.crt")
    token = (folder / "token").read_text()
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/apply-patch+yaml"}
    connection = http.client.HTTPSConnection(place(), timeout=5, context=context)
    try:
        # Writes that overlap go to different objects, or they would wait on each other's conflicts.
        name = f"{folder.name.lower()}-{number % 60}"
        body = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": name}, "data": {"write": str(number)}}
        path = f"/api/v1/namespaces/default/configmaps/{name}?fieldManager=probe"
        connection.request("PATCH", path, json.dumps(body), headers)
        response = connection.getresponse()
        answer = response.read()
        problem = None if response.status in (200, 201) else f"{response.status} {answer[:200]}"
    except (OSError, http.client.HTTPException) as error:
        problem = repr(error)
    finally:
        connection.close()
    if problem or time.time() - started > 5:
        failures.append({"sent": started, "problem": problem or "over 5 s"})


writers = []
while not (folder / "stop").exists():
    writers.append(threading.Thread(target=write, args=[len(writers)]))
    writers[-1].start()
    time.sleep(every)
for writer in writers:
    writer.join()
print(json.dumps({"writes": len(writers), "failures": failures}))
