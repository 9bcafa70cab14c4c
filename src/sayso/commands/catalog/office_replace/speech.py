import re

from sayso.commands.common.speech import (
    PAGING,
)
from sayso.commands.framework.speech import Draft, Option, Slot, Speech
from sayso.commands.framework.step import Step, make_step
from sayso.contract.language import Text


def _finish(draft: Draft) -> list[Step]:
    """One note is edited where it is. Documents get changed copies."""
    values, chosen = draft.values, draft.chosen()
    is_a_note = len(chosen) == 1 and chosen[0].name.lower().endswith((".txt", ".md"))
    spares_it = re.search(
        r"원본|사본|복사|저장|새 파일|따로|origin|cop[yi]|save|new file", draft.request.text
    )
    if is_a_note and not spares_it and values.keys() == {"paths", "from", "to"}:
        path = draft.paths.label(chosen[0].path)
        return [make_step("write", path=path, body=values["to"], instead_of=values["from"])]
    return [draft.step("office-replace")]


SPEECH = (
    Speech(
        verb="replace",
        command="office-replace",
        sample=Text(
            "replace 한빛전자 with 새롬물산 in {folder}",
            "{folder} 문서에서 한빛전자를 새롬물산으로 바꿔줘",
        ),
        words=r"\breplac|\bsubstitut|\bchang|\bswap|치환|바꿔|바꾸|바꾼|교체|변경|고쳐",
        also_said=("rm", "rename"),
        takes="things",
        slots=(
            Slot(
                "old",
                "from",
                question=Text("Which text should be replaced?", "어떤 글을 바꿀까요?"),
            ),
            Slot("with", "to", question=Text("What should it become?", "무엇으로 바꿀까요?")),
            Slot("to", "out_dir", "destination"),
        ),
        options=(
            Option(
                r"case.?insensitive\w*|ignor\w+ (?:the )?case|any case|대소문자 ?(?:구[분별] ?(?:없이|안 ?\S*|하지 ?\S+)|무시\S*|상관 ?없이)",
                {"ignore_case": True},
                Text(
                    "replace acme with Zenith in Contracts, ignoring case",
                    "Contracts에서 대소문자 구분 없이 acme를 Zenith로 바꿔줘",
                ),
            ),
            Option(
                r"(?:file|sheet) ?names (?:too|as well|included)|(?:파일|시트) ?(?:이름|명)(?:도|까지)",
                {"targets": "all"},
                Text(
                    "replace 한빛전자 with 새롬물산 in Contracts, file names too",
                    "Contracts에서 한빛전자를 새롬물산으로 바꿔줘, 파일 이름도",
                ),
            ),
            Option(
                r"whole cells?|셀 전체\S*(?: 일치\S*)?",
                {"whole": True},
                Text(
                    "replace 영업 with 판매 in 경비내역.xlsx, whole cells only",
                    "경비내역.xlsx에서 셀 전체가 일치할 때만 영업을 판매로 바꿔줘",
                ),
            ),
        ),
        finish=_finish,
        typed_only=("rules", "regex", "fix_particles", "copy_all", "keep_previews", *PAGING),
    ),
)
