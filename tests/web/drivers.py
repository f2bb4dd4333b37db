"""Firefox and WebKit as Debian ships them. Playwright needs builds of its own, and Debian has no
geckodriver, so each is spoken to in the standard protocol that it serves itself."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

import pytest
from websockets.sync.client import connect

from .tools import wait_until

# Remote control turns off updates and telemetry by itself. These are the other background requests.
FIREFOX_SETTINGS = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.dns.native-is-localhost": True,  # no name resolves to another machine
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.provider.mozilla.updateURL": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}
KEYS = {"Tab": "\ue004"}


def _keystroke(key):
    strokes = [{"type": stroke, "value": KEYS[key]} for stroke in ("keyDown", "keyUp")]
    return [{"type": "key", "id": "keyboard", "actions": strokes}]


@contextmanager
def _running(command, home):
    """Yields the path of the program's log."""
    if not shutil.which(command[0]):
        pytest.fail(f"{command[0]} is not installed. On Debian, run .ci/install-tools.")
    log = home / "log.txt"
    environment = {**os.environ, "HOME": str(home)}
    with log.open("w") as output:
        program = subprocess.Popen(
            command, stdout=output, stderr=output, env=environment, start_new_session=True
        )
    try:
        yield log
    finally:
        os.killpg(program.pid, signal.SIGTERM)
        program.wait()


class Firefox:
    """By WebDriver BiDi."""

    def __init__(self, connection):
        self._connection = connection
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def _ask(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._connection.recv(timeout=120))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def press(self, key):
        self._ask("input.performActions", context=self._tab, actions=_keystroke(key))

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        target = {"context": self._tab}
        reply = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])


@contextmanager
def firefox(home):
    settings = (
        f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in FIREFOX_SETTINGS.items()
    )
    (home / "user.js").write_text("\n".join(settings))
    program = os.environ.get("FIREFOX", "firefox-esr")
    command = [program, "--headless", "--profile", str(home), "--remote-debugging-port", "0"]
    with _running(command, home) as log:
        address = wait_until(lambda: re.search(r"ws://127\.0\.0\.1:\d+(?=\s)", log.read_text()))
        with connect(f"{address[0]}/session", proxy=None, ping_interval=None) as connection:
            yield Firefox(connection)


class WebKit:
    """By classic WebDriver."""

    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self.ask("POST", capabilities={})["sessionId"]

    def ask(self, method, path="", **body):
        connection = HTTPConnection("127.0.0.1", self._port, timeout=120)
        connection.request(method, self._session + path, json.dumps(body))
        with connection.getresponse() as response:
            reply = json.load(response)
        connection.close()
        assert response.status == 200, reply
        return reply["value"]

    def open(self, url):
        self.ask("POST", "/url", url=url)

    def press(self, key):
        self.ask("POST", "/actions", actions=_keystroke(key))

    def evaluate(self, expression):
        return self.ask("POST", "/execute/sync", script=f"return ({expression})", args=[])


def _is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def webkit(home):
    # The driver cannot say which port it was given, so it gets one that the system has just chosen.
    with socket.create_server(("127.0.0.1", 0)) as chosen:
        port = chosen.getsockname()[1]
    command = [
        "xvfb-run",
        "--auto-servernum",
        "WebKitWebDriver",
        f"--port={port}",
        "--host=127.0.0.1",
    ]
    with _running(command, home):
        wait_until(lambda: _is_listening(port))
        browser = WebKit(port)
        try:
            yield browser
        finally:
            browser.ask("DELETE")
