#!/usr/bin/env python3
"""Sensible opponents with one habit each, for `tavern arena`.

tavern arena dice hard 'scripts/sparring.py honest'

docs/bots.md says which styles are held out. Tuning a house bot against those would spoil them.
"""

import json
import random
import sys
from collections.abc import Callable
from functools import partial
from math import comb
from typing import Any

View = dict[str, Any]


def bid_odds(view: View, count: int, face: int) -> float:
    unseen, wanted = view["dice_in_play"] - 5, max(0, count - view["dice"].count(face))
    ways = sum(comb(unseen, k) * 5 ** (unseen - k) for k in range(wanted, unseen + 1))
    return float(ways / 6**unseen)


def raises(legal: list[str]) -> list[tuple[int, int]]:
    return [(int(move[:-2]), int(move[-1])) for move in legal if move != "challenge"]


def true_and_false(view: View) -> tuple[list[str], list[str]]:
    true = [card for card in view["hand"] if card in (view["target"], "*")]
    return true, [card for card in view["hand"] if card not in true]


def claim_odds(view: View) -> float:
    """That the last player was dealt as many true cards as they have claimed this round."""
    claimed = sum(play["count"] for play in view["plays"] if play["seat"] == view["play"]["seat"])
    good = 8 - sum(card in (view["target"], "*") for card in view["hand"] + view["spent"])
    return sum(comb(good, k) * comb(15 - good, 5 - k) for k in range(claimed, 6)) / comb(15, 5)


def is_alone(view: View) -> bool:
    return sum(bool(player["cards"]) for player in view["players"]) == 1


def dice(style: str, view: View, legal: list[str]) -> str:
    holds, bids = partial(bid_odds, view), raises(legal)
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


def strict_dice(style: str, view: View, legal: list[str]) -> str:
    """`candid` bids only what its cup holds, and `brazen` never does. Of the bids with even odds,
    `actuary` makes the highest and `punter` any."""
    held, bids, last = view["dice"].count, raises(legal), view["bid"]
    odds = bid_odds(view, last["count"], last["face"]) if last else 1
    even = [bid for bid in bids if bid_odds(view, *bid) >= 0.5]
    if style == "candid":
        true = [(count, face) for count, face in bids if count <= held(face)]
        bids = true or (bids if odds == 1 else [])
    elif style == "brazen":
        bids = [(count, face) for count, face in bids if count > held(face) and odds > 0.25]
        bids = sorted(bids[:6], key=lambda bid: bid_odds(view, *bid), reverse=True)
    elif style == "actuary":
        bids = even[::-1] or (bids if odds >= 0.5 else [])
    else:
        random.Random(json.dumps(view)).shuffle(even)
        bids = (even or bids) if odds >= 0.5 else []
    return f"{bids[0][0]}x{bids[0][1]}" if bids else "challenge"


def cards(style: str, view: View, legal: list[str]) -> str:
    true, false = true_and_false(view)
    if "challenge" in legal:
        doubts = not true if style == "honest" else claim_odds(view) < 0.5
        if is_alone(view) or doubts:
            return "challenge"
    return "".join((false or true)[:2] if style == "bluffer" else (true or false)[:1])


def strict_cards(style: str, view: View, legal: list[str]) -> str:
    """`candid` plays true cards in pairs, `brazen` lies first, `actuary` goes by the odds."""
    true, false = true_and_false(view)
    if "challenge" in legal:
        least_odds = {"candid": 0.2 if true else 2, "brazen": 0.3, "actuary": 0.35 if true else 0.8}
        if is_alone(view) or claim_odds(view) < least_odds[style]:
            return "challenge"
    if style == "brazen":
        return (false or true)[0]
    return "".join(true[: 2 if style == "candid" else 1] or false[:1])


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


Player = Callable[[str, View, list[str]], str]
PLAIN, STRICT = ("honest", "bluffer", "odds"), ("candid", "brazen", "actuary")
STYLES: dict[str, dict[str, Player]] = {
    "dice": dict.fromkeys(PLAIN, dice) | dict.fromkeys((*STRICT, "punter"), strict_dice),
    "cards": dict.fromkeys(PLAIN, cards) | dict.fromkeys(STRICT, strict_cards),
    "rich": dict.fromkeys(("buyer", "trapper"), rich),
    "duel": dict.fromkeys(("rusher", "turtle"), duel),
}


def main() -> None:
    style, game = " ".join(sys.argv[1:]), ""
    print("json\njoin", flush=True)
    for line in sys.stdin:
        match json.loads(line):
            case {"type": "room", "game": game} if style not in STYLES[game]:
                sys.exit(f"The styles for {game} are: {', '.join(STYLES[game])}")
            case {"type": "prompt", "view": view, "legal": legal}:
                print(STYLES[game][style](style, view, legal), flush=True)


if __name__ == "__main__":
    main()
