"""Files that a person points at, which are then what "these" means."""

from sayso.commands.framework.rehearsal import view_for
from sayso.session.conversation import Topic
from sayso.session.session import Session
from sayso.workspace.paths import Paths


def point_at(session: Session, names: list[str]) -> None:
    """They take the place of the last results. An open question or plan stays open."""
    talk = session.conversation
    with view_for(session.bounds, session.door) as view:
        paths = Paths(view, session.situation.cwd)
        talk.results = [paths.existing(name, follow=False).path for name in names]
    talk.sources, talk.recent, talk.focus, talk.results_of = [], [], "", ""
    talk.topic.origin.after = ""
    if not talk.topic.is_open:
        talk.topic = Topic()
