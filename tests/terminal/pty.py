"""A program in a Unix terminal."""

import os

import pexpect


class Child:
    def __init__(self, command, columns, rows):
        environment = os.environ | {"TERM": "xterm"}
        self._child = pexpect.spawn(
            command[0], command[1:], env=environment, dimensions=(rows, columns)
        )

    def send(self, keys):
        self._child.send(keys)

    def read(self, seconds):
        try:
            return self._child.read_nonblocking(65536, timeout=seconds)
        except pexpect.TIMEOUT:
            return b""

    def exit_code(self, seconds):
        self._child.expect(pexpect.EOF, timeout=seconds)
        return self._child.wait()

    def close(self):
        self._child.close(force=True)
