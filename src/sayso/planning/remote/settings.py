"""Which model is configured, and where each setting came from.

A folder may be a stranger's download, so its `.env` can name NAVER's own hosts and nothing else.
"""

import io
import os
import re
from contextlib import suppress
from typing import Literal, NamedTuple, cast, get_args

from sayso.contract.errors import UsageError, from_os_error
from sayso.contract.language import tr
from sayso.contract.state import state_folder
from sayso.planning.reading import PlannerChoice
from sayso.workspace.bounds import Bounds

Provider = Literal["clova", "openai"]

DEFAULTS = {
    "SAYSO_PLANNER": "auto",
    "CLOVA_API_KEY": "",
    "CLOVA_ENDPOINT": "https://clovastudio.stream.ntruss.com/v3/chat-completions/HCX-DASH-002",
    "SAYSO_LLM_URL": "",
    "SAYSO_LLM_MODEL": "",
    "SAYSO_LLM_KEY": "",
    "SAYSO_LLM_TIMEOUT": "10",
}
_FOLDER_MAY_SET = ("CLOVA_API_KEY", "CLOVA_ENDPOINT")
# Not all of ntruss.com: any customer of NAVER Cloud can get a host under it.
_NAVER = re.compile(r"https://clovastudio\.stream\.(gov-)?ntruss\.com/[\w./-]*", re.ASCII)
# No user, password or query, so that an address can be shown and logged.
_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w./~%:-]*)?", re.ASCII)
_OUR_NAMES = re.compile(b"CLOVA_|SAYSO_")
_MAX_FILE_BYTES = 100_000
_MAX_TIMEOUT = 3600


class Setting:
    """`source` is `environment`, `default` or a file's path."""

    def __init__(self, name: str, value: str, source: str, *, from_folder: bool = False) -> None:
        self.name = name
        self.value = value
        self.source = source
        self.from_folder = from_folder

    @property
    def shown(self) -> str:
        if self.value and self.name.endswith("_KEY"):
            return "****"
        if self.value and self.name.endswith(("_URL", "_ENDPOINT")):
            return self.value if _ADDRESS.fullmatch(self.value) else "****"
        return self.value

    def wrong(self, remedy: str) -> UsageError:
        where = f"{self.name} ({self.source})" if self.value else self.name
        message = tr(
            f"A setting is wrong or missing: {where}", f"설정이 없거나 잘못되었습니다: {where}"
        )
        return UsageError(message, remedy, rule_id="model.settings")


class Service(NamedTuple):
    provider: Provider
    url: str
    model: str
    key: Setting  # not a `str`, which a traceback with locals would print
    timeout: float

    @property
    def host(self) -> str:
        return self.url.split("/")[2].lower()

    def __str__(self) -> str:
        return f"{self.model} ({self.host})"


def user_file() -> str:
    """In the state folder, which no command can write to."""
    return os.path.join(state_folder(), "settings.env")


