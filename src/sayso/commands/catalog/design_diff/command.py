import os
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from sayso.commands.batch.inputs import is_litter
from sayso.commands.catalog.design_diff.git import GitCall, git_call
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    MaxFindings,
    Result,
    arg,
)
from sayso.commands.selection.wording import listed
from sayso.contract.errors import InputError, SaysoError, UsageError, nearest
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding, Severity
from sayso.documents.model import Source
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import nfc

if TYPE_CHECKING:
    from sayso.tools.design_diff.changes import Comparison
    from sayso.tools.design_diff.profile import Profile
    from sayso.tools.design_diff.versions import Options

_AUTO = "auto"


class DiffArguments(Arguments, kw_only=True):
    files: Annotated[
        list[str],
        arg(
            "OLD and NEW: two files, or two folders",
            "이전 것과 새것: 파일 둘 또는 폴더 둘",
            positional=True,
        ),
    ] = []
    before: Annotated[str, arg("The old version, by name", "이전 버전")] = ""
    after: Annotated[str, arg("The new version, by name", "새 버전")] = ""
    key: Annotated[
        list[str],
        arg(
            "The column that tells rows apart (default: inferred)", "행을 구별하는 열 (기본: 자동)"
        ),
    ] = []
    type: Annotated[
        str,
        arg(
            "Compare by a profile: api, batch, if, or auto for the one that fits each file",
            "프로필로 비교: api, batch, if, 또는 파일마다 맞는 것을 고르는 auto",
        ),
    ] = ""
    config_dir: Annotated[
        str,
        arg("A folder of your own profiles, NAME.yaml", "직접 만든 프로필(NAME.yaml)이 있는 폴더"),
    ] = ""
    fail_on: Annotated[
        Literal["breaking", "any", "never"],
        arg("Which differences exit 1", "종료 코드 1로 칠 변경"),
    ] = "never"
    fail_on_diff: Annotated[
        bool, arg("Exit 1 if anything differs", "달라진 곳이 있으면 종료 코드 1")
    ] = False
    max_findings: MaxFindings = DEFAULT_LIMIT


def _names(args: DiffArguments) -> list[str]:
    """`design-diff excel --before A --after B` is `design-diff A B`."""
    files = args.files
    if files[:1] == ["excel"] and len(files) + bool(args.before) + bool(args.after) > 2:
        files = files[1:]
    return list(filter(None, [args.before, *files, args.after]))


def run(args: DiffArguments, context: Context) -> Result:
    from sayso.tools.design_diff.reporting import Listing
    from sayso.tools.design_diff.versions import Options

    options = Options(args.key, _profiles(args, context))
    if call := git_call(args.files):
        found, subjects = _for_git(call, options, context), []
        labels = f"a/{nfc(call.old_path)}", f"b/{nfc(call.new_path)}"
    else:
        old, new = _two_versions(_names(args), context)
        found, subjects = _compared(old, new, options, context), [old.path, new.path]
        labels = nfc(context.label(old.path)), nfc(context.label(new.path))
        if args.fail_on == "breaking":
            _check_judged(found)
    listing, title = Listing(found, args.max_findings), " → ".join(labels)

    def html() -> str:
        from sayso.tools.design_diff.page import page

        return page(found, listing, *labels)

    return Result(
        title=title,
        blocks=listing.blocks(title),
        findings=listing.differences + listing.notes,
        summary=listing.summary,
        fail_on=_mildest_failure(args, found),
        meta={"before": labels[0], "after": labels[1], "type": args.type},
        data=listing.data,
        html=html,
        markdown=partial(listing.markdown, title),
        offers=listing.offers,
        subjects=subjects,
    )


def _compared(old: Entry, new: Entry, options: "Options", context: Context) -> "Comparison":
    from sayso.tools.design_diff.versions import check_key, compare_files

    if old.kind == "folder":
        from sayso.tools.design_diff.folders import compare_folders

        (before, left_before), (after, left_after) = _files(old, context), _files(new, context)
        found = compare_folders(before, after, options)
        if names := listed(left_before + left_after, 10):
            what = tr("Hidden files and links were not compared", "비교하지 않은 숨김 파일과 링크")
            found.notes.append(Finding("not_compared", "info", f"{what}: {names}"))
    else:
        found = compare_files(_source(old, context), _source(new, context), options)
    if found.columns or old.kind != "folder":
        check_key(found, options.key)
    return found


def _for_git(call: GitCall, options: "Options", context: Context) -> "Comparison":
    """git stops at the first exit code that is not 0, so no file's trouble is an error."""
    from sayso.tools.design_diff.folders import compare_revisions

    old, new = (
        Source(context.view.source(context.existing(file)), nfc(path)) if file else None
        for path, file in ((call.old_path, call.old_file), (call.new_path, call.new_file))
    )
    return compare_revisions(old, new, options)


def _mildest_failure(args: DiffArguments, found: "Comparison") -> Severity | None:
    if args.fail_on_diff or args.fail_on == "any":
        return "warning" if found.changes else None
    return "error" if args.fail_on == "breaking" else None


