"""What the tagger can say. `training/MARKUP.md` defines each label; the order is the model's."""

INTENTS = (
    "mkdir", "write", "append", "overwrite", "rm", "mv", "cp", "rename", "zip", "unzip",
    "organize", "duplicates", "dedupe", "cd", "pwd", "ls", "tree", "du", "find", "count", "grep",
    "cat", "open", "exec", "doc2md", "fieldcheck", "diff", "replace", "undo", "redo", "history",
    "trash", "restore", "purge", "date", "help", "uname", "log", "clear",
    "dont", "whatif", "other", "chat",
)  # fmt: skip

ROLES = (
    "", "file", "in", "to", "new", "it", "kind", "part", "starts", "ends", "named", "has", "except",
    "older", "newer", "during", "bigger", "smaller", "top", "count", "all", "dirs", "both", "empty",
    "hidden", "deep", "flat", "text", "old", "with", "prefix", "suffix", "ext", "how", "icon",
    "if", "why", "wrong",
)  # fmt: skip

# The intents that change files, or run something.
CHANGING = frozenset(INTENTS[:11]) | {
    "dedupe", "exec", "doc2md", "replace", "undo", "redo", "restore", "purge",
}  # fmt: skip
NO_ACTION = frozenset({"dont", "whatif", "other", "chat"})
# These change nothing about a step. `aside` is not the model's: the resolver has dealt with it.
IDLE_ROLES = ("", "why", "wrong", "aside")
AMOUNT_ROLES = ("older", "newer", "during", "bigger", "smaller")
FILTER_ROLES = (
    "kind", "part", "starts", "ends", "named", "has", "except", "older", "newer", "during",
    "bigger", "smaller", "top", "empty", "dirs", "both",
)  # fmt: skip
# These are said in few ways, so a word that is new to one may be a condition in hiding.
CLOSED_ROLES = (
    "it", "all", "dirs", "both", "empty", "hidden", "deep", "flat", "top", *AMOUNT_ROLES,
)  # fmt: skip
