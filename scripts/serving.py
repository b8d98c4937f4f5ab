"""Runs a tavern binary on loopback for the length of a check."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile


@contextmanager
def serving(
    binary: str, *flags: str, data: str = "", port: int = 0, is_seeded: bool = True
) -> Iterator[dict[str, int]]:
    """Yields the port of each kind of listener."""
    storage = ["--data", data] if data else ["--memory"]
    seed = ["--seed", "1"] if is_seeded else []
    command = [binary, *storage, *seed, "--listen", f"127.0.0.1:{port}", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout is not None
            lines = takewhile(lambda line: line != b"ready\n", server.stdout)
            listeners = (line.decode().split() for line in lines)
            yield {kind: int(address.rsplit(":", 1)[1]) for _, kind, address in listeners}
        finally:
            server.kill()
