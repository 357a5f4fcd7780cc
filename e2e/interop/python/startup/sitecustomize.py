"""Loaded before every program of the suite, so that a library which calls its vendor fails before anything is sent."""

import sys


def _loopback_only(event: str, args: tuple) -> None:
    if event in ("socket.connect", "socket.sendto") and isinstance(args[1], tuple):
        host = args[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0]
    else:
        return
    if host not in ("127.0.0.1", b"127.0.0.1"):
        # Libraries swallow the error, and the tests assert that nothing was printed here.
        print(f"Refused a connection to {host!r}", file=sys.stderr)
        raise PermissionError(f"{host!r} is not loopback")


sys.addaudithook(_loopback_only)
