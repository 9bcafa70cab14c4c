"""RTF marks only where paragraphs, cells and rows end. This makes blocks of them."""

from sayso.documents.looks import Look, mark_raised
from sayso.documents.model import AsideKind, Block, Paragraph, Run
from sayso.documents.rtf.tables import RowLayout, WrittenRow, laid_out


class Story:
    """The body, or a header, note or text box, as it is built up."""

    def __init__(self, kind: AsideKind | None = None) -> None:
        self.kind = kind
        self.in_table = False
        self.row_layout = RowLayout()
        self.attached: list[Block] = []  # pictures and asides, which follow their paragraph
        self._blocks: list[Block] = []
        self._line: list[tuple[Run, Look]] = []
        self._cell: list[Block] = []
        self._cells: list[list[Block]] = []
        self._rows: list[WrittenRow] = []
        self._paragraphs = self._tables = 0

    def add(self, text: str, look: Look, link: str) -> None:
        run = look.run(text, link)
        if self._line and self._line[-1][1] == look and self._line[-1][0].link == link:
            self._line[-1][0].text += run.text
        else:
            self._line.append((run, look))

    def end_paragraph(self) -> None:
        if any(look.rise for _, look in self._line):
            mark_raised(self._line)
        runs = [run for run, _ in self._line]
        for run in runs:  # a letter beyond U+FFFF comes as two halves
            run.text = run.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        if not self.in_table:
            self._end_table()
            self._paragraphs += 1
        place = "" if self.in_table or self.kind else f"paragraph {self._paragraphs}"
        blocks = self._cell if self.in_table else self._blocks
        if any(run.text.strip() for run in runs):
            blocks.append(Paragraph(runs, place))
        blocks += self.attached
        self._line, self.attached = [], []

    def end_cell(self) -> None:
        self.in_table = True
        self.end_paragraph()
        self._cells.append(self._cell)
        self._cell = []

    def end_row(self) -> None:
        if self._cell:
            self.end_cell()
        if self._cells:
            self._rows.append((self._cells, self.row_layout))
            self._cells = []

    def finish(self) -> list[Block]:
        self.in_table = False
        self.end_paragraph()
        return self._blocks

    def _end_table(self) -> None:
        if self._cell:
            self._cells.append(self._cell)
            self._cell = []
        self.end_row()
        if self._rows:
            self._tables += 1
            self._blocks.append(laid_out(self._rows, "" if self.kind else f"table {self._tables}"))
            self._rows = []
