import mimetypes
import sys
import threading
from http.client import HTTPConnection
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "scripts"))

import website


def test_the_server_does_not_take_types_from_the_platform(tmp_path, monkeypatch):
    """On Windows `mimetypes` reads the registry, which may call a script plain text."""
    for name in ("guess_type", "guess_file_type"):
        monkeypatch.setattr(mimetypes, name, lambda *_: ("text/plain", None), raising=False)
    types = {"page.js": "text/javascript", "page.css": "text/css", "a.wasm": "application/wasm"}
    served = {}
    with website.server(tmp_path, 0) as server:
        for name in types:
            (tmp_path / name).touch()
            threading.Thread(target=server.handle_request).start()
            connection = HTTPConnection("127.0.0.1", server.server_port)
            connection.request("GET", f"/{name}")
            with connection.getresponse() as response:
                served[name] = response.getheader("Content-Type")
            connection.close()
    assert served == types
