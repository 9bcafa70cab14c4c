"""The ways in which a model service fails. None quotes the service, which may echo a key."""

from sayso.contract.errors import SaysoError
from sayso.contract.language import Text
from sayso.contract.report import ExitCode


class ModelError(SaysoError):
    """`message` is fixed for each kind. `suggestion` has the cause and the way out."""

    exit_code = ExitCode.FAILURE
    http_status = 502  # what sayso's own HTTP API answers with
    text: Text

    def __init__(self, suggestion: str) -> None:
        super().__init__(str(self.text), suggestion)


class Unauthorized(ModelError):
    rule_id = "model.auth"
    exit_code = ExitCode.BAD_PREMISE
    http_status = 503  # 401 would say that the caller's own token is wrong
    text = Text(
        "The AI server did not accept the key. Ask your administrator.",
        "AI 서버 인증에 실패했습니다. 관리자에게 문의하세요.",
    )


class RateLimited(ModelError):
    rule_id = "model.rate_limit"
    http_status = 429
    text = Text(
        "The request limit is reached. Try again in a while.",
        "요청 한도를 초과했습니다. 잠시 후 다시 시도해주세요.",
    )


class TimedOut(ModelError):
    rule_id = "model.timeout"
    http_status = 504
    text = Text("The AI server did not answer in time.", "AI 서버 응답 시간이 초과되었습니다.")


class Unreachable(ModelError):
    rule_id = "model.unreachable"
    http_status = 503
    text = Text("The AI server cannot be reached.", "AI 서버에 연결할 수 없습니다.")


class BadReply(ModelError):
    rule_id = "model.bad_reply"
    text = Text("The AI's reply is not in the right form.", "AI 응답 형식이 올바르지 않습니다.")


class Filtered(ModelError):
    rule_id = "model.filtered"
    exit_code = ExitCode.BAD_PREMISE
    http_status = 422
    text = Text("Inappropriate content was detected.", "부적절한 내용이 감지되었습니다.")


class Rejected(ModelError):
    rule_id = "model.rejected"
    exit_code = ExitCode.BAD_PREMISE
    text = Text("The AI server rejected the request.", "AI 서버가 요청을 거부했습니다.")


class TooLong(Rejected):
    """The prompt does not fit the model's context."""


class NoPlan(ModelError):
    rule_id = "model.no_plan"
    exit_code = ExitCode.BAD_PREMISE
    http_status = 422
    text = Text(
        "The AI proposed no command, so nothing was changed.",
        "AI가 명령어를 제안하지 않아 아무것도 바꾸지 않았습니다.",
    )


REPHRASE = Text(
    "Say it another way, or type the command. `help` lists them.",
    "다르게 말해 보거나 명령어를 직접 입력하세요. 목록은 `help`에 있습니다.",
)
