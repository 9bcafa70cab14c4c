"""`routine save`: the last plans become a routine's file."""

from datetime import date
from typing import Annotated, Literal

from msgspec import structs

from sayso.commands.catalog.routine import conditions, months
from sayso.commands.catalog.routine.file import Job, Routine, parse_routine, routine_text
from sayso.commands.catalog.routine.schedule import Schedule, parse_schedule
from sayso.commands.catalog.routine.store import file_called, load, new_path, stage_text
from sayso.commands.common.recent_plans import RecentPlan, recent_plans
from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Effect, Result, arg
from sayso.commands.framework.step import Step, parse_line
from sayso.contract.errors import Conflict, InputError, Refused, UsageError
from sayso.contract.language import Text, tr
from sayso.contract.offers import Offer
from sayso.contract.report import Finding
from sayso.workspace import journal

WHEN_HELP = Text(
    "When to offer it: daily, friday, day 25 or last day, and perhaps a time such as 17:00",
    "알려 줄 때: 매일, 금요일, 25일, 말일. 17:00 같은 시각을 덧붙일 수 있음",
)
_FROZEN = Text(
    "This keeps the very names and dates that it had, which are not worked out again",
    "이 단계는 파일 이름과 날짜를 다시 따지지 않고 지금 그대로 기억합니다",
)


class NameArguments(Arguments, kw_only=True):
    name: Annotated[str, arg("The routine's name", "루틴 이름", positional=True)]


class SaveArguments(NameArguments, kw_only=True):
    last: Annotated[
        int, arg("Keep this many of the last plans", "최근 작업 몇 개를 담을지", minimum=1)
    ] = 1
    month: Annotated[
        Literal["this", "last", "fixed"] | None,
        arg(
            "What a month in a name or condition becomes on each run",
            "이름과 조건 속의 달을 실행할 때 어느 달로",
        ),
    ] = None
    when: Annotated[str, arg(*WHEN_HELP)] = ""
    replace: Annotated[bool, arg("Replace a routine of that name", "같은 이름의 루틴 바꾸기")] = (
        False
    )
    append: Annotated[bool, arg("Add to the end of that routine", "그 루틴 끝에 덧붙이기")] = False
    draft: Annotated[str, arg("Keep this scheduled request instead", "대신 담을 예약 요청")] = ""


def schedule_in(text: str) -> Schedule:
    try:
        return parse_schedule(text)
    except ValueError as fault:
        raise UsageError(str(fault), " ") from None


def jobs_done(scope: str) -> list[RecentPlan]:
    """What counts as a thing that was done: nothing undone, and no mere look around."""
    plans = [plan for plan in recent_plans(scope) if not plan.is_draft and not _is_undone(plan)]
    return [plan for plan in plans if not plan.only_looks] or plans[-1:]


def _is_undone(plan: RecentPlan) -> bool:
    entry = journal.entry(plan.entry) if plan.entry else None
    return bool(entry and entry.reverted_by)


def save(args: SaveArguments, context: Context) -> Result:
    plans, today = _chosen(args, context.scope), date.today()
    parts = [_routine_of(plan) for plan in plans]
    jobs = [job for part in parts for job in part.jobs]
    path, old = _place(args, context)
    result = Result(findings=[_frozen(plan) for plan in plans if plan.is_frozen])
    parts += [old] if old and args.append else []
    rules = {part.month for part in parts if part.has_month}
    if (named := _month_named(jobs, today)) and args.month in ("this", "last"):
        rules.add(args.month)
        jobs = [_with_month(job, named.month, today) for job in jobs]
        result.findings += conditions.fixed_dates(jobs, also_beside_moving=True)
    elif named and not args.month:
        result.offers = _month_offers(named, today)
        result.findings.append(_month_stays(named))
    if len(rules) > 1:
        raise Refused(
            tr(
                "One part goes by this month, and another by last month.",
                "한쪽은 이번 달을, 다른 쪽은 지난달을 기준으로 합니다.",
            ),
            tr("Keep them as two routines.", "루틴 두 개로 나눠 저장하세요."),
        )
    routine = Routine(
        jobs=[*(old.jobs if old and args.append else ()), *jobs],
        when=schedule_in(args.when) if args.when else old.when if old else None,
        month=next(iter(rules), "this"),
    )
    text = routine_text(routine)
    parse_routine(text, args.name)  # what could not be read back is not kept
    stage_text(path, text, context)
    result.findings[:0] = [Finding("routine.steps", "info", outline(routine))]
    result.done = _kept(args.name, routine, context.label(path))
    result.data = {"name": args.name, "path": context.view.bounds.show(path), "text": text}
    # Another plan that runs before the say-so makes this one stale.
    result.effect = Effect(lambda: None, about=text)
    return result


