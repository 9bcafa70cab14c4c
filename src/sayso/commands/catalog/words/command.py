from functools import partial
from typing import Annotated

from sayso.commands.framework.context import Context
from sayso.commands.framework.declaration import Arguments, Command, Effect, Result, arg
from sayso.commands.framework.doors import EVERYONE
from sayso.contract.errors import Missing, nearest
from sayso.contract.language import Text, tr
from sayso.contract.screen import columns
from sayso.workspace.learned import learned_words, teach
from sayso.workspace.names import folded


class ForgetArguments(Arguments, kw_only=True):
    word: Annotated[str, arg("Your word", "내가 쓰는 말", positional=True)]


class LearnArguments(ForgetArguments, kw_only=True):
    path: Annotated[
        str, arg("The folder or file that it means", "그 말이 뜻하는 폴더나 파일", positional=True)
    ]


def list_words(_: Arguments, context: Context) -> Result:
    bounds = context.view.bounds
    words = {word: bounds.show(path) for word, path in learned_words(bounds).items()}
    nothing = tr("sayso has learned no words here.", "여기서 배운 말이 없습니다.")
    return Result(
        output=columns(list(words.items())) if words else nothing,
        data={"words": [{"word": word, "path": path} for word, path in words.items()]},
    )


def learn(args: LearnArguments, context: Context) -> Result:
    path = context.existing(args.path).path
    return Result(
        done=tr(
            f'From now on "{args.word}" means {args.path}.',
            f'기억했습니다: "{args.word}" → {args.path}',
        ),
        effect=Effect(partial(teach, context.view.bounds, args.word, path)),
    )


def forget(args: ForgetArguments, context: Context) -> Result:
    words = learned_words(context.view.bounds)
    if folded(args.word) not in words:
        message = tr(
            f"Not a word that sayso has learned: {args.word}",
            f"배운 적이 없는 말입니다: {args.word}",
        )
        raise Missing(message, args.word, nearest(args.word, words) or words)
    return Result(
        done=tr(f'Forgot "{args.word}".', f'잊었습니다: "{args.word}"'),
        effect=Effect(partial(teach, context.view.bounds, args.word, None)),
    )


_DOORS = EVERYONE - {"mcp"}

COMMANDS = (
    Command(
        name="words list",
        arguments=Arguments,
        summary=Text("List your words that sayso has learned", "sayso가 배운 내 말을 보여 줍니다"),
        examples=("words list",),
        run=list_words,
        explain=lambda _: tr("Lists the learned words", "배운 말을 표시합니다"),
        doors=_DOORS,
    ),
    Command(
        name="words learn",
        arguments=LearnArguments,
        summary=Text(
            "Teach sayso your word for a folder or file", "폴더나 파일을 부르는 내 말을 가르칩니다"
        ),
        examples=("words learn inbox Downloads",),
        run=learn,
        explain=lambda args: tr(
            f'Remembers that "{args.word}" means {args.path}',
            f'기억합니다: "{args.word}" → {args.path}',
        ),
        doors=_DOORS,
    ),
    Command(
        name="words forget",
        arguments=ForgetArguments,
        summary=Text("Forget a learned word", "배운 말을 잊습니다"),
        examples=("words forget inbox",),
        run=forget,
        explain=lambda args: tr(f'Forgets "{args.word}"', f'잊습니다: "{args.word}"'),
        doors=_DOORS,
    ),
)
