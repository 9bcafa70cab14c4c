"""Which planner reads a request. With no model configured, nothing here touches the network."""

from sayso.contract.errors import SaysoError, UsageError
from sayso.contract.language import tr
from sayso.planning.reading import PlannerChoice, Reading, Situation
from sayso.planning.remote.errors import NoPlan
from sayso.planning.remote.settings import Provider, Settings


def read_request(
    request: str, situation: Situation, planner: PlannerChoice | None, *, model_first: bool = False
) -> Reading:
    """In `auto`, the model gets what the built-in planner is unsure of; `model_first`, all."""
    settings = Settings(situation.bounds)
    planner = settings.planner(planner)
    provider = settings.provider(planner)
    if provider == planner:
        return _from_model(request, situation, settings, provider)
    from sayso.planning.builtin.planner import read_builtin

    builtin = read_builtin(request, situation)
    if builtin.final or builtin.agrees or (builtin.steps and not (model_first and provider)):
        return builtin
    if provider is None:
        builtin.notes += settings.warnings if planner == "auto" else []
        return builtin
    reading = _from_model(request, situation, settings, provider)
    if reading.error and _is_better(builtin, than=reading.error):
        instead = tr("The built-in planner answered instead.", "내장 플래너가 대신 답했습니다.")
        cause = f"{reading.error.message} {reading.error.suggestion} {instead}"
        builtin.notes += [*reading.notes, cause]
        return builtin
    return reading


def _is_better(builtin: Reading, than: SaysoError) -> bool:
    """A question with nothing to choose from would only hide that the service is failing."""
    if builtin.question:
        return bool(builtin.question.choices) or isinstance(than, NoPlan)
    return bool(builtin.steps)


def _from_model(
    request: str, situation: Situation, settings: Settings, provider: Provider
) -> Reading:
    try:
        service = settings.service(provider)
    except UsageError as error:
        reading = Reading(provider, error=error)
    else:
        from sayso.planning.remote.planner import read_remotely

        reading = read_remotely(request, situation, service)
    reading.notes += filter(None, [*settings.warnings, settings.folder_note(provider)])
    return reading


def planner_note(
    situation: Situation, planner: PlannerChoice | None, *, model_first: bool = False
) -> str:
    """What a person should know of who answers, on starting or on entering `clova` mode."""
    settings = Settings(situation.bounds)
    try:
        who = who_answers(settings, planner, model_first=model_first)
        provider = settings.provider(settings.planner(planner))
    except UsageError as error:
        return f"{error.message} {error.suggestion}"
    notes = [who if provider or model_first else "", settings.folder_note(provider)]
    return "\n".join(filter(None, [*notes, *settings.warnings]))


def who_answers(
    settings: Settings, planner: PlannerChoice | None, *, model_first: bool = False
) -> str:
    planner = settings.planner(planner)
    provider = settings.provider(planner)
    if planner == "builtin":
        return tr(
            "The built-in planner is answering, offline.", "내장 플래너가 오프라인으로 답합니다."
        )
    if provider is None:
        return tr(
            "No model is configured, so the built-in planner is answering, offline.",
            "설정된 모델이 없어 내장 플래너가 오프라인으로 답합니다.",
        )
    service = settings.service(provider)
    if planner == "auto" and not model_first:
        return tr(
            f"What the built-in planner is unsure of goes to {service}, with file names but never"
            " their contents.",
            f"내장 플래너가 확신하지 못한 요청은 파일 이름과 함께 {service}에 보냅니다."
            " 파일 내용은 보내지 않습니다.",
        )
    return tr(
        f"Requests go to {service}, with file names but never their contents.",
        f"요청은 파일 이름과 함께 {service}에 보냅니다. 파일 내용은 보내지 않습니다.",
    )
