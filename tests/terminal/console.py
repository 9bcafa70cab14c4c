"""A program in a Windows pseudoconsole. pywinpty would do this, but does not start under Wine."""

import _winapi
import ctypes
import msvcrt
import os
import queue
import subprocess
import sys
import threading
from ctypes import byref, c_size_t, c_ulong, c_void_p

import pytest

from tests.support import IS_WINE

_PSEUDOCONSOLE, _EXTENDED_STARTUP_INFO = 0x20016, 0x80000
# Wine gives a pseudoconsole's first process no streams, so that one opens them for the next.
_ON_THE_CONSOLE = """
import os, signal, subprocess, sys
signal.signal(signal.SIGINT, lambda *_: None)
keys, screen = (os.open(name, os.O_RDWR) for name in ("CONIN$", "CONOUT$"))
sys.exit(subprocess.call(sys.argv[1:], stdin=keys, stdout=screen, stderr=screen))
"""
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)


class _StartupInfo(ctypes.Structure):
    _fields_ = (
        ("size", c_ulong),
        ("names", c_void_p * 3),
        ("window", c_ulong * 7),
        ("flags", c_ulong),
        ("show", c_ulong),
        ("reserved_and_streams", c_void_p * 4),
        ("attributes", c_void_p),
    )


class Child:
    def __init__(self, command, columns, rows):
        (keys, self._keyboard), (screen, output) = os.pipe(), os.pipe()
        ends = [c_void_p(msvcrt.get_osfhandle(end)) for end in (keys, output)]
        self._console = c_void_p()
        assert (
            _kernel.CreatePseudoConsole(rows << 16 | columns, *ends, 0, byref(self._console)) == 0
        )
        self._process = _start([sys.executable, "-c", _ON_THE_CONSOLE, *command], self._console)
        os.close(keys)
        os.close(output)
        self._received = queue.SimpleQueue()
        threading.Thread(target=self._drain, args=[screen], daemon=True).start()

    def _drain(self, screen):
        while data := os.read(screen, 65536):
            self._received.put(data)

    def send(self, keys):
        if IS_WINE and "\x03" in keys:
            pytest.skip("Wine's pseudoconsole ends at Ctrl+C")
        if IS_WINE and keys == "\x1b":
            keys += "\x05"  # it drops a lone Escape, and Ctrl+E does nothing on an empty line
        os.write(self._keyboard, keys.encode())

    def read(self, seconds):
        try:
            return self._received.get(timeout=seconds)
        except queue.Empty:
            return b""

    def exit_code(self, seconds):
        assert _winapi.WaitForSingleObject(self._process, seconds * 1000) == 0
        return _winapi.GetExitCodeProcess(self._process)

    def close(self):
        _kernel.TerminateProcess(c_void_p(self._process), 1)
        _kernel.ClosePseudoConsole(self._console)


def _start(command, console):
    attributes, size = ctypes.create_string_buffer(256), c_size_t(256)
    assert _kernel.InitializeProcThreadAttributeList(attributes, 1, 0, byref(size))
    assert _kernel.UpdateProcThreadAttribute(
        attributes, 0, c_size_t(_PSEUDOCONSOLE), console, c_size_t(8), None, None
    )
    # With empty streams of its own it takes the console's, and not the test run's.
    info = _StartupInfo(ctypes.sizeof(_StartupInfo), flags=_winapi.STARTF_USESTDHANDLES)
    info.attributes, made = ctypes.addressof(attributes), (c_void_p * 3)()
    line = ctypes.create_unicode_buffer(subprocess.list2cmdline(command))
    flags = _EXTENDED_STARTUP_INFO
    assert _kernel.CreateProcessW(None, line, None, None, 0, flags, None, None, byref(info), made)
    return made[0]
