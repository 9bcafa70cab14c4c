"""`write --instead-of`: office-replace's rules and checks, on one text file where it is."""

import re

from sayso.commands.catalog.write.arguments import WriteArguments
from sayso.commands.common.outputs import gravest
from sayso.commands.common.replacements import hits_table, inside_words_offer
from sayso.commands.framework.declaration import DEFAULT_LIMIT, Result
from sayso.contract.errors import InputError
from sayso.contract.language import tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Summary
from sayso.documents.model import Source
from sayso.tools.office_replace.leftovers.findings import Findings
from sayso.tools.office_replace.leftovers.needles import needles_for
from sayso.tools.office_replace.leftovers.search import Search
from sayso.tools.office_replace.replacing.editor import Editor
from sayso.tools.office_replace.replacing.plain import TABLES, edit_text
from sayso.tools.office_replace.rules import Rules, rule


def replaced(source: Source, data: bytes, args: WriteArguments) -> tuple[bytes, Result]:
    """The file's new contents, and a result that shows each change."""
    one = rule(args.instead_of, args.body, False, ["text"], "--instead-of")
    rules = Rules((one,), fix_particles=args.fix_particles, inside_words=args.inside_words)
    editor, search = (
        Editor(rules, source, DEFAULT_LIMIT),
        Search(needles_for(rules), Findings(source), source),
    )
    # What is typed here is the file's own syntax, unless it is the text of one cell.
    is_a_cell = source.name.lower().endswith(TABLES) and not re.search('[,;\t"\n]', one.before)
    contents, marked = edit_text(source, data, editor, as_source=not is_a_cell)
    search.in_lines(marked)
    findings = search.findings.all()
    offers = [inside_words_offer()] if search.findings.inside_words else []
    if not editor.edits:
        raise _not_said(args, findings, offers)
    findings += editor.findings
    total = editor.counts.total()
    more = total - len(editor.hits)
    return contents, Result(
        blocks=[hits_table(editor.hits)],
        output=tr(f"… and {more:,} more", f"… 외 {more:,}곳") if more else "",
        meta={"replaced": total},
        data={"hits": editor.hits},
        findings=gravest(findings, DEFAULT_LIMIT),
        summary=Summary.of(findings),
        offers=offers,
    )


def _not_said(args: WriteArguments, near: list[Finding], offers: list[Offer]) -> InputError:
    advice = tr("Check its spelling and letter case.", "철자와 대소문자를 확인하세요.")
    if offers:
        advice = f"{near[-1].message}. {near[-1].suggestion}"
    elif near:
        advice += tr(f" It has: {near[0].actual}", f" 비슷한 글: {near[0].actual}")
    return InputError(
        tr(
            f'{args.path} does not say "{args.instead_of}".',
            f"{args.path}에 없는 글입니다: {args.instead_of}",
        ),
        advice,
        location=args.path,
        offers=offers,
    )
