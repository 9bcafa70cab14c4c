"""The `--icon` of `mkdir` and `write`."""

from typing import Annotated

from sayso.commands.framework.declaration import Effect, arg
from sayso.contract.errors import UsageError
from sayso.contract.language import tr
from sayso.workspace.icons import set_icon

IconOption = Annotated[str, arg("An emoji to show beside it", "목록에 함께 보일 이모지")]

_LONGEST_EMOJI = 12  # code points


def icon_effect(icon: str, paths: list[str]) -> Effect | None:
    if not icon:
        return None
    joined = icon.replace("\u200d", "")
    if len(icon) > _LONGEST_EMOJI or icon.isascii() or icon.isalnum() or not joined.isprintable():
        raise UsageError(
            tr(f"An icon is one emoji, not {icon}", f"아이콘은 이모지 하나여야 합니다: {icon}"),
            tr("For example: --icon 📁", "예: --icon 📁"),
        )

    def keep() -> None:
        for path in paths:
            set_icon(path, icon)

    return Effect(keep)