def outline(routine: Routine) -> str:
    """Its steps on one line, as they would be today."""
    month = months.month_by(routine.month, date.today())
    titles = (months.filled(job.title, month) for job in routine.jobs)
    return "  ".join(f"({number}) {title}" for number, title in enumerate(titles, 1))


def _chosen(args: SaveArguments, scope: str) -> list[RecentPlan]:
    """With the searches whose results they took. No change is added that was not asked for."""
    everything = recent_plans(scope)
    done = [p for p in everything if p.id == args.draft] if args.draft else jobs_done(scope)
    if len(done) < args.last:
        raise _too_few(len(done))
    by_id = {plan.id: plan for plan in everything}
    chosen: list[RecentPlan] = []
    wanted = done[-args.last :]
    for plan in wanted:
        chain = [plan]
        while (after := chain[0].after) and not (chosen and chosen[-1].id == after):
            if after not in by_id or by_id[after].entry:
                raise _needs_more(chain[0], by_id.get(after), done, wanted)
            chain.insert(0, by_id[after])
        chosen += chain
    return chosen


def _too_few(count: int) -> Refused:
    message = tr(
        f"Only {count} of the plans that ran here today can be kept.",
        f"오늘 여기서 한 작업 가운데 담을 수 있는 것은 {count}개뿐입니다.",
    )
    if not count:
        message = tr("No plan has run here lately.", "최근에 여기서 실행한 작업이 없습니다.")
    return Refused(
        message,
        tr("Do the job once, and then keep it.", "작업을 한 번 한 뒤에 저장하세요."),
        rule_id="routine.nothing",
        offers=[Offer(tr("Keep those", "그만큼만 저장"), values={"last": count})] if count else [],
    )


def _needs_more(
    plan: RecentPlan, source: RecentPlan | None, done: list[RecentPlan], wanted: list[RecentPlan]
) -> Refused:
    count = len(done) - done.index(source) if source in done and source not in wanted else 0
    both = tr(f"Keep the last {count} plans", f"최근 작업 {count}개를 함께 저장")
    return Refused(
        tr(
            f'"{plan.title}" worked on what an earlier plan left, and cannot be kept without it.',
            f'"{plan.title}": 앞 작업의 결과를 받아서 한 일이라 따로 저장할 수 없습니다.',
        ),
        tr(
            "Keep both, or do it again and name the files.",
            "함께 저장하거나, 파일을 짚어 다시 하세요.",
        ),
        rule_id="routine.incomplete",
        offers=[Offer(both, values={"last": count})] if count else [],
    )


def _routine_of(plan: RecentPlan) -> Routine:
    partly = "reverts = ? AND in_part AND reverted_by IS NULL"
    cause = str(plan.obstacle or "")
    if plan.entry and next(journal.entries(partly, plan.entry), None):
        cause = tr("a part of it was undone", "일부를 되돌린 작업입니다")
    if cause:
        raise Refused(
            tr(
                f'"{plan.title}" cannot be kept in a routine: {cause}.',
                f'"{plan.title}": 루틴에 담을 수 없습니다. {cause}.',
            ),
            tr("Nothing was kept.", "아무것도 저장하지 않았습니다."),
            rule_id="routine.unfit",
        )
    return parse_routine(plan.text, plan.title)


