"""The loss of an object that another program keeps inside a document."""

from sayso.contract.language import tr
from sayso.contract.report import Finding
from sayso.documents.model import Source, loss


def embedded_loss(source: Source, place: str, name: str) -> Finding:
    message = tr(
        f"An embedded object was not converted: {name}",
        f"삽입된 개체는 변환하지 않았습니다: {name}",
    )
    suggestion = tr(
        "Open the object in its program, and save it as a file of its own.",
        "개체를 원래 프로그램에서 열어 별도 파일로 저장한 뒤 변환하세요.",
    )
    return loss("embedded", source, place, message, suggestion)
