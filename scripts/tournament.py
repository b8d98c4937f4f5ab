"""A full tournament of scripts, whose server is killed in mid-round."""

import selectors
from collections.abc import Callable
from contextlib import suppress
from json import loads

from players import PATIENCE, Message, Script

ENTRANTS, ROUNDS, SEATS = 256, 2, 4


class Entrant:
    """Its socket is read without blocking, so that one thread can play for all."""

    def __init__(self, script: Script) -> None:
        self.script, self.token, self.partial = script, script.token, b""
        self.board: Message = {}
        self.results: set[str] = set()

    def read(self) -> list[Message] | None:
        """None once the connection has gone."""
        with suppress(OSError):
            if received := self.script.lines.read1(1 << 20):
                *lines, self.partial = (self.partial + received).split(b"\n")
                return [loads(line) for line in lines]
        return None

    def hear(self, message: Message) -> None:
        match message["type"]:
            case "prompt":
                with suppress(OSError):
                    self.script.send(f"@{message['id']} {message['legal'][-1]}")
            case "over":
                self.results.add(message["id"])
            case "tournament":
                self.board = message
            case "error":
                # A prompt that is sent again after a `resume` may be answered twice.
                assert message["code"] in ("stale_prompt", "not_allowed"), message
            case "event":
                assert message["event"] not in ("timeout", "forfeit", "withdrew"), message


def play_across_a_kill(connect: Callable[[int], Script], kill: Callable[[], None]) -> None:
    """`connect` takes the entrant's number. `kill` returns once a server is there again."""
    entrants = [Entrant(connect(number)) for number in range(ENTRANTS)]
    opening = f"tournament dice games={ROUNDS} pause=0 bottles=1"
    number = entrants[0].script.ok(opening)["tournament"]
    for entrant in entrants[1:]:
        entrant.script.ok("enter")
    waiting = selectors.DefaultSelector()
    for at, entrant in enumerate(entrants):
        waiting.register(entrant.script.socket, selectors.EVENT_READ, at)
    entrants[0].script.send("start")

    is_killed, resumed = False, 0
    while any(entrant.board.get("state") != "finished" for entrant in entrants):
        ready = waiting.select(PATIENCE)
        assert ready, "the tournament has stalled"
        for key, _ in ready:
            entrant = entrants[key.data]
            if (messages := entrant.read()) is None:
                waiting.unregister(key.fileobj)
                entrant.script.close()
                entrant.script, entrant.partial = connect(key.data), b""
                entrant.script.send(f"resume {entrant.token}")
                waiting.register(entrant.script.socket, selectors.EVENT_READ, key.data)
                resumed += 1
            for message in messages or []:
                entrant.hear(message)
            if entrant.results and not is_killed:
                kill()
                is_killed = True

    last, asker = entrants[0].board, connect(0)
    assert all(entrant.board == last for entrant in entrants) and resumed
    tables = ROUNDS * ENTRANTS // SEATS
    assert sum(row["points"] for row in last["standings"]) == tables * (10 + 7 + 3)
    pages = range(1, asker.ok(f"bracket {number}")["pages"] + 1)
    games = {it["id"] for page in pages for it in asker.ok(f"bracket {number} {page}")["games"]}
    assert len(games) == tables and all(entrant.results <= games for entrant in entrants)
    print(f"  {resumed} came back, and {last['champion']} is champion")
    for script in [asker, *(entrant.script for entrant in entrants)]:
        script.close()
