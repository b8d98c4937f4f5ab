"""Command lines for real ssh clients, which leave the user's own keys and known hosts alone."""

import subprocess
from pathlib import Path

HOST = "127.0.0.1"


def new_key(folder: str, name: str, kind: str = "ed25519") -> str:
    path = str(Path(folder, name))
    subprocess.run(["ssh-keygen", "-q", "-t", kind, "-N", "", "-f", path], check=True)
    return path


def fingerprint(key_file: str) -> str:
    return subprocess.check_output(["ssh-keygen", "-lf", key_file], text=True).split()[1]


def openssh(port: int, user: str, key: str, *flags: str) -> list[str]:
    """With no key if `key` is empty. The flags come first, since the first value counts."""
    settings = [
        f"IdentityFile={key or 'none'}",
        "IdentityAgent=none",
        "UserKnownHostsFile=/dev/null",
        "StrictHostKeyChecking=no",
        "LogLevel=ERROR",
    ]
    options = [f"-o{setting}" for setting in settings]
    return ["ssh", "-F", "none", *flags, *options, "-p", str(port), f"{user}@{HOST}"]


def plink(port: int, user: str, key: str, host_key: str) -> list[str]:
    command = ["plink", "-t", "-noagent", "-no-antispoof", "-hostkey", fingerprint(host_key)]
    if key:
        subprocess.run(["puttygen", key, "-o", f"{key}.ppk"], check=True)
        command += ["-i", f"{key}.ppk"]
    return [*command, "-P", str(port), f"{user}@{HOST}"]
