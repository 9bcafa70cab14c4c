"""Which files are read, and the folder that their copies go to."""

from typing import TYPE_CHECKING, NamedTuple

from sayso.commands.batch.destinations import Destinations, copies_folder
from sayso.commands.batch.inputs import Inputs, choose, inputs_of
from sayso.commands.framework.context import Context
from sayso.contract.language import tr
from sayso.tools.office_replace.leftovers.needles import needles_for
from sayso.tools.office_replace.rules import Rules
from sayso.workspace.entry import Entry
from sayso.workspace.names import is_within

if TYPE_CHECKING:
    from sayso.commands.catalog.office_replace.arguments import ReplaceArguments

_SUFFIX = "replaced"


class Layout(NamedTuple):
    inputs: Inputs
    root: str  # the folder whose structure the output mirrors
    out: str


def lay_out(
    args: "ReplaceArguments", context: Context, rules: Rules, destinations: Destinations
) -> Layout:
    chosen = choose(args, context)

    def lacks_old_text(name: str) -> bool:
        return all(one.likeness == "inside" for one in needles_for(rules).in_text(name))

    root, out = copies_folder(chosen, args.out_dir, _SUFFIX, context, is_fit=lacks_old_text)
    rules_file = context.resolve(args.rules, follow=True) if args.rules else ""

    def ignores(entry: Entry) -> bool:
        if entry.path == rules_file or is_within(entry.path, out):
            return True
        is_named = entry.path in chosen.named
        return not is_named and destinations.is_earlier_copy(entry.path, root, _SUFFIX)

    inputs = inputs_of(chosen, args, context, ignores=ignores, rule_id="replace.not_entered")
    for notice in inputs.unread:  # to other commands a warning, but here it may hide the old text
        notice.rule_id, notice.severity = "replace.unchecked", "error"
        notice.suggestion = notice.suggestion or tr(
            "Make it readable here, then run this again.", "읽을 수 있게 한 뒤 다시 실행하세요."
        )
    return Layout(inputs, root, out)
