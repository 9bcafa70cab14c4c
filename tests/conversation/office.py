"""A small office, and a person who talks to sayso in it."""

FILES = {
    "Downloads/manual.pdf": "m" * 30,
    "Downloads/invoice.pdf": "i" * 20,
    "Downloads/photo.jpg": "p" * 50,
    "Downloads/notes.txt": "n",
    "Downloads/old/receipt.pdf": "r",
    "Desktop/budget.xlsx": "desk",
    "Desktop/poster.pdf": "poster",
    "Documents/budget.xlsx": "documents",
    "Scans/scan1.pdf": "s",
    "Scans/scan2.pdf": "s" * 90,
    "Scans/cover.png": "c",
    "Archive/todo.txt": "old",
    "top.pdf": "t" * 500,
    "todo.txt": "new",
    "memo.txt": "memo",
}


def changes(plan):
    """Each as `kind path`, or `kind path to`."""
    records = plan.report().data["changes"]
    return {" ".join(filter(None, (one["kind"], one["path"], one.get("to")))) for one in records}


class Talk:
    """What only reads runs at once, and so does a plan that is agreed to."""

    def __init__(self, session):
        self.session = session

    def say(self, *lines):
        return [self.session.ask(line) for line in lines][-1]