def _check_judged(found: "Comparison") -> None:
    """A gate does not pass what it could not look at. A breaking change is answer enough."""
    if any(change.advice for change in found.changes):
        return
    offers = [Offer(tr("Only show what changed", "달라진 곳만 보기"), values={"fail_on": "never"})]
    if found.unread:
        names = ", ".join(found.unread)
        raise InputError(
            tr(
                f"These changed and cannot be read, so they may be breaking: {names}",
                f"바뀌었지만 읽을 수 없어 호환성을 판단할 수 없습니다: {names}",
            ),
            tr("Compare each alone to see why.", "그 파일만 따로 비교하면 이유가 나옵니다."),
            rule_id="gate.unread",
            offers=offers,
        )
    if not found.is_judged:
        raise UsageError(
            tr(
                "No profile fits these files, so breaking changes cannot be told.",
                "맞는 프로필이 없어 호환성이 깨지는 변경을 가려낼 수 없습니다.",
            ),
            tr(
                "Give a profile with their wording, or fail on any difference.",
                "이 문서의 표현에 맞는 프로필을 지정하거나, 모든 변경을 실패로 치세요.",
            ),
            rule_id="gate.no_profile",
            offers=offers,
        )


def _two_versions(names: list[str], context: Context) -> tuple[Entry, Entry]:
    entries = [context.existing(name) for name in names] if len(names) == 2 else []
    if not entries or (entries[0].kind == "folder") != (entries[1].kind == "folder"):
        raise UsageError(
            tr(
                "design-diff compares two files, or two folders.",
                "design-diff는 파일 두 개 또는 폴더 두 개를 비교합니다.",
            ),
            tr("Name the old one first: ", "이전 것을 먼저 쓰세요: ")
            + "design-diff old.xlsx new.xlsx",
        )
    return entries[0], entries[1]


def _source(entry: Entry, context: Context) -> Source:
    return Source(context.view.source(entry), nfc(context.label(entry.path)))


def _files(folder: Entry, context: Context) -> tuple[dict[str, Source], list[str]]:
    """The files to compare, by their paths in `folder`, and the labels of what is passed over."""
    view = context.view
    seen = [entry for entry in view.walk(folder.path) if not is_owner_file(entry.name)]
    files = {
        nfc(os.path.relpath(entry.path, folder.path).replace(os.sep, "/")): _source(entry, context)
        for entry in seen
        if entry.kind == "file"
    }
    passed = [entry for entry in seen if entry.kind == "link"]
    for one in (folder, *(entry for entry in seen if entry.kind == "folder")):
        with suppress(SaysoError):  # the walk has named a folder that cannot be listed
            passed += [entry for entry in view.children(one.path, hidden=True) if entry.is_hidden]
    return files, sorted({context.label(entry.path) for entry in passed if not is_litter(entry)})


def _profiles(args: DiffArguments, context: Context) -> "list[Profile]":
    from sayso.documents.choices import one_of
    from sayso.tools.design_diff.profile import load_profile, packaged

    if not (args.type or args.config_dir or args.fail_on == "breaking"):
        return []
    known = packaged()
    for entry in context.view.children(context.folder(args.config_dir)) if args.config_dir else ():
        name, ending = os.path.splitext(nfc(entry.name))
        if entry.kind == "file" and ending.lower() in (".yaml", ".yml"):
            known[name] = _source(entry, context)
    if args.type.lower() in (_AUTO, ""):  # the user's own come first, and so win a tie
        names = sorted(known, key=lambda name: known[name] in packaged().values())
        return [load_profile(known[name], name) for name in names]
    name = args.type if args.type in known else args.type.lower()
    if name not in known:
        message = tr(
            f"No such profile: --type {args.type}", f"그런 프로필이 없습니다: --type {args.type}"
        )
        offers = [
            Offer(tr(f"Compare as {name}", f"{name} 프로필로 비교"), values={"type": name})
            for name in nearest(args.type, list(known), 1) or known
        ]
        suggestion = one_of(args.type, known)
        raise UsageError(message, suggestion, rule_id="profile.missing", offers=offers)
    return [load_profile(known[name], name)]


def explain(args: DiffArguments) -> str:
    names = " → ".join(_names(args))
    return tr(f"Shows what changed: {names}", f"달라진 곳을 보여 줍니다: {names}")


COMMANDS = (
    Command(
        name="design-diff",
        arguments=DiffArguments,
        summary=Text(
            "Show what changed between two versions of a document, table or folder",
            "문서, 표, 폴더의 두 버전에서 달라진 곳을 보여 줍니다",
        ),
        examples=(
            "design-diff Specs/batch_v1.xlsx Specs/batch_v2.xlsx",
            "design-diff excel --type api --before Specs/api_v1.xlsx --after Specs/api_v2.xlsx",
            "design-diff Specs/if_v1.xlsx Specs/if_v2.xlsx --type if --fail-on-diff",
            "design-diff Specs/api_v1.xlsx Specs/api_v2.xlsx --fail-on breaking",
        ),
        tasks=(
            Text("See what changed between two versions", "두 버전의 차이 보기"),
            Text(
                "Find the breaking changes in an API design",
                "API 설계서에서 호환성이 깨지는 변경 찾기",
            ),
        ),
        run=run,
        explain=explain,
    ),
)
