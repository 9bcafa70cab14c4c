"""The commands that are not steps of a job."""

# A look around is kept only for a later step that takes its results.
LOOKS = frozenset({"ls", "tree", "cat", "cd", "pwd", "open", "date"})
# These are about sayso itself, and are no part of a job.
NO_JOBS = frozenset(
    {
        "routine",
        "undo",
        "redo",
        "history",
        "help",
        "log",
        "words",
        "clear",
        "uname",
        "trash",
        "agents",
    }
)
