from sayso.commands.catalog.fieldcheck.arguments import (
    AddArguments,
    CheckRulesArguments,
    InitArguments,
    ValidateArguments,
)
from sayso.commands.catalog.fieldcheck.rules_files import RulesFiles, finder
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Result
from sayso.contract.errors import Conflict
from sayso.contract.language import Text, counted, tr
from sayso.contract.offers import Offer


def validate(args: ValidateArguments, context: Context) -> Result:
    entry = context.existing(args.data)
    if entry.kind == "folder":
        from sayso.commands.catalog.fieldcheck.folders import check_folder

        return check_folder(entry, args, context)
    from sayso.commands.catalog.fieldcheck.checking import check_file

    return check_file(entry, args, context)


def add(args: AddArguments, context: Context) -> Result:
    from sayso.commands.catalog.fieldcheck.adding import add_rules

    return add_rules(args, context)


def check_rules(args: CheckRulesArguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.engine import try_rules
    from sayso.tools.fieldcheck.rulebook import load_rules

    entry = context.existing(args.rules)
    book = load_rules(context.source(entry))
    try_rules(book, finder(entry, context))
    fields, rules = len(book.fields), len(book.rules)
    return Result(
        output=tr(
            f"{args.rules} is sound: {counted(fields, 'field')}, {counted(rules, 'rule')}.",
            f"{args.rules}: 문제가 없습니다 (열 {fields}개, 규칙 {rules}개).",
        ),
        title=entry.name,
        meta={"fields": fields, "rules": rules},
    )


def init(args: InitArguments, context: Context) -> Result:
    entry = context.existing(args.data)
    files = RulesFiles(entry, args.table, context)
    path = files.draft_path(args.output)
    text = files.draft(path)
    try:
        context.stage_output(path, lambda file: file.write(text.encode()))
    except Conflict as error:
        if path != files.own_path():
            error.offers.append(files.draft_offer(apart=True))
        raise
    output = args.output or context.label(path)
    check = files.line("validate", rules=output)
    return Result(
        output=text.rstrip(),
        done=tr(f"Wrote {output}. Next: {check}", f"저장했습니다: {output}. 다음: {check}"),
        title=entry.name,
        meta={"rules_file": output},
        offers=[Offer(tr("Check the table by these rules", "이 규칙으로 표 검사하기"), check)],
    )


def show_rules(args: Arguments, context: Context) -> Result:
    from sayso.tools.fieldcheck.reference import reference

    return Result(output=reference())


def explain_validate(args: ValidateArguments) -> str:
    rules, copy = args.rules, args.annotate
    checks = tr(
        f"Checks {args.data} " + (f"against {rules}" if rules else "for mistakes"),
        (f"{rules} 규칙으로" if rules else "틀린 곳이 있는지") + f" 검사합니다: {args.data}",
    )
    marks = tr(f", and marks the bad cells in {copy}", f" (틀린 칸 표시: {copy})")
    return checks + marks if copy else checks


COMMANDS = (
    Command(
        name="fieldcheck validate",
        arguments=ValidateArguments,
        summary=Text(
            "Check a table, or a folder of them, and point at each bad cell with its fix",
            "표나 폴더 안의 표를 검사해 틀린 칸과 고칠 값을 알려 줍니다",
        ),
        examples=(
            "fieldcheck validate Expenses/경비내역.xlsx -r Expenses/rules.yaml",
            "fieldcheck validate Expenses/경비내역.xlsx --annotate checked.xlsx",
        ),
        tasks=(
            Text("Find the mistakes in a table", "표에서 틀린 값을 찾고 싶다"),
            Text("See the bad cells coloured in Excel", "틀린 칸을 엑셀에서 색으로 보고 싶다"),
        ),
        run=validate,
        explain=explain_validate,
        changes_files=True,
        changing_options=("annotate",),
    ),
    Command(
        name="fieldcheck check-rules",
        arguments=CheckRulesArguments,
        summary=Text("Check a rules file, without data", "데이터 없이 규칙 파일만 검사합니다"),
        examples=("fieldcheck check-rules Expenses/rules.yaml",),
        tasks=(Text("See whether a rules file is right", "규칙 파일이 맞는지 확인하고 싶다"),),
        run=check_rules,
        explain=lambda args: tr(
            f"Checks the rules in {args.rules}", f"규칙 파일을 검사합니다: {args.rules}"
        ),
    ),
    Command(
        name="fieldcheck init",
        arguments=InitArguments,
        summary=Text("Draft a rules file from a table", "표를 보고 규칙 파일의 초안을 만듭니다"),
        examples=("fieldcheck init Expenses/경비내역.xlsx -o draft.yaml",),
        tasks=(Text("Get rules without writing them", "규칙을 직접 쓰지 않고 만들고 싶다"),),
        run=init,
        explain=lambda args: tr(
            f"Drafts rules from {args.data}", f"{args.data}에서 규칙 초안을 만듭니다"
        ),
        changes_files=True,
    ),
    Command(
        name="fieldcheck add",
        arguments=AddArguments,
        summary=Text(
            "Add a rule to a table's rules, and check the table",
            "표의 규칙에 규칙 하나를 더하고 표를 검사합니다",
        ),
        examples=("fieldcheck add Expenses/경비내역.xlsx --column 내용 --required",),
        tasks=(Text("Say that a column must not be empty", "비면 안 되는 열을 정해 두고 싶다"),),
        run=add,
        explain=lambda args: tr(
            f"Adds a rule for {args.data}", f"검사 규칙을 더합니다: {args.data}"
        ),
        changes_files=True,
    ),
    Command(
        name="fieldcheck rules",
        arguments=Arguments,
        summary=Text("Show how a rules file is written", "규칙 파일을 쓰는 법을 보여 줍니다"),
        examples=("fieldcheck rules",),
        tasks=(Text("Look up the syntax of rules", "규칙을 쓰는 법을 알고 싶다"),),
        run=show_rules,
        explain=lambda _: tr("Shows how rules are written", "규칙을 쓰는 법을 표시합니다"),
    ),
)
