"""The image's health check. It exits 0 if players can join the server of this container."""

import os
import ssl
import sys
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

from barrowdeep.admin import control

if not (link := control.connect(Path(os.environ["BARROWDEEP_DATA"]))):
    sys.exit("The server is not running.")
# Its port, and whether it speaks TLS, depend on its settings.
url = urlsplit(control.ask(link, "status")["url"])
if url.scheme == "wss":
    # Nothing is sent, and the certificate is made out to the public name.
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname = False
    trusting.verify_mode = ssl.CERT_NONE
    connection: HTTPConnection = HTTPSConnection(url.netloc, timeout=5, context=trusting)
else:
    connection = HTTPConnection(url.netloc, timeout=5)
connection.request("GET", "/healthz")
if (status := connection.getresponse().status) != 200:
    sys.exit(f"/healthz answers {status}.")
