#!/usr/bin/env python3
"""Checks the example bots: on a server, against each other, and in the arena."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from players import Script
from services import free_port, wait_until
from serving import serving

BOT = Path(__file__).with_name("bot.py")
PATIENCE_SECONDS = 120
OPTIONS = {"rich": ["rounds=60"]}


def games(port: int) -> list[str]:
    with socket.create_connection(("127.0.0.1", port)) as server:
        server.sendall(b"json\nbar\n")
        replies = (json.loads(line) for line in server.makefile("rb") if line.startswith(b"{"))
        return next(list(reply["games"]) for reply in replies if "games" in reply)


def start_bot(port: int, *arguments: str) -> "subprocess.Popen[str]":
    command = [sys.executable, str(BOT), "--port", str(port), *arguments]
    return subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")


def expect_a_winner(bot: "subprocess.Popen[str]") -> None:
    try:
        output, _ = bot.communicate(timeout=PATIENCE_SECONDS)
    finally:
        bot.kill()
    if bot.returncode != 0 or "wins!" not in output:
        sys.exit(f"{bot.args!r} did not finish:\n{output[-2000:]}")


def expect_no_forfeit(game: str, program: str, *options: str) -> None:
    arena = [sys.argv[1], "arena", game, *options, "easy", program, "--games", "2"]
    forfeits = subprocess.run(arena, capture_output=True, check=True, text=True).stderr
    if forfeits:
        sys.exit(forfeits)


def the_regular_is_invited_comes_back_and_enters() -> None:
    def await_regular(host: Script) -> None:
        wait_until("it is free", lambda: host.ok("bots")["total"] == 1)

    def resign_at_first_prompt(host: Script) -> None:
        host.expect("prompt")
        host.ok("resign")

    port = free_port()
    command = [sys.executable, str(BOT.with_name("regular.py")), "Robin", "--port", str(port)]
    environment = {**os.environ, "TAVERN_PASSWORD": "plum-wine-42"}
    quiet = subprocess.DEVNULL
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        regular = subprocess.Popen(command, env=environment, stdout=quiet, stderr=quiet)
        stack.callback(regular.kill)
        with serving(sys.argv[1], port=port, data=folder):
            await_regular(host := Script(port))
            host.ok("duel")
            host.ok("invite Robin")
            host.expect("joined")
            host.ok("start")
        with serving(sys.argv[1], port=port, data=folder):
            token, host = host.token, Script(port)
            host.ok(f"resume {token}")
            resign_at_first_prompt(host)
            host.ok("leave")
            host.ok("tournament dice games=1")
            host.expect("entered")
            await_regular(host)
            host.ok("start")
            resign_at_first_prompt(host)
            assert host.ok("standings")["champion"] == "Robin"
    print("regular.py plays")


def the_tutorial_bot_beats_normal() -> None:
    manual = (BOT.parent.parent / "docs/bots.md").read_text()
    choose = manual.split("```python\n")[1].split("```")[0]
    with tempfile.TemporaryDirectory() as folder:
        mine = Path(folder, "mine.py")
        mine.write_text(BOT.read_text().replace("def entrance(", f"{choose}\n\ndef entrance("))
        program = f"{sys.executable} {mine} dice --stdio"
        arena = [sys.argv[1], "arena", "dice", program, "normal", "--persistent", "--json"]
        standings = json.loads(subprocess.check_output([*arena, "--games", "1000"]))
        with serving(sys.argv[1]) as ports:
            # With a pause, the bot is asked to continue.
            solo = ["--port", str(ports["text"]), "dice", "pace=0", "pause=60", "--solo"]
            command = [sys.executable, str(mine), *solo]
            expect_a_winner(subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8"))
    assert standings["players"][0]["interval"][0] > 0.5, standings


def main() -> None:
    the_tutorial_bot_beats_normal()
    the_regular_is_invited_comes_back_and_enters()
    with serving(sys.argv[1]) as ports:
        port = ports["text"]
        for game in games(port):
            options = OPTIONS.get(game, [])
            expect_a_winner(start_bot(port, game, *options, "--solo"))
            host = start_bot(port, game, *options)
            assert host.stdout is not None
            next(line for line in host.stdout if "opened" in line)
            guest = start_bot(port, game)
            with ThreadPoolExecutor() as pool:
                list(pool.map(expect_a_winner, [host, guest]))
            expect_no_forfeit(game, f"{sys.executable} {BOT} {game} --stdio", *options)
            print(f"bot.py plays {game}")


if __name__ == "__main__":
    main()
