#!/usr/bin/env python3
"""Sensible opponents with one habit each, for `tavern arena`. No house bot was tuned on them.

tavern arena dice hard 'scripts/sparring.py honest'
"""

import json
import sys
from collections.abc import Callable
from math import comb
from typing import Any

View = dict[str, Any]


def dice(style: str, view: View, legal: list[str]) -> str:
    def holds(count: int, face: int) -> float:
        unseen, wanted = view["dice_in_play"] - 5, max(0, count - view["dice"].count(face))
        ways = sum(comb(unseen, k) * 5 ** (unseen - k) for k in range(wanted, unseen + 1))
        return float(ways / 6**unseen)

    bids = [(int(move[:-2]), int(move[-1])) for move in legal if move != "challenge"]
    is_lie = 1 - holds(view["bid"]["count"], view["bid"]["face"]) if view["bid"] else 0
    if not bids:
        return "challenge"
    if style == "bluffer":
        face = min(range(6, 0, -1), key=view["dice"].count)
        bid, doubts = next((bid for bid in bids if bid[1] == face), bids[0]), is_lie > 0.7
    elif style == "honest":
        bid = max(bids, key=lambda bid: (view["dice"].count(bid[1]), -bid[0]))
        doubts = is_lie > 0 and holds(*bid) < 0.5
    else:
        bid = max(bids, key=lambda bid: holds(*bid))
        doubts = is_lie > holds(*bid)
    return "challenge" if doubts else f"{bid[0]}x{bid[1]}"


def cards(style: str, view: View, legal: list[str]) -> str:
    is_true = {view["target"], "*"}.__contains__
    true = [card for card in view["hand"] if is_true(card)]
    false = [card for card in view["hand"] if not is_true(card)]
    if "challenge" in legal:
        claimed = sum(
            play["count"] for play in view["plays"] if play["seat"] == view["play"]["seat"]
        )
        good = 8 - len(true) - sum(map(is_true, view["spent"]))
        ways = sum(comb(good, k) * comb(15 - good, 5 - k) for k in range(claimed, 6))
        is_alone = sum(player["cards"] > 0 for player in view["players"]) == 1
        doubts = not true if style == "honest" else ways / comb(15, 5) < 0.5
        if is_alone or doubts:
            return "challenge"
    return "".join((false or true)[:2] if style == "bluffer" else (true or false)[:1])


def rich(style: str, view: View, legal: list[str]) -> str:
    """Both buy all that they can and take the cash. The trapper also blocks its dearest land."""
    if style == "trapper" and view["phase"] == "shop" and "1" in legal:
        return "1"
    if style == "trapper" and view["phase"] == "move":
        at = view["players"][view["turn"]]["at"]
        own = [land for land in view["land"] if land["owner"] == view["turn"] and land["level"]]
        for land in sorted(own, key=lambda land: -land["level"]):
            behind = (at - land["cell"]) % 70
            if f"block -{behind}" in legal:
                return f"block -{behind}"
    return legal[0]


def duel(style: str, view: View, legal: list[str]) -> str:
    """The rusher strikes and draws. The turtle heals, never draws, and waits for the deck."""
    order = {
        "toDefend": "2 14 0" if style == "turtle" else "8 2 0",
        "toBeRobbed": "0" if style == "turtle" else "8",
        "toTrade": "7 4 1 2 3",
    }
    plays = "12 15 13 14 3 5 11 6 1 0" if style == "turtle" else "12 14 15 13 11 1 6 5 9 4 10 3 0"
    wanted = order.get(view.get("action", ""), plays).split()
    return next((card for card in wanted if card in legal), legal[0])


GAMES: dict[str, tuple[Callable[[str, View, list[str]], str], str]] = {
    "dice": (dice, "honest bluffer odds"),
    "cards": (cards, "honest bluffer odds"),
    "rich": (rich, "buyer trapper"),
    "duel": (duel, "rusher turtle"),
}


def main() -> None:
    style, game = " ".join(sys.argv[1:]), ""
    print("json\njoin", flush=True)
    for line in sys.stdin:
        match json.loads(line):
            case {"type": "room", "game": game} if style not in GAMES[game][1].split():
                sys.exit(f"The styles for {game} are: {GAMES[game][1]}")
            case {"type": "prompt", "view": view, "legal": legal}:
                print(GAMES[game][0](style, view, legal), flush=True)


if __name__ == "__main__":
    main()
