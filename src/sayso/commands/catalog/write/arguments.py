from typing import Annotated

from sayso.commands.common.icon_option import IconOption
from sayso.commands.common.replacements import FixParticles, InsideWords
from sayso.commands.framework.declaration import Arguments, arg


class WriteArguments(Arguments, kw_only=True):
    path: Annotated[str, arg("The text file", "쓸 텍스트 파일", positional=True)]
    body: Annotated[str, arg("The text", "파일에 쓸 내용", positional=True, prose=True)] = ""
    append: Annotated[bool, arg("Add to the end of the file", "파일 끝에 덧붙임")] = False
    replace: Annotated[bool, arg("Replace what the file says", "기존 내용을 바꿈")] = False
    instead_of: Annotated[
        str,
        arg("Put the text wherever the file says this", "파일에서 이 글이 있는 자리마다 바꿔 씀"),
    ] = ""
    inside_words: InsideWords = False
    fix_particles: FixParticles = True
    icon: IconOption = ""
