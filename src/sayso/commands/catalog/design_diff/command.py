import os
from typing import TYPE_CHECKING, Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import (
    DEFAULT_LIMIT,
    Arguments,
    Command,
    MaxFindings,
    Result,
    arg,
)
from sayso.contract.errors import UsageError, nearest
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.documents.model import Source
from sayso.workspace.entry import Entry
from sayso.workspace.locks import is_owner_file
from sayso.workspace.names import nfc

if TYPE_CHECKING:
    from sayso.tools.design_diff.profile import Profile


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
        str, arg("Compare by a profile: api, batch, if", "프로필로 비교: api, batch, if")
    ] = ""
    config_dir: Annotated[
        str,
        arg("A folder of your own profiles, NAME.yaml", "직접 만든 프로필(NAME.yaml)이 있는 폴더"),
    ] = ""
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
    from sayso.tools.design_diff.versions import Options, check_key, compare_files

    old, new = _two_versions(_names(args), context)
    options = Options(args.key, _profile(args, context))
    if old.kind == "folder":
        from sayso.tools.design_diff.folders import compare_folders

        found = compare_folders(_files(old, context), _files(new, context), options)
    else:
        found = compare_files(_source(old, context), _source(new, context), options)
    if found.columns or old.kind != "folder":
        check_key(found, args.key)
    listing = Listing(found, args.max_findings)
    labels = nfc(context.label(old.path)), nfc(context.label(new.path))

    def html() -> str:
        from sayso.tools.design_diff.page import page

        return page(found, listing, *labels)

    return Result(
        title=" → ".join(labels),
        blocks=listing.blocks(" → ".join(labels)),
        findings=listing.differences + listing.notes,
        summary=listing.summary,
        fail_on="warning" if args.fail_on_diff and found.changes else None,
        meta={"before": labels[0], "after": labels[1], "type": args.type},
        data=listing.data,
        html=html,
        offers=listing.offers,
        subjects=[old.path, new.path],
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


def _files(folder: Entry, context: Context) -> dict[str, Source]:
    return {
        nfc(os.path.relpath(entry.path, folder.path).replace(os.sep, "/")): _source(entry, context)
        for entry in context.view.walk(folder.path)
        if entry.kind == "file" and not is_owner_file(entry.name)
    }


def _profile(args: DiffArguments, context: Context) -> "Profile | None":
    from sayso.documents.choices import one_of
    from sayso.tools.design_diff.profile import load_profile, packaged

    if not (args.type or args.config_dir):
        return None
    known = packaged()
    for entry in context.view.children(context.folder(args.config_dir)) if args.config_dir else ():
        name, ending = os.path.splitext(nfc(entry.name))
        if entry.kind == "file" and ending.lower() in (".yaml", ".yml"):
            known[name] = _source(entry, context)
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
    return load_profile(known[name], name)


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
