"""The list behind Space: every change of a plan, with its ticks and its conditions."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from sayso.commands.framework.change_text import change_line
from sayso.contract.errors import SaysoError
from sayso.contract.language import tr
from sayso.contract.render import finding_text
from sayso.contract.screen import printable, width
from sayso.frontends.plan_wording import gravest_first, with_place_in_words
from sayso.frontends.terminal.keys import Keyboard
from sayso.frontends.terminal.shortening import shortened
from sayso.session import Plan
from sayso.session.advice import for_a_person
from sayso.session.editing import Edit, Editor
from sayso.session.editing.conditions import Condition

_MOST_ROWS = 20
_OTHER_LINES = 5  # the heading, the keys and a refusal


class _Row(NamedTuple):
    text: str
    tick: str = ""  # the path that unticks it
    condition: Condition | None = None


class Checklist:
    """Ticks are gathered, and planned in one go when the list is left or a condition changes."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._at = self._top = 0
        self._refusal = ""
        self._load()
        self._at = next((at for at, row in enumerate(self._rows) if row.tick), 0)

    def run(self, keyboard: Keyboard) -> Plan:
        """The plan as it stands afterwards. It never runs from here."""
        control = FormattedTextControl(self._text, show_cursor=False)
        layout = Layout(Window(control, dont_extend_height=True))
        self._app: Application[Plan] = keyboard.application(layout, self._bindings())
        return self._app.run()

    def _load(self) -> None:
        editor, bounds = self._editor, self._editor.plan.bounds
        unticked = editor.unticked
        items = sorted([*editor.ticked, *unticked], key=lambda item: item.step)
        known = {id(item.staged) for item in items}
        others = (one for o in editor.plan.outcomes for one in o.staged if id(one) not in known)
        self._rows = [
            *(_Row(one.label, condition=one) for one in editor.conditions),
            *(_Row(change_line(item.staged, bounds), bounds.show(item.key)) for item in items),
            *(_Row(change_line(one, bounds)) for one in others),
            *map(_Row, _details(for_a_person(editor.plan))),
        ]
        self._ticks = {row.tick for row in self._rows if row.tick}
        self._planned_off = {bounds.show(item.key) for item in unticked}
        self._off = set(self._planned_off)
        self._at = min(self._at, len(self._rows) - 1)

    def _apply(self, *, flip: str = "", remove: str = "") -> bool:
        ticks = [(path, path not in self._off) for path in sorted(self._off ^ self._planned_off)]
        try:
            if ticks or flip or remove:
                plan = self._editor.apply(Edit(ticks=ticks, flip=flip, remove=remove))
                if plan.question or plan.error:
                    self._app.exit(result=plan)
                    return False
                self._load()
        except SaysoError as error:
            self._refusal = error.message
        return not self._refusal

    def _toggle(self) -> None:
        row = self._rows[self._at]
        if row.condition and row.condition.flipped:
            self._apply(flip=row.condition.id)
        elif row.tick:
            self._off ^= {row.tick}

    def _remove(self) -> None:
        if (condition := self._rows[self._at].condition) and condition.removed:
            self._apply(remove=condition.id)

    def _toggle_all(self) -> None:
        self._off = set() if self._off else set(self._ticks)

    def _finish(self) -> None:
        if self._apply():
            self._leave()

    def _leave(self) -> None:
        self._app.exit(result=self._editor.plan)

    def _move(self, rows: int) -> None:
        self._at = min(max(self._at + rows, 0), len(self._rows) - 1)

    def _bindings(self) -> KeyBindings:
        actions: dict[tuple[str, ...], Callable[[], object]] = {
            ("up",): lambda: self._move(-1),
            ("down",): lambda: self._move(1),
            ("pageup",): lambda: self._move(-self._height),
            ("pagedown",): lambda: self._move(self._height),
            ("home",): lambda: self._move(-len(self._rows)),
            ("end",): lambda: self._move(len(self._rows)),
            (" ",): self._toggle,
            ("a", "ㅁ"): self._toggle_all,  # the same key, on a Korean keyboard
            ("delete", "backspace"): self._remove,
            ("enter", "c-j"): self._finish,
            ("escape", "c-c", "c-d"): self._leave,
        }
        bindings = KeyBindings()
        for keys, action in actions.items():

            def handle(event: KeyPressEvent, action: Callable[[], object] = action) -> None:
                if not event.app.is_done:
                    self._refusal = ""
                    action()

            for key in keys:
                bindings.add(key)(handle)
        return bindings

    @property
    def _height(self) -> int:
        return max(min(self._app.output.get_size().rows - _OTHER_LINES, _MOST_ROWS), 1)

    def _text(self) -> StyleAndTextTuples:
        height, columns = self._height, self._app.output.get_size().columns
        self._top = min(max(self._top, self._at - height + 1), self._at)
        on, count = len(self._ticks - self._off), len(self._ticks)
        heading = tr(f"{on:,} of {count:,} ticked", f"{count:,}개 중 {on:,}개 선택")
        lines = [("bold", f"{heading}  ({self._at + 1:,}/{len(self._rows):,})")]
        for at, row in enumerate(self._rows[self._top : self._top + height], self._top):
            box = "[ ]" if row.tick in self._off else "[x]" if row.tick else "   "
            start = f"{'>' if at == self._at else ' '} {'  ?' if row.condition else box} "
            style = "ansicyan" if row.condition else "ansibrightblack" if box == "[ ]" else ""
            text = shortened(row.text, columns - width(start) - 1)
            lines.append((f"{style} bold" if at == self._at else style, start + text))
        lines += [("ansiyellow", printable(self._refusal))] if self._refusal else []
        lines.append(("ansibrightblack", _keys(self._rows[self._at])))
        return [(style, f"{text}\n") for style, text in lines]


def _keys(row: _Row) -> str:
    condition = row.condition
    keys = [
        row.tick and tr("[Space] tick  [A] all", "[Space] 넣기/빼기  [A] 전체"),
        condition and condition.flipped and tr("[Space] flip", "[Space] 반대로"),
        condition and condition.removed and tr("[Del] remove", "[Del] 조건 빼기"),
        tr("[↑↓] move  [Enter] done  [Esc] back", "[↑↓] 이동  [Enter] 완료  [Esc] 돌아가기"),
    ]
    return "  ".join(key for key in keys if isinstance(key, str) and key)


def _details(plan: Plan) -> Iterator[str]:
    for outcome in plan.outcomes:
        findings = map(with_place_in_words, gravest_first(outcome.result.findings))
        texts = [outcome.result.text if outcome.staged else "", *map(finding_text, findings)]
        yield from printable("\n".join(filter(None, texts))).expandtabs().splitlines()
