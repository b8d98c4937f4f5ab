"""One person with a browser, for check-page. Every screen that they look at is checked."""

import re
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, WebSocketRoute, expect

PHONE = (360, 640)
DESKTOP = (1280, 760)
SIDEWAYS = (640, 360)
DEVICES = {"desktop": DESKTOP, "sideways": SIDEWAYS, "phone": PHONE}
AXE = Path(__file__).parent.parent / "target/ci-node/node_modules/axe-core/axe.min.js"
SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, input, select, summary')]
  .filter((it) => it.checkVisibility() && Math.min(it.offsetWidth, it.offsetHeight) < 44)
  .map((it) => it.outerHTML.slice(0, 120))"""
OVERFLOWS = """() => [document.documentElement, document.querySelector('main')]
  .some((it) => it.scrollWidth > it.clientWidth)"""

expect.set_options(timeout=30_000)


@dataclass
class Site:
    browser: Browser
    address: str
    photographs: str | None


class Visitor:
    def __init__(self, site: Site, locale: str = "en-GB", place: str = "") -> None:
        self.site = site
        self.faults: list[str] = []
        self.is_cut_off = False
        self.context = site.browser.new_context(
            locale=locale,
            viewport={"width": PHONE[0], "height": PHONE[1]},
            has_touch=True,
            reduced_motion="reduce",
        )
        self.context.route_web_socket(re.compile("/ws"), self.relay)
        self.open(place)

    def open(self, place: str = "") -> None:
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error.stack)))
        self.page.on("console", lambda line: self.note_breach(line.text))
        self.page.goto(f"http://{self.site.address}/{place}")
        self.is_connected()

    def note_breach(self, line: str) -> None:
        if "Content Security Policy" in line:
            self.faults.append(line)

    def relay(self, page: WebSocketRoute) -> None:
        """While the visitor is cut off, lines vanish and nothing closes."""
        server = page.connect_to_server()
        page.on_message(lambda line: None if self.is_cut_off else server.send(line))
        server.on_message(lambda line: None if self.is_cut_off else page.send(line))

    def is_connected(self) -> None:
        expect(self.page.locator("header")).to_be_visible()
        expect(self.page.locator(".warning")).to_have_count(0)

    def find(self, selector: str) -> Locator:
        return self.page.locator(selector)

    def offers(self, selector: str) -> Locator:
        return self.find(f"{selector}[aria-disabled=false]")

    def control(self, name: str) -> Locator:
        scope = self.find("dialog" if self.find("dialog").count() else "body")
        buttons = scope.get_by_role("button", name=name, exact=True)
        return buttons.or_(scope.get_by_role("link", name=name, exact=True)).first

    def tap(self, *names: str) -> None:
        for name in names:
            self.control(name).tap()

    def fill(self, label: str, text: str) -> None:
        self.page.get_by_label(label, exact=True).last.fill(text)

    def sees(self, text: str | re.Pattern[str], within: str = "body") -> None:
        expect(self.find(within)).to_contain_text(text)

    def command(self, line: str) -> None:
        self.find(".talk").tap()
        self.find("[name=line]").fill(f"/{line}")
        self.find("[name=line]").press("Enter")
        self.find(".talk").tap()

    def look(self, screen: str) -> None:
        self.page.evaluate(AXE.read_text())
        for device, (width, height) in DEVICES.items():
            self.page.set_viewport_size({"width": width, "height": height})
            if self.site.photographs:
                self.page.screenshot(path=f"{self.site.photographs}/{screen}-{device}.png")
            self.faults += [f"too small: {it}" for it in self.page.evaluate(SMALL_TARGETS)]
            if self.page.evaluate(OVERFLOWS):
                self.faults.append(f"too wide for a {device}")
        for violation in self.page.evaluate("axe.run()")["violations"]:
            self.faults += [f"{violation['id']}: {node['html']}" for node in violation["nodes"]]
        assert not self.faults, (screen, self.faults)

    def go_home(self) -> None:
        assert not self.faults, self.faults
        self.context.close()
