"""Players for a check: one that is driven a line at a time, and one that plays by itself."""

import json
import socket
import threading
import time
from contextlib import suppress
from typing import Any

PATIENCE = 30

Message = dict[str, Any]


class Script:
    """A connection in JSON mode. With `proxied` it sends the PROXY header that a balancer would."""

    def __init__(self, port: int, proxied: str = "") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE)
        self.lines = self.socket.makefile("rb")
        self.unread: list[Message] = []
        if proxied:
            self.socket.sendall(f"PROXY TCP4 {proxied} 127.0.0.1 1 1\r\n".encode())
        hello = self.ok("json")
        self.name, self.token = hello["name"], hello["token"]

    def close(self) -> None:
        self.lines.close()
        self.socket.close()

    def send(self, line: str) -> None:
        self.socket.sendall(f"{line}\n".encode())

    def read(self) -> Message:
        while not (line := self.lines.readline()).startswith(b"{"):
            if not line:
                raise ConnectionError("the server closed the connection")
        return dict(json.loads(line))

    def expect(self, *kinds: str) -> Message:
        """The oldest unread message with one of those types or events."""
        at = 0
        while True:
            if at == len(self.unread):
                self.unread.append(self.read())
            if {self.unread[at]["type"], self.unread[at].get("event")} & set(kinds):
                return self.unread.pop(at)
            at += 1

    def ask(self, line: str) -> Message:
        self.send(line)
        return self.expect("ok", "error")

    def ok(self, line: str) -> Message:
        reply = self.ask(line)
        assert reply["type"] == "ok", (line, reply)
        return reply


class Bot(threading.Thread):
    """Plays game after game, and comes back by `resume` whenever it is cut off."""

    def __init__(self, script: Script, balancer: int) -> None:
        super().__init__(daemon=True)
        self.script, self.balancer, self.token = script, balancer, script.token
        self.moves = self.drops = 0
        self.is_stopped = False
        self.game = ""
        # What it has been shown of each game, in one piece for each connection.
        self.shown: list[tuple[str, list[Message]]] = []
        self.faults: list[Message] = []

    def run(self) -> None:
        while not self.is_stopped:
            with suppress(OSError):
                while not self.is_stopped:
                    unread = self.script.unread
                    self.hear(unread.pop(0) if unread else self.script.read())
            self.script.close()
            self.drops += 1
            self.game = ""
            while not self.is_stopped and not self.come_back():
                time.sleep(0.1)

    def come_back(self) -> bool:
        with suppress(OSError):
            self.script = Script(self.balancer)
            if (reply := self.script.ask(f"resume {self.token}"))["type"] != "ok":
                self.faults.append(reply)
            return True
        return False

    def hear(self, message: Message) -> None:
        match message["type"]:
            case "room" if message["state"] == "waiting":
                self.game = ""
                if message["host"] == message["seats"][message["you"][0]]["name"]:
                    self.script.send("start")
            case "room" if self.game != message["commitment"][:12]:
                self.game = message["commitment"][:12]
                self.shown.append((self.game, []))
            case "prompt":
                time.sleep(0.01)
                choice = message["legal"][-1 if message["id"] % 4 == 0 else 0]
                self.script.send(f"@{message['id']} {choice}")
                self.moves += 1
            case "event" if message["event"] in ("timeout", "forfeit"):
                self.faults.append(message)
            case "event" if self.game:
                self.shown[-1][1].append(message)
            case "error" if message["code"] not in ("stale_prompt", "not_allowed"):
                self.faults.append(message)
            case "left":
                self.faults.append(message)
