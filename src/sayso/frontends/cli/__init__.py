"""The command line: `sayso`, and the four document tools under their own names."""

import sys
from typing import NoReturn


def main(*prefix: str) -> NoReturn:
    import gc

    from sayso import system

    # Closing the window or `kill` must unwind too, or temporary copies of documents would stay.
    system.on_closing(lambda number: sys.exit(128 + number))
    # Importing makes many objects and no garbage; so does planning many files.
    gc.set_threshold(200_000)
    from sayso.frontends.cli.dispatch import dispatch

    code = dispatch([*prefix, *sys.argv[1:]])
    gc.freeze()  # spares the collection at exit, which walks every loaded module
    sys.exit(code)


def doc2md() -> NoReturn:
    main("doc2md")


def fieldcheck() -> NoReturn:
    main("fieldcheck")


def design_diff() -> NoReturn:
    main("design-diff")


def office_replace() -> NoReturn:
    main("office-replace")
