"""Runs on the lab's network, and creates numbered ConfigMaps through whichever API server answers.

Its folder holds `token`, `ca.crt` and `servers`. It logs `sent N` and `acknowledged N`, and rests while `pause` exists.
"""

import http.client
import itertools
import json
import ssl
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
context.load_verify_locations(folder / "ca.crt")
headers = {"Authorization": f"Bearer {(folder / 'token').read_text()}", "Content-Type": "application/json"}

for number in itertools.count():
    while (folder / "pause").exists():
        (folder / "paused").touch()
        time.sleep(0.1)
    servers = (folder / "servers").read_text().split() or ["192.0.2.11"]
    connection = http.client.HTTPSConnection(servers[number % len(servers)], 6443, timeout=2, context=context)
    print("sent", number, flush=True)
    try:
        connection.request(
            "POST", "/api/v1/namespaces/chaos/configmaps", json.dumps({"metadata": {"name": str(number)}}), headers
        )
        if connection.getresponse().status == 201:
            print("acknowledged", number, flush=True)
    except (OSError, http.client.HTTPException):
        pass
    finally:
        connection.close()
    time.sleep(0.3)
