"""Runs PostgreSQL, NATS, HAProxy and tavern nodes on loopback, with their files in one folder."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import takewhile
from pathlib import Path

PATIENCE = 30


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def wait_until(what: str, is_so: Callable[[], object], seconds: float = PATIENCE) -> None:
    deadline = time.monotonic() + seconds
    while not is_so():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting until {what}")
        time.sleep(0.02)


def program(name: str) -> str:
    """Debian keeps servers off an ordinary user's PATH."""
    debian = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, debian)]))
    return found or sys.exit(f"{name} is missing: apt-get install postgresql nats-server haproxy")


def make_certificate(folder: Path) -> Path:
    """For `localhost`. It is its own authority, and its key is beside it."""
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    options += " -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    options += " -out tls.pem -keyout tls.key"
    subprocess.run(["openssl", *options.split()], cwd=folder, check=True, capture_output=True)
    return folder / "tls.pem"


class Service:
    """One process that can be stopped and started again."""

    def __init__(self, command: Sequence[object], log: Path, user: str | None = None) -> None:
        self.command, self.log, self.user = [str(word) for word in command], log, user
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command,
                stdout=subprocess.PIPE,
                stderr=log,
                user=self.user,
                cwd="/",
                text=True,
                start_new_session=True,
            )
        try:
            self.await_ready()
        except BaseException:
            self.process.kill()
            raise

    def await_ready(self) -> None:
        raise NotImplementedError

    def stop(self, how: signal.Signals = signal.SIGINT) -> int:
        self.process.send_signal(how)
        self.process.send_signal(signal.SIGCONT)
        return self.process.wait(PATIENCE)

    def await_port(self, port: int) -> None:
        def accepts() -> bool:
            if self.process.poll() is not None:
                raise RuntimeError(f"{self.command[0]} ended:\n{self.log.read_text()}")
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return True
            return False

        wait_until(f"{self.command[0]} listens", accepts)


class Postgres(Service):
    def __init__(self, folder: Path, certificate: Path | None = None) -> None:
        self.port, self.password = free_port(), secrets.token_hex(12)
        self.options = "?sslmode=require" if certificate else ""
        home = folder / "postgres"
        home.mkdir(mode=0o700)
        (home / "password").write_text(self.password)
        settings = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories="]
        if certificate:
            shutil.copy(certificate, home)
            shutil.copy(certificate.with_suffix(".key"), home)
            settings += ["ssl=on", f"ssl_cert_file={home}/tls.pem", f"ssl_key_file={home}/tls.key"]
        # PostgreSQL refuses to run as root.
        user = "postgres" if os.geteuid() == 0 else None
        if user:
            folder.chmod(0o711)
            for path in [home, *home.iterdir()]:
                shutil.chown(path, user)
        initdb = "-U tavern -E UTF8 --locale=C -A scram-sha-256 --pwfile=password --no-sync data"
        subprocess.run(
            [program("initdb"), *initdb.split()],
            cwd=home,
            user=user,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        command = [program("postgres"), "-D", home / "data", *(f"--{it}" for it in settings)]
        super().__init__(command, folder / "postgres.log", user)

    def await_ready(self) -> None:
        self.await_port(self.port)
        probe = [program("pg_isready"), "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until("PostgreSQL is ready", lambda: subprocess.run(probe).returncode == 0)

    def url(self, database: str = "postgres") -> str:
        return f"postgres://tavern:{self.password}@localhost:{self.port}/{database}{self.options}"

    def sql(self, statement: str) -> str:
        command = [program("psql"), "-Atc", statement, self.url()]
        return subprocess.check_output(command, text=True).strip()


class Nats(Service):
    def __init__(self, folder: Path, certificate: Path | None = None, extra: str = "") -> None:
        self.port, self.password = free_port(), secrets.token_hex(12)
        self.url = (
            f"{'tls' if certificate else 'nats'}://tavern:{self.password}@localhost:{self.port}"
        )
        lines = [f"listen: 127.0.0.1:{self.port}", extra]
        lines.append(f'authorization {{ user: tavern, password: "{self.password}" }}')
        if certificate:
            key = certificate.with_suffix(".key")
            lines.append(f'tls {{ cert_file: "{certificate}", key_file: "{key}" }}')
        (folder / "nats.conf").touch(mode=0o600)
        (folder / "nats.conf").write_text("\n".join(lines))
        super().__init__([program("nats-server"), "-c", folder / "nats.conf"], folder / "nats.log")

    def await_ready(self) -> None:
        self.await_port(self.port)


class Node(Service):
    """It finds the services by the TAVERN_ variables, and keeps its ports over a restart."""

    def __init__(self, binary: str, log: Path, *flags: str) -> None:
        self.text, self.http, self.duel, self.ssh = (free_port() for _ in range(4))
        ports = {"listen": self.text, "http-listen": self.http, "duel-listen": self.duel}
        ports["ssh-listen"] = self.ssh
        listeners = [f"--{flag}=127.0.0.1:{port}" for flag, port in ports.items()]
        super().__init__([Path(binary).resolve(), *listeners, *flags], log)

    def await_ready(self) -> None:
        assert self.process.stdout is not None
        if not list(takewhile(lambda line: line != "ready\n", self.process.stdout)):
            raise RuntimeError(f"a node did not start:\n{self.log.read_text()}")


class Haproxy(Service):
    """With scripts/haproxy.cfg. Its nodes must have --proxy-protocol text,http."""

    def __init__(self, folder: Path, nodes: Sequence[Node], text: int, http: int) -> None:
        self.text, self.http = text, http
        config = Path(__file__).with_name("haproxy.cfg").read_text()
        config = config.replace("bind :7777", f"bind 127.0.0.1:{text}")
        config = config.replace("bind :8080", f"bind 127.0.0.1:{http}")
        for number, node in enumerate(nodes, 1):
            config = config.replace(f"10.0.0.{number}:7777", f"127.0.0.1:{node.text}")
            config = config.replace(f"10.0.0.{number}:8080", f"127.0.0.1:{node.http}")
        (folder / "haproxy.cfg").write_text(config)
        command = [program("haproxy"), "-db", "-f", folder / "haproxy.cfg"]
        super().__init__(command, folder / "haproxy.log")

    def await_ready(self) -> None:
        self.await_port(self.http)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> int:
        """It has no handler for SIGINT, which a shell's background job inherits as ignored."""
        return super().stop(how)