def _place(args: SaveArguments, context: Context) -> tuple[str, Routine | None]:
    if not (entry := file_called(args.name, context)):
        return new_path(args.name, context), None
    if args.replace == args.append:
        raise Conflict(
            tr(f"There is a routine {args.name} already.", f"이미 있는 루틴입니다: {args.name}"),
            tr("Use --replace or --append.", "--replace 또는 --append를 쓰세요."),
            offers=[
                Offer(tr("Add to its end", "끝에 덧붙이기"), values={"append": True}),
                Offer(tr("Replace its steps", "내용 바꾸기"), values={"replace": True}),
            ],
        )
    try:
        return entry.path, load(entry, context).routine
    except InputError:
        if args.append:
            raise
        return entry.path, None


def _month_named(jobs: list[Job], today: date) -> months.Mention | None:
    """The month that the steps are about: the last or this one, if they name it."""
    texts = (" ".join([job.title, *job.commands, job.folder]) for job in jobs)
    said = [one for job in jobs for one in months.mentions(f"{job.title} {job.folder}", today)]
    named = {one.month for text in texts for one in months.mentions(text, today)}
    named = named.union(*map(conditions.months_in, jobs))
    last = months.month_by("last", today)
    said += [months.Mention(months.spelled(m), m, "") for m in (last, last + 1) if m in named]
    return min(said, key=lambda one: (one.month != last, one.month != last + 1), default=None)


def _with_month(job: Job, base: months.Month, today: date) -> Job:
    """What was left out by name stays left out, under its old name too."""

    def varied(text: str) -> str:
        return months.with_variables(text, base, today)

    job, commands = conditions.with_moving_dates(job, base), []
    for line in job.commands:
        [old], [new] = parse_line(line), parse_line(varied(line))
        spared = {
            name: list(dict.fromkeys([*getattr(old.arguments, name), *names]))
            for name in ("omit", "exclude")
            if (names := getattr(new.arguments, name, None))
        }
        commands.append(Step(new.command, structs.replace(new.arguments, **spared)).line)
    return structs.replace(job.reworded(varied), commands=commands)


def _month_offers(named: months.Mention, today: date) -> list[Offer]:
    labels = {
        "last": tr("the month before the day it runs", "실행하는 날의 지난달로 바꾸기"),
        "this": tr("the month in which it runs", "실행하는 날의 그달로 바꾸기"),
    }
    order = ("this", "last") if named.month >= months.month_of(today) else ("last", "this")
    return [Offer(f"{named.text} → {labels[rule]}", values={"month": rule}) for rule in order]


def _month_stays(named: months.Mention) -> Finding:
    return Finding(
        "routine.month",
        "info",
        tr(f"The steps name a month: {named.text}.", f"단계에 달이 들어 있습니다: {named.text}."),
        suggestion=tr(
            "It stays so, unless you give --month last or --month this.",
            "--month last 또는 --month this를 주지 않으면 그대로 둡니다.",
        ),
    )


def _frozen(plan: RecentPlan) -> Finding:
    return Finding("routine.fixed", "warning", f"{_FROZEN}: {plan.title}")


def _kept(name: str, routine: Routine, label: str) -> str:
    kept = tr(
        f'Kept in {label}. Say "run {name}" to do it.',
        f'저장했습니다: {label}. "{name} 해줘"라고 하면 됩니다.',
    )
    return f"{kept}\n{promise(routine.when)}" if routine.when else kept


def promise(when: Schedule) -> str:
    return tr(
        f"It is due {when.in_words}, and is offered when you next open sayso."
        " It never runs unseen.",
        f"{when.in_words} 이후 sayso를 열면 알려 드립니다. 저절로 실행되지는 않습니다.",
    )
