#!/usr/bin/env python3
"""A tavern bot that plays any game by picking from `legal`. Start by rewriting `choose`.

scripts/bot.py dice            join a waiting dice table, or open one
scripts/bot.py cards --solo    play house bots
tavern arena dice normal 'scripts/bot.py dice --stdio'
"""

import argparse
import json
import random
import socket
import sys
from typing import Any, TextIO

Message = dict[str, Any]


def choose(prompt: Message) -> str:
    """`view` is the position from this seat. The first legal move always moves the turn along."""
    legal: list[str] = prompt["legal"]
    return random.choice([legal[0], random.choice(legal)])


def entrance(opening: str, rooms: list[Message]) -> str:
    for room in rooms:
        is_open = room["state"] == "waiting" and not room["locked"]
        if room["game"] == opening.split()[0] and is_open and room["seated"] < room["capacity"]:
            return f"join {room['room']}"
    return f"create {opening}"


def play(reader: TextIO, writer: TextIO, opening: str, first_command: str) -> None:
    def send(line: str) -> None:
        print(line, file=writer, flush=True)

    seated = False
    send("json text=on")
    send(first_command)
    for line in reader:
        if not line.startswith("{"):
            continue  # The greeting is for people.
        message: Message = json.loads(line)
        if message.get("text") and message["type"] != "prompt" and writer is not sys.stdout:
            print(message["text"], flush=True)
        match message:
            case {"type": "ok", "rooms": rooms}:
                send(entrance(opening, rooms))
            case {"type": "ok", "seat": _}:
                seated = True
            case {"type": "room", "state": "waiting", "you": [0], "seats": [_, _, *_]}:
                send("start")  # Seat 0 of a waiting table is its host.
            case {"type": "prompt", "id": prompt_id}:
                send(f"@{prompt_id} {choose(message)}")
            case {"type": "over"} if writer is not sys.stdout:
                return  # On a server it plays one game. In the arena it waits for the next, or bye.
            case {"type": "bye", "reason": "shutdown"}:
                return  # This is the time to save whatever it has learned.
            case {"type": "left"}:
                sys.exit(1)
            case {"type": "error"} if not seated:
                sys.exit(1)
    sys.exit("The server closed the connection.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game at a tavern server.")
    parser.add_argument("game", help="a game's name, such as dice")
    parser.add_argument("options", nargs="*", metavar="KEY=VALUE", help="for a table it opens")
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=7777)
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--room", type=int, help="join this table")
    where.add_argument("--solo", action="store_true", help="play house bots")
    where.add_argument("--stdio", action="store_true", help="for tavern arena")
    args = parser.parse_args()
    opening = " ".join([args.game, *args.options])
    command = f"join {args.room}" if args.room else f"solo {opening}" if args.solo else "rooms"
    if args.stdio:
        return play(sys.stdin, sys.stdout, opening, command)
    try:
        with socket.create_connection((args.host, args.port)) as server:
            reader, writer = server.makefile("r", encoding="utf-8"), server.makefile("w")
            play(reader, writer, opening, command)
    except OSError as error:
        sys.exit(f"{args.host}:{args.port}: {error}")


if __name__ == "__main__":
    main()