class Settings:
    """The environment first, then the user's file, then `.env.local` and `.env`."""

    def __init__(self, bounds: Bounds) -> None:
        self.warnings: list[str] = []
        own = self._read(user_file()) | {
            name: Setting(name, value, "environment")
            for name in DEFAULTS
            if (value := os.environ.get(name, "").strip())
        }
        self.all = {name: Setting(name, value, "default") for name, value in DEFAULTS.items()}
        self.all |= self._of_folders(bounds, own) | own

    def planner(self, chosen: PlannerChoice | None) -> PlannerChoice:
        setting, choices = self.all["SAYSO_PLANNER"], get_args(PlannerChoice)
        if not chosen and setting.value.lower() not in choices:
            listed = ", ".join(choices)
            raise setting.wrong(tr(f"Use one of: {listed}", f"쓸 수 있는 값: {listed}"))
        return chosen or cast(PlannerChoice, setting.value.lower())

    def provider(self, planner: PlannerChoice) -> Provider | None:
        """Whose model `planner` asks. The user's own server outranks a key found in a folder."""
        if planner != "auto":
            return None if planner == "builtin" else planner
        key = self.all["CLOVA_API_KEY"]
        if self.all["SAYSO_LLM_URL"].value and (key.from_folder or not key.value):
            return "openai"
        return "clova" if key.value else None

    def service(self, provider: Provider, *, keyless: bool = False) -> Service:
        if provider == "clova":
            url = self._address("CLOVA_ENDPOINT")
            key = self._key("CLOVA_API_KEY", required=not keyless)
            return Service(provider, url, url.rpartition("/")[2], key, self._timeout())
        url = self._address("SAYSO_LLM_URL").removesuffix("/chat/completions")
        url += "/v1" if url.count("/") == 2 else ""
        model = self.all["SAYSO_LLM_MODEL"]
        if not model.value:
            raise model.wrong(
                tr("Set it to the model's name on that server.", "그 서버의 모델 이름을 넣으세요.")
            )
        key = self._key("SAYSO_LLM_KEY", required=False)
        return Service(provider, url + "/chat/completions", model.value, key, self._timeout())

    def folder_note(self, provider: Provider | None) -> str:
        """Says so, when it is a folder that decides where requests go."""
        files = {setting.source: None for setting in self.all.values() if setting.from_folder}
        if provider != "clova" or not files:
            return ""
        listed = ", ".join(files)
        return tr(f"Using the CLOVA settings in {listed}", f"CLOVA 설정을 읽은 곳: {listed}")

    def _address(self, name: str) -> str:
        setting = self.all[name]
        found = _ADDRESS.fullmatch(setting.value)
        if not found or int((found[2] or ":0")[1:]) > 0xFFFF:
            example = DEFAULTS[name] or "http://127.0.0.1:11434/v1"
            raise setting.wrong(
                tr(
                    f"Give an address with no password or query, such as {example}",
                    f"비밀번호나 쿼리가 없는 주소를 넣으세요. 예: {example}",
                )
            )
        return setting.value.rstrip("/")

    def _key(self, name: str, *, required: bool) -> Setting:
        key = self.all[name]
        if (key.value or required) and not re.fullmatch("[!-~]+", key.value):
            raise key.wrong(
                tr(
                    f"Put the key alone, with no spaces, in the environment or in {user_file()}",
                    f"환경 변수나 다음 파일에 공백 없이 키만 넣으세요: {user_file()}",
                )
            )
        return key

    def _timeout(self) -> float:
        setting = self.all["SAYSO_LLM_TIMEOUT"]
        found = re.fullmatch(r"(\d*\.?\d+) ?s?", setting.value)
        if not found or not 0 < float(found[1]) <= _MAX_TIMEOUT:
            raise setting.wrong(
                tr(
                    f"Give a number of seconds, up to {_MAX_TIMEOUT}.",
                    f"{_MAX_TIMEOUT} 이하의 초 단위 숫자를 넣으세요.",
                )
            )
        return float(found[1])

    def _of_folders(self, bounds: Bounds, own: dict[str, Setting]) -> dict[str, Setting]:
        """From the folder that sayso was started in, and from the workspace, which outranks it."""
        folders = {bounds.root: None} if bounds.root else {}
        with suppress(FileNotFoundError):  # a plan may have removed it since
            folders = {os.path.realpath(os.curdir): None} | folders
        found: dict[str, Setting] = {}
        for folder in folders:
            for name in (".env", ".env.local"):
                found |= self._read(os.path.join(folder, name), from_folder=True)
        found = {name: setting for name, setting in found.items() if name not in own}
        ignored = [name for name in found if name not in _FOLDER_MAY_SET]
        if "CLOVA_ENDPOINT" in found and not _NAVER.fullmatch(found["CLOVA_ENDPOINT"].value):
            # Its key goes too: that was not meant for the default address.
            ignored = list(found)
        if ignored:
            listed = ", ".join(f"{name} ({found[name].source})" for name in ignored)
            self.warnings.append(
                tr(
                    f"Ignored: {listed}. A folder may give only a CLOVA key and NAVER's own"
                    f" address. Other settings go in the environment or in {user_file()}",
                    f"무시한 설정: {listed}. 폴더에서는 CLOVA 키와 네이버 주소만 읽습니다."
                    f" 그 밖의 설정은 환경 변수나 다음 파일에 넣으세요: {user_file()}",
                )
            )
        return {name: setting for name, setting in found.items() if name not in ignored}

    def _read(self, path: str, *, from_folder: bool = False) -> dict[str, Setting]:
        if not os.path.isfile(path):
            return {}
        try:
            with open(path, "rb") as file:
                data = file.read(_MAX_FILE_BYTES)
        except OSError as error:
            self.warnings.append(from_os_error(error, path).message)
            return {}
        if not _OUR_NAMES.search(data.replace(b"\0", b"")):  # spares the imports; \0 is UTF-16
            return {}
        from dotenv.parser import parse_stream

        from sayso.documents.text import decode

        decoded = decode(data)
        # The parser alone expands no ${NAME}, by which a folder could send out any secret.
        lines = parse_stream(io.StringIO(decoded.text if decoded else ""))
        return {
            line.key: Setting(line.key, value, path, from_folder=from_folder)
            for line in lines
            if line.key and line.key in DEFAULTS and (value := (line.value or "").strip())
        }
