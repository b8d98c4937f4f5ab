"""Each game, played to its end by taps, for check-page."""

import random
import re
import time
from collections.abc import Callable
from contextlib import suppress

from page_visitor import Site, Visitor
from playwright.sync_api import TimeoutError as Missed
from playwright.sync_api import expect

LONGEST_GAME_SECONDS = 180
choices = random.Random(1)


def tap_any(visitor: Visitor, selector: str) -> bool:
    offered = visitor.offers(f".mine {selector}")
    if count := offered.count():
        # The table may move on while the finger is on its way.
        with suppress(Missed):
            offered.nth(choices.randrange(count)).tap(timeout=2000)
    return count > 0


def bid_or_challenge(visitor: Visitor) -> None:
    if not (choices.random() < 0.5 and tap_any(visitor, ".danger")):
        tap_any(visitor, ".face")
        tap_any(visitor, ".step")
        tap_any(visitor, ".bid")


def move_in_dice(visitor: Visitor) -> None:
    if not tap_any(visitor, ".primary:not(.bid)"):
        bid_or_challenge(visitor)


def move_in_cards(visitor: Visitor) -> None:
    if not tap_any(visitor, ".danger"):
        tap_any(visitor, ".held")
        tap_any(visitor, ".primary")


def move_in_richman(visitor: Visitor) -> None:
    if not tap_any(visitor, ".primary"):
        tap_any(visitor, ".menu button")


def move_in_duel(visitor: Visitor) -> None:
    if not tap_any(visitor, ".spell"):
        tap_any(visitor, "> button")


def play_out(name: str, players: list[Visitor], move: Callable[[Visitor], None]) -> None:
    """The first player looks at an early turn, at the first reveal, and at the result."""
    first, turns, has_seen_reveal = players[0], 0, False
    deadline = time.monotonic() + LONGEST_GAME_SECONDS
    while not all(player.find(".result").count() for player in players):
        assert time.monotonic() < deadline, f"{name} did not end"
        if not has_seen_reveal and first.find(".verdict").count():
            has_seen_reveal = True
            expect(first.find(".controls")).not_to_contain_text(re.compile("Sending|正在发送"))
            first.look(f"{name}-reveal")
        for player in players:
            if player.offers(".mine button").count():
                turns += player is first
                if player is first and turns in (1, 6):
                    first.look(f"{name}-turn{turns}")
                move(player)
    first.look(f"{name}-result")


def seat_two(site: Site, game: str, title: str, **options: str) -> tuple[Visitor, Visitor]:
    host = Visitor(site)
    host.tap(f"Rules and options: {title}")
    for key, value in options.items():
        host.find(f"[name={key}]").fill(value)
    host.look(f"{game}-setup")
    host.tap("With friends")
    link = host.find(".address").input_value()
    friend = Visitor(site, "zh-TW" if game == "duel" else "zh-CN", link[link.index("#") :])
    friend.sees("房主")
    return host, friend


def check_games(site: Site) -> None:
    for game, title, move, options in [
        ("dice", "Liar's Dice", move_in_dice, {}),
        ("cards", "Liar's Cards", move_in_cards, {}),
        ("rich", "Richman", move_in_richman, {"rounds": "10"}),
        ("duel", "Duel", move_in_duel, {}),
    ]:
        host, friend = seat_two(site, game, title, **options)
        host.tap("Start")
        play_out(game, [friend, host], move)
        host.tap("Replay", "Next move", "Next move", "Next move")
        host.look(f"{game}-replay")
        host.tap("To the end")
        host.sees(" wins", ".news")
        host.go_home()
        friend.go_home()


def check_variants(site: Site) -> None:
    for name, line, move in [
        ("bar", "solo dice style=bar seats=8 bottles=1", bid_or_challenge),
        ("devil", "solo cards devil=on seats=8", move_in_cards),
    ]:
        player = Visitor(site, "zh-CN")
        player.command(line)
        player.find(".deciding").wait_for()
        player.look(f"{name}-eight")
        while not player.find(".verdict").count():
            move(player)
        player.look(f"{name}-eight-reveal")
        player.go_home()
