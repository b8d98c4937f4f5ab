#!/usr/bin/env python3
"""Checks that bot.py finishes every game: against house bots, itself, and in the arena."""

import json
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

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


def main() -> None:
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
