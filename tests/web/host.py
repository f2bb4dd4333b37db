"""A static host for the built site, which can misbehave and publish new releases."""

import hashlib
import json
import shutil
import sys
import threading
import time
from fnmatch import fnmatch
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

ROOT = Path(__file__).parents[2]
sys.path.append(str(ROOT / "scripts"))

import website  # noqa: E402


class _Handler(website.Handler):
    def do_GET(self):
        site = self.server.site
        del self.headers["If-Modified-Since"]  # files change within a second here
        if site.is_down:
            return  # and so the connection closes unanswered
        if site.held and fnmatch(self.path, site.held):
            site.released.wait()
        super().do_GET()

    def copyfile(self, source, outputfile):
        site = self.server.site
        if not (site.slow and fnmatch(self.path, site.slow)):
            super().copyfile(source, outputfile)
            return
        with site.line:
            content, seconds, site.slow_seconds = source.read(), site.slow_seconds, 0
            size = len(content) // max(1, seconds) + 1
            for start in range(0, len(content), size):
                time.sleep(bool(seconds))
                outputfile.write(content[start : start + size])

    def end_headers(self):
        self.send_header("Cache-Control", self.server.site.cache_control)
        super().end_headers()


class _Server(ThreadingHTTPServer):
    def handle_error(self, *_):
        """A browser may hang up at any time."""


class Site:
    """A copy of the built site, under a sub-path. A `held` request waits for `released`.

    Files that match `slow` are sent in turn, and the first of them takes `slow_seconds`.
    """

    def __init__(self, root):
        self.folder = shutil.copytree(website.SITE, root / "some" / "path")
        self.is_down, self.held, self.released = False, None, threading.Event()
        self.slow, self.slow_seconds, self.line = None, 0, threading.Lock()
        self.cache_control = "no-store"  # so that what works offline is the saved copy
        self._server = _Server(("127.0.0.1", 0), partial(_Handler, directory=root))
        self._server.site = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/some/path/"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()

    def file(self, pattern):
        (path,) = self.folder.glob(pattern)
        return path

    def publish(self, name):
        """A new release, with scripts of other names, and `name` for the id of its body."""
        renamed = {
            self.file(f"assets/{kind}-*.js"): f"{kind}-{name}.js" for kind in ("index", "worker")
        }
        for path in (self.file("index.html"), *self.folder.glob("assets/*.js")):
            content = path.read_bytes().replace(b"<body", f'<body id="{name}"'.encode())
            for old, new in renamed.items():
                content = content.replace(old.name.encode(), new.encode())
            path.write_bytes(content)
        for old, new in renamed.items():
            old.rename(old.with_name(new))

        worker = self.file("service-worker.js")
        files = {
            path.relative_to(self.folder).as_posix(): {
                "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
                "size": path.stat().st_size,
            }
            for path in self.folder.rglob("*.*")
            if path != worker
        }
        files["./"] = files.pop("index.html")
        release = json.dumps({"id": name, "files": files})
        code = worker.read_text(encoding="utf-8").partition("\n")[2]
        worker.write_text(f"const RELEASE = {release};\n{code}", encoding="utf-8")
