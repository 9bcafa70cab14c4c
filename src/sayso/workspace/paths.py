"""From a path as it was typed to the real path that it means."""

import os
import re
from contextlib import suppress

from sayso import system
from sayso.contract.errors import Missing, Refused, nearest
from sayso.contract.language import tr
from sayso.workspace.bounds import outside, system_folder
from sayso.workspace.entry import Entry
from sayso.workspace.names import child, is_within, nfc, split_path
from sayso.workspace.view import View, private

_MAX_LINKS = 40
SEPARATORS = re.compile(r"[\\/]" if system.HAS_DRIVES else "/")
_WINDOWS_ROOT = re.compile(r"[A-Za-z]:([\\/]|$)|\\\\")
# Windows also opens `.ssh` as `SSH~1`, `.ssh.` and `.ssh::$INDEX_ALLOCATION`.
_WINDOWS_ALIAS = re.compile(r"~\d|[. ]$|:")
_VARIABLE = re.compile(r"%(\w+)%(?=[\\/]|$)")


class Paths:
    """Paths as seen from the current folder `cwd`."""

    def __init__(self, view: View, cwd: str) -> None:
        self.view = view
        self.cwd = cwd

    def resolve(self, typed: str, *, follow: bool = False) -> str:
        """The real path, which need not exist. `follow` also resolves a link at its end."""
        start, parts = self._anchor(self.expanded(typed))
        path = self._descend(start, parts, typed, follow)
        self.view.bounds.check(path, typed)
        if self.view.is_secret(path):
            raise private(typed)
        return path

    def existing(self, typed: str, *, follow: bool = True) -> Entry:
        path = self.resolve(typed, follow=follow)
        entry = self.view.entry(path)
        if entry is None:
            message = tr(f"Not found: {typed}", f"파일이나 폴더를 찾을 수 없습니다: {typed}")
            raise Missing(message, typed, self.near(path), path)
        return entry

    def folder(self, typed: str) -> str:
        path = self.resolve(typed, follow=True)
        if not self.view.is_folder(path):
            name = split_path(path)[1]
            message = tr(f"No such folder: {name}", f"해당 디렉토리를 찾을 수 없습니다: {name}")
            raise Missing(message, typed, self.near(path), path)
        return path

    def folders_among(self, typed: list[str]) -> list[str]:
        """The real folders among the names of a selection, which by default is the current one."""
        named = (self.resolve(name, follow=True) for name in typed or ["."])
        return list(filter(self.view.is_folder, named))

    def place(self, typed: str) -> str:
        """The folder that `typed` leads to, if one may go there. Any other link is just itself."""
        with suppress(Refused):
            if self.view.is_folder(behind := self.resolve(typed, follow=True)):
                return behind
        return self.resolve(typed)

    def near(self, path: str) -> list[str]:
        """What is named most like the first missing part of `path`."""
        folder, name = split_path(path)
        while not self.view.is_folder(folder):
            folder, name = split_path(folder)
        names = [entry.name for entry in self.view.children(folder) if entry.name != name]
        return [self.label(child(folder, found)) for found in nearest(name, names)]

    def label(self, path: str) -> str:
        """The short way to show `path`, which `resolve` takes back."""
        return self.view.bounds.label(path, self.cwd)

    def expanded(self, typed: str) -> str:
        """With the folder for a leading `%USERPROFILE%`. Other variables may be secrets."""
        found = _VARIABLE.match(typed)
        value = os.environ.get(found[1].upper(), "") if found else ""
        if not (found and os.path.isabs(value) and os.path.isdir(value)):
            return typed
        return typed if self.view.stored_name(self.cwd, found[0]) else value + typed[found.end() :]

    def _anchor(self, typed: str) -> tuple[str, list[str]]:
        bounds = self.view.bounds
        if not typed or "\0" in typed:
            raise Refused(
                tr("That is not a path.", "올바른 경로가 아닙니다."), rule_id="name.illegal"
            )
        parts = SEPARATORS.split(typed)
        if parts[0] == "~" and not self.view.stored_name(self.cwd, "~"):
            if not bounds.contains(bounds.home):
                raise outside(typed)
            return bounds.home, parts[1:]
        if parts[0] and not _WINDOWS_ROOT.match(typed):
            return self.cwd, parts
        if parts[0] and not system.HAS_DRIVES:
            raise outside(typed)
        if bounds.root is None:
            drive, rest = os.path.splitdrive(typed)
            return _top_of(drive or os.path.splitdrive(self.cwd)[0]), SEPARATORS.split(rest)
        return bounds.root, self._beneath_root(typed, bounds.root)

    def _beneath_root(self, typed: str, root: str) -> list[str]:
        """An absolute path is the workspace's own, unless it is a pasted real path inside it."""
        on_drive, (drive, rest) = _WINDOWS_ROOT.match(typed), os.path.splitdrive(typed)
        # Asking about a share would already reach out to it.
        if len(drive) > 2 and not is_within(root, drive.replace("/", os.sep)):
            raise outside(typed)
        folder, name = os.path.split(drive + (rest or os.sep))
        real = os.path.join(system.real_path(folder), name)
        if root != os.sep and is_within(real, root):
            return SEPARATORS.split(real[len(root) :])
        parts = [part for part in SEPARATORS.split(typed) if part not in ("", ".")]
        if parts and parts[0].lower() in ("etc", "root") and root != os.sep:
            raise system_folder(typed)
        # A real place elsewhere must not quietly become a new folder of that name in here.
        elsewhere = len(parts) > 1 and os.path.isdir(os.sep + os.path.join(*parts[:2]))
        if on_drive or (elsewhere and not self.view.stored_name(root, parts[0])):
            raise outside(typed)
        return parts

    def _descend(self, path: str, parts: list[str], typed: str, follow: bool) -> str:
        waiting = [part for part in reversed(parts) if part not in ("", ".")]
        links = 0
        while waiting:
            part = waiting.pop()
            if part == "..":
                if path == self.view.bounds.root and not links:
                    raise outside(typed)
                path = split_path(path)[0]
                continue
            folder, path = path, child(path, self.view.stored_name(path, part) or nfc(part))
            if system.HAS_DRIVES and _WINDOWS_ALIAS.search(part):
                path = _unaliased(path)
            entry = self.view.entry(path)
            if entry and entry.kind == "link" and entry.origin and (waiting or follow):
                links += 1
                if links > _MAX_LINKS:
                    raise Refused(tr(f"Links in a loop: {typed}", f"링크가 순환합니다: {typed}"))
                target = _target_of(entry.origin)
                drive, rest = os.path.splitdrive(target)
                path = _top_of(drive) if os.path.isabs(target) else folder
                waiting += [p for p in reversed(SEPARATORS.split(rest)) if p not in ("", ".")]
        return path


def _top_of(drive: str) -> str:
    """A mapped drive's letter stands for a share, or for a folder on one."""
    return system.real_path(drive + os.sep)


def _target_of(link: str) -> str:
    target = os.readlink(system.reachable(link))
    return target.replace("\\\\?\\UNC\\", "\\\\", 1).removeprefix("\\\\?\\")


def _unaliased(path: str) -> str:
    return system.real_path(path) if os.path.exists(path) and not os.path.islink(path) else path
