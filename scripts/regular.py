#!/usr/bin/env python3
"""A bot that stays for days: it takes invitations, enters tournaments, and comes back after a drop.

TAVERN_PASSWORD=plum-wine-42 scripts/regular.py Robin dice cards

People find it with `bots`, and `invite` it. It plays with the `choose` of bot.py.
"""

import argparse
import asyncio
import json
import os
import sys
import traceback
from contextlib import suppress

from bot import Message, choose

# Asking for the tournaments also shows that the server is there, and that the bot is.
SECONDS_BETWEEN_LOOKS, SECONDS_OF_SILENCE, LONGEST_RETRY = 10, 60, 60


def choose_safely(prompt: Message) -> str:
    """A fault in `choose` costs one poor move, and not the bot's whole evening."""
    try:
        return choose(prompt)
    except Exception:
        traceback.print_exc()
        return str(prompt["legal"][0])


class Regular:
    """One connection. The server says where things stand after each login, so nothing is kept."""

    def __init__(self, writer: asyncio.StreamWriter, games: list[str]) -> None:
        self.writer, self.games = writer, games
        self.is_at_table = self.is_entered = False
        self.joining_for = ""
        self.tried: set[int] = set()

    def send(self, line: str) -> None:
        self.writer.write(f"{line}\n".encode())

    def plays(self, game: str) -> bool:
        return not self.games or game in self.games

    def hear(self, message: Message, name: str) -> None:
        match message:
            case {"type": "prompt", "id": prompt}:
                self.send(f"@{prompt} {choose_safely(message)}")
            case {"type": "invitation", "room": room, "game": game, "from": host}:
                if self.is_at_table or self.joining_for or not self.plays(game):
                    self.send(f"tell {host} Sorry, I cannot play that just now.")
                else:
                    self.joining_for = host
                    self.send(f"join {room}")
            case {"type": "room", "state": state, "seats": seats, "game": game}:
                self.is_at_table, self.joining_for = True, ""
                has_company = any(not seat["bot"] for seat in seats)
                if state == "waiting" and not (has_company and self.plays(game)):
                    self.send("leave")
            case {"type": "error"} if self.joining_for:
                self.send(f"tell {self.joining_for} Sorry, I could not get a seat.")
                self.joining_for = ""
            case {"type": "event", "event": "start_asked"}:
                self.send("start")
            case {"type": "left"}:
                self.is_at_table = False
            case {"type": "ok", "tournaments": tournaments} if not self.is_entered:
                self.enter_one_of(tournaments)
            case {"type": "tournament", "state": state}:
                self.is_entered = state != "finished"
            case {"event": "organiser", "name": organiser} if organiser == name:
                self.send("standings")
            case {"type": "ok", "state": "open", "organiser": organiser} if organiser == name:
                # Its organiser has gone before the start, and people should not wait for a bot.
                self.send("withdraw")
                self.is_entered = False
            case {"event": "knocked_out"}:
                self.is_entered = False
            case {"event": "withdrew", "name": gone} if gone == name:
                self.is_entered = False
            case {"type": "bye", "reason": "replaced" | "banned" as reason}:
                sys.exit(f"Stopped: {reason}.")

    def enter_one_of(self, tournaments: list[Message]) -> None:
        self.tried &= {it["tournament"] for it in tournaments}
        for it in tournaments:
            is_open = it["state"] == "open" and not it["locked"] and self.plays(it["game"])
            if is_open and it["tournament"] not in self.tried:
                self.tried.add(it["tournament"])
                return self.send(f"enter {it['tournament']}")


async def read(reader: asyncio.StreamReader) -> Message:
    while line := await asyncio.wait_for(reader.readline(), SECONDS_OF_SILENCE):
        if line.startswith(b"{"):
            return dict(json.loads(line))
    raise ConnectionError("the server closed the connection")


async def log_in(reader: asyncio.StreamReader, regular: Regular, name: str, password: str) -> str:
    """Makes the account if there is none. Returns its name as the server spells it."""

    async def ask(line: str) -> Message:
        regular.send(line)
        while (reply := await read(reader))["type"] not in ("ok", "error"):
            pass
        return reply

    await ask("json")
    reply = await ask(f"login {name} {password}")
    if reply.get("code") == "wrong_password":
        reply = await ask(f"register {name} {password}")
    if reply.get("code") in ("rate_limited", "server_full"):
        raise ConnectionError(reply["text"])
    if reply["type"] == "error":
        sys.exit(f"Cannot log in as {name}: {reply['text']}")
    # Any sooner, and `bots` would list it under a guest's name.
    regular.send("json bot=on")
    return str(reply["name"])


async def look_for_tournaments(regular: Regular) -> None:
    while True:
        regular.send("tournaments")
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


async def stay(args: argparse.Namespace, password: str) -> None:
    retry = 0.25
    while True:
        try:
            reader, writer = await asyncio.open_connection(args.host, args.port, limit=1 << 20)
            regular, looking = Regular(writer, args.games), None
            try:
                name = await log_in(reader, regular, args.name, password)
                print(f"{name} is in.", flush=True)
                retry, looking = 0.25, asyncio.create_task(look_for_tournaments(regular))
                while True:
                    regular.hear(await read(reader), name)
            finally:
                writer.close()
                if looking:
                    looking.cancel()
        except (OSError, ValueError, asyncio.TimeoutError) as error:
            print(f"{error!r}; trying again in {retry}s", file=sys.stderr)
        await asyncio.sleep(retry)
        retry = min(2 * retry, LONGEST_RETRY)


def main() -> None:
    parser = argparse.ArgumentParser(description="Stay at a tavern, and play whoever asks.")
    parser.add_argument("name", help="its account, whose password is in TAVERN_PASSWORD")
    parser.add_argument("games", nargs="*", help="those that it plays; all, if none is given")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7777)
    args = parser.parse_args()
    if not (password := os.environ.get("TAVERN_PASSWORD")):
        parser.error("set TAVERN_PASSWORD to the account's password")
    with suppress(KeyboardInterrupt):
        asyncio.run(stay(args, password))


if __name__ == "__main__":
    main()
