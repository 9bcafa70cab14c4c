"""The files that a request is about, as the arguments of a selection."""

import re
from itertools import pairwise

from msgspec import convert, structs

from sayso.commands.framework.context import Context
from sayso.commands.framework.request import CONDITIONS, OBJECTS, Phrase, Request
from sayso.commands.framework.speech import Doubt, Speech, Unclear, Values
from sayso.commands.selection.arguments import Selection
from sayso.commands.selection.select import select
from sayso.contract.errors import Missing
from sayso.contract.language import tr
from sayso.planning.builtin import lexicon
from sayso.planning.builtin.clauses import gap
from sayso.planning.builtin.conditions import filters_of, spared_rank
from sayso.planning.builtin.grounding import (
    Scope,
    Wanted,
    best_of,
    ground,
    not_found,
    pointed_at,
    says_folder,
    sibling,
    which,
)
from sayso.planning.builtin.lexicon import cue, kind_of
from sayso.planning.builtin.quantities import count_in, range_in
from sayso.planning.builtin.scorer import Fit
from sayso.workspace.entry import Entry
from sayso.workspace.globs import is_glob
from sayso.workspace.kinds import endings
from sayso.workspace.names import folded, is_within, split_extension, split_path

_KEYS = set(Selection.__struct_encode_fields__)
_MOST_LISTED = 5  # paths in a step; more are better said by a filter
_PATTERNS = {"starts": "{}*", "ends": "*{}", "named": "{}"}


class Selector:
    """`values` are the selection's arguments, and `doubts` what they leave out."""

    def __init__(self, request: Request, speech: Speech, scope: Scope) -> None:
        self.speech, self.scope = speech, scope
        self.request = self._with_places(_with_kept_subject(request))
        self.filters, self.doubts = filters_of(self.request)
        if any(lexicon.pointer(p.plain) == "everywhere" for p in self.request.all("in")):
            self.filters.setdefault("recursive", True)
        self.is_deep = self.filters.get("recursive", speech.deep)
        self.values = self._spared(self._objects() | self.filters)
        self._check_count()
        if request.within:
            picked, shown = self.paths(), set(request.within)
            folders = list(filter(scope.is_folder, shown))
            kept = [p for p in picked if p in shown or any(is_within(p, f) for f in folders)]
            self.values = self.values if kept and kept == picked else self._only(kept)

    def pick(self, values: Values | None = None, *, deep: bool = False) -> list[Entry]:
        values = self.values if values is None else values
        selection = convert({key: values[key] for key in values.keys() & _KEYS}, Selection)
        context = Context(self.scope.paths.view, self.scope.cwd, "planner", "")
        inside, deep = self.speech.takes == "place", deep or self.speech.deep
        try:
            return select(selection, context, look_inside=inside, recursive=deep, folders=inside)
        except Missing:
            return []

    def paths(self, values: Values | None = None, *, deep: bool = False) -> list[str]:
        return [entry.path for entry in self.pick(values, deep=deep)]

    def _only(self, paths: list[str]) -> Values:
        if not paths:
            raise Unclear(tr("No file fits that.", "조건에 맞는 파일이 없습니다."), "file")
        return {"paths": self.scope.labels(list(dict.fromkeys(paths)))}

    def _with_places(self, request: Request) -> Request:
        """Sets `places`. Words that name no folder describe the files instead."""
        self.places: list[str] = []
        said = request.all("in")
        named = [p for p in said if p.paths or not lexicon.pointer(p.plain)]
        for group in _lists(named):
            phrase = _as_one(group)
            found = ground(phrase, self.scope, "folder", strictly=self.speech.removes)
            if len(found) > 1 and self.speech.changes and not phrase.paths:
                raise which(phrase, found)
            if not found and says_folder(phrase):
                raise not_found(phrase, self.scope)
            self.places += found
            role = "part" if request.all(*OBJECTS, "all") else "file"
            for part in () if found else group:
                request = request.swapped(part, part.as_role(role))
        if not self.places:
            self.places = [*filter(None, (pointed_at(p, self.scope) for p in said))][:1]
        return request

    def _objects(self) -> Values:
        groups = _lists(self.request.all(*OBJECTS))
        if not groups:
            return self._unnamed()
        found = [self._described(group) for group in groups]
        tied = {n: values.pop("tied") for n, values in enumerate(found) if "tied" in values}
        certain = [self.scope.paths.resolve(p) for values in found for p in values.get("paths", ())]
        for number, (phrase, paths) in tied.items():
            paths = sibling(paths, certain) if certain else paths
            if len(paths) > 1 and (self.speech.changes or self.speech.takes != "place"):
                raise which(phrase, paths, or_all=self.speech.takes != "each")
            found[number] = self._only(paths)
        if len(found) == 1:
            return found[0]
        if all(values.keys() == {"paths"} for values in found):
            return {"paths": list(dict.fromkeys(p for values in found for p in values["paths"]))}
        deep = bool(self.filters.get("recursive"))
        return self._only([path for values in found for path in self.paths(values, deep=deep)])

    def _unnamed(self) -> Values:
        """No file is named: they are what a place holds, the last results, or must be asked for."""
        request, speech, scope = self.request, self.speech, self.scope
        is_filtered = bool(request.all(*CONDITIONS, "dirs", "both"))
        is_listing = scope.last_line.startswith("ls") and len(scope.results) > 1
        follows = scope.results and not self.places and not scope.last_line.startswith("cd")
        if follows and (request.all("top") or speech.takes != "place"):
            if is_filtered or request.all("all", "count") or not is_listing:
                return self._referred(Phrase("it", ""), is_filtered=is_filtered)
        elif follows and len(scope.results) == 1 and scope.last_line.startswith(("mkdir", "find")):
            if not is_filtered and scope.is_folder(scope.results[0]) and speech.command == "ls":
                return self._only(scope.results)
        if speech.takes == "place":
            return self._in_place({}) if is_filtered else self._only(self.places or [scope.cwd])
        means_contents = request.all("all", "count") or request.says(cue("contents"))
        if self.places and not (is_filtered or means_contents or speech.verb == "rename"):
            return self._only(self.places)
        if not (is_filtered or self.places or request.all("all") or speech.verb == "rename"):
            raise Unclear(tr("Which files?", "어느 파일인가요?"), "file")
        place = self.places[0] if self.places else scope.cwd
        if speech.removes and request.has_only("in", "all", "deep", "both", "except"):
            is_said = self.places or request.all("except")
            if not is_said or place in (scope.top, scope.paths.view.bounds.home):
                self.doubts.append(Doubt("broad", scope.paths.view.bounds.show(place)))
        is_all = request.has_only("in", "all", "except", "hidden") and speech.verb != "rename"
        is_all = is_all and not lexicon.has("only_files", request.text.replace("받은 파일", ""))
        return self._in_place({"type": "all" if is_all else "files"})

    def _in_place(self, values: Values) -> Values:
        """`values` in the folder that was said, that is in focus, or that one is in."""
        scope = self.scope
        if self.places:
            return self._only(self.places) | values
        here, filtered = self._only([scope.cwd]) | values, values | self.filters
        if scope.focus not in ("", scope.cwd) and self.pick(self._only([scope.focus]) | filtered):
            if self.speech.changes and self.pick(here | filtered):
                question = tr("In which folder?", "어느 폴더에서요?")
                raise Unclear(question, "in", None, [[scope.focus], [scope.cwd]])
            return self._only([scope.focus]) | values
        # Someone who looks for a thing and does not say where may have lost it.
        is_lost = self.speech.verb == "find" and scope.cwd != scope.top and self.is_deep
        return (
            self._only([scope.top]) | values if is_lost and not self.pick(here | filtered) else here
        )

    def _referred(self, it: Phrase, *, is_filtered: bool) -> Values:
        scope = self.scope
        is_source = lexicon.has("originals", it.text) and not scope.last_line.startswith("zip")
        is_source |= scope.last_line.startswith("zip") and bool(
            re.search("orig|원본|fold|폴더", it.text)
        )
        paths = list(it.paths) or (is_source and scope.sources) or scope.results
        if lexicon.has("a_folder", it.text) and not all(map(scope.is_folder, paths)):
            paths = [scope.focus or split_path(paths[0])[0]]
        if number := lexicon.within("ordinal", it.text):
            paths = paths[int(number) - 1 :][:1]
        if is_filtered and (len(paths) > 1 or scope.last_line.startswith("ls")):
            paths = [path for path in paths if not scope.is_folder(path)]
        return self._only(paths)

    def _described(self, group: list[Phrase]) -> Values:
        """One thing or set, such as "those old Nordic PDFs"."""
        kinds = [kind for p in group if (kind := self._kind(p, group))]
        words = [
            p for p in group if p.role in ("file", "part", "kind") and not self._kind(p, group)
        ]
        values: Values = {"kind": kinds} if kinds else {}
        patterns = [p for p in group if p.role in _PATTERNS or is_glob(p.plain) and p in words]
        if len(words) == 1 and not patterns and self._is_literal(words[0]):
            patterns = words
        words = [phrase for phrase in words if phrase not in patterns]
        values |= {"name": _name_patterns(patterns)} if patterns else {}
        it = next((p for p in group if p.role == "it" and (p.paths or self.scope.results)), None)
        if it and not (
            words and words[0].role == "file" and not it.paths and not self._among(it, words)
        ):
            is_filtered = bool(values or words or self.request.all(*CONDITIONS))
            referred = self._referred(it, is_filtered=is_filtered)
            return (self._only(self._among(it, words)) if words else referred) | values
        if words:
            return self._named(_as_one(words), values)
        if patterns and not self.is_deep and not self.pick(self._in_place(values)):
            deeper = self._only(self.places or [self.scope.cwd]) | values
            return self._only(self._of_one_place(patterns[0], self.paths(deeper, deep=True)))
        if not values:
            self.request = self.request.without("it")
            is_these = re.search("these|이것|이거|여기", group[0].text.lower())
            self.places = self.places or (
                [self.scope.cwd] if is_these and self.speech.takes == "place" else []
            )
            return self._unnamed()
        return self._in_place(values)

    def _among(self, it: Phrase, words: list[Phrase]) -> list[str]:
        return self.scope.lookup(_as_one(words), list(it.paths) or self.scope.results)

    def _kind(self, phrase: Phrase, group: list[Phrase]) -> str | None:
        """A word for a kind is a name where something is called just that, and nothing else said."""
        if phrase.paths or phrase.role not in ("kind", "file", "part") or phrase.is_quoted:
            return None
        kind = kind_of(phrase.plain)
        if phrase.role == "kind" or not kind:
            return kind
        is_name = any(
            m.is_whole or phrase.role == "part"
            for m in self.scope.matches(phrase.plain, self.places)
        )
        return None if is_name and len(group) == 1 else kind

    def _is_literal(self, phrase: Phrase) -> bool:
        is_said = phrase.is_quoted or self.request.says(cue("about_names"))
        everywhere = self._only(self.places or [self.scope.top]) | {"name": [f"*{phrase.plain}*"]}
        return phrase.role == "part" and is_said and bool(self.pick(everywhere, deep=True))

    def _named(self, phrase: Phrase, values: Values) -> Values:
        scope, strictly = self.scope, self.speech.removes
        if (names := range_in(phrase.plain)) and not phrase.paths:
            found = [ground(phrase.saying(name), scope, within=self.places) for name in names]
            if found[0] and found[-1]:
                starts = found[0] if len(found[0]) == 1 else found[-1]
                return self._only([p for paths in found if paths for p in sibling(paths, starts)])
        if not phrase.paths and (values or self._is_several(phrase)):
            if several := self._several(phrase, values):
                return several
            if values or says_folder(phrase):
                raise not_found(phrase, scope)
        wanted: Wanted = (
            "file" if self.speech.takes == "each" and not says_folder(phrase) else "any"
        )
        of_kind = (
            [
                m.path
                for m in scope.matches(phrase.plain, self.places)
                if folded(m.path).endswith(self.speech.of_kind)
            ]
            if self.speech.of_kind and not phrase.paths
            else []
        )
        paths = (
            scope.lookup(phrase, of_kind)
            if of_kind
            else ground(phrase, scope, wanted, self.places, strictly=strictly)
        )
        paths = paths or ground(phrase, scope, "any", self.places, strictly=strictly)
        if not paths and self.speech.verb in ("find", "count"):
            return self._in_place({"name": [phrase.plain]})
        if not paths and self.speech.verb == "grep" and phrase.role == "part":
            return self._only(self.places or [scope.cwd])
        if not paths:
            raise not_found(phrase, scope)
        return (
            {"tied": (phrase, paths)} if len(paths) > 1 and not phrase.paths else self._only(paths)
        )

    def _is_several(self, phrase: Phrase) -> bool:
        """The sentence's number decides between a set and a choice."""
        request, last = self.request, phrase.plain.lower().rpartition(" ")[2]
        if split_extension(last)[1] or (says_folder(phrase) and phrase.role == "file"):
            return False
        if phrase.role != "file" or self.speech.verb in ("find", "count"):
            return self.speech.takes != "each" or bool(request.all("top", "all", "count"))
        is_counted = any(count_in(p.text) != 1 for p in request.all("count"))
        is_plural = lexicon.singular(last) != last or lexicon.has("plural_after", phrase.after)
        is_alone = len(request.all("file")) == 1
        if not (is_plural or (is_alone and (is_counted or request.all("all", *CONDITIONS)))):
            return False
        best = best_of(self.scope.matches(phrase.plain, self.places))
        spelled = [m for m in best if folded(last) in folded(split_path(m.path)[1])]
        is_one = len(spelled) == 1 and (spelled[0].is_whole or lexicon.singular(last) != last)
        return not is_one

    def _several(self, phrase: Phrase, values: Values) -> Values | None:
        """The files that the words describe. Failing any, those of the folder that they name."""
        scope, speech = self.scope, self.speech
        wants_folders = self.filters.get("type") == "folders" or says_folder(phrase)
        found = scope.matches(phrase.plain, self.places)
        least = min(Fit.TRANSLATED, max((match.fit for match in found), default=Fit.TYPO))
        fitting = [match for match in found if match.fit >= least]
        folders = [match for match in fitting if scope.is_folder(match.path)]
        kinds = endings(values.get("kind", [])) or ""
        files = [m for m in fitting if m not in folders and folded(m.path).endswith(kinds)]
        chosen = folders if wants_folders else [m for m in files if m.named] or files
        if speech.verb == "grep":
            return self._searched(phrase, [match.path for match in chosen + folders], values)
        if not chosen or (wants_folders and values):
            places = [match.path for match in best_of(folders)]
            if len(places) > 1 and speech.changes:
                raise which(phrase, places)
            is_contents = values or phrase.role != "file" or speech.takes == "place"
            return (
                self._only(places) | (values or {"type": "files"})
                if places and is_contents
                else None
            )
        paths = self._of_one_place(phrase, sorted(match.path for match in chosen))
        is_one = phrase.role == "file" and not self._is_several(phrase)
        if speech.changes and (
            (is_one and len(paths) > 1) or (speech.removes and least < Fit.TRANSLATED)
        ):
            raise which(phrase, paths, or_all=True)
        if wants_folders and speech.takes == "place":
            names = sorted({f"={split_path(path)[1]}" for path in paths})
            return self._only(self.places or [scope.top]) | {"name": names, "type": "folders"}
        by_name = (
            self._only([split_path(paths[0])[0]])
            | {"name": [lexicon.singular(phrase.plain)]}
            | values
        )
        is_shorter = len(paths) > _MOST_LISTED and self.paths(by_name) == paths
        return (
            by_name
            if is_shorter
            else self._only(paths) | {k: values[k] for k in values.keys() & {"name"}}
        )

    def _searched(self, phrase: Phrase, paths: list[str], values: Values) -> Values:
        """A word for a sort of document never hides a match silently, nor all of them."""
        everywhere = self._only(self.places or [self.scope.cwd]) | values
        text = {"contains": [p.plain for p in self.request.all("text")]}
        if not paths or not self.pick(self._only(paths) | values | text):
            return everywhere
        self.scope.notes.append(
            tr(
                f'Only files and folders named like "{phrase.plain}" were searched.',
                f'이름이 "{phrase.plain}"에 맞는 파일과 폴더에서만 찾았습니다.',
            )
        )
        return self._only(paths) | values

    def _of_one_place(self, phrase: Phrase, paths: list[str]) -> list[str]:
        """Those at hand, if there are any. A removal from several other folders is a question."""
        scope = self.scope
        for place in filter(
            None, self.places[:1] * (len(self.places) == 1) or (scope.focus, scope.cwd)
        ):
            if self.filters.get("recursive") is None and self.speech.deep and place == scope.focus:
                continue
            inside = [path for path in paths if is_within(path, place)]
            direct = [path for path in inside if split_path(path)[0] == place]
            if (direct and not self.is_deep) or self.filters.get("recursive") is False:
                return direct
            if inside and place != scope.top:
                paths = inside
                break
        folders = sorted({split_path(path)[0] for path in paths})
        is_said = self.is_deep or self.places or self.request.all("all")
        if len(folders) > 1 and self.speech.removes and not is_said:
            by_folder = [[path for path in paths if split_path(path)[0] == f] for f in folders]
            raise Unclear(str(which(phrase, [])), phrase.role, phrase, [*by_folder, paths])
        return paths

    def _spared(self, values: Values) -> Values:
        for phrase in self.request.all("except"):
            if rank := spared_rank(phrase):
                values = values | rank[0]
                continue
            picked = self.paths(values)
            inner = [p for folder in picked for p in self.scope.names.beneath(folder)]
            if kind := None if phrase.paths else kind_of(phrase.plain):
                values = values | {"except_kind": [*values.get("except_kind", ()), kind]}
            elif re.fullmatch(
                r"(?:the )?(?:sub-?|하위 ?)?(?:folders|폴더들?)", phrase.plain.lower()
            ):
                values = values | {"type": "files", "recursive": False}
            elif spared := self._to_spare(phrase, picked, inner):
                values = self._without(values, picked, spared)
            elif not self.scope.matches(phrase.plain):
                raise not_found(phrase, self.scope)
        return values

    def _to_spare(self, phrase: Phrase, picked: list[str], inner: list[str]) -> list[str]:
        """When in doubt, more is spared."""
        if phrase.paths or is_glob(phrase.plain):
            everything = {"paths": self.scope.labels(picked), "name": [phrase.plain]}
            return list(phrase.paths) or self.paths(everything)
        found = [match for match in self.scope.matches(phrase.plain) if match.named]
        least = Fit.EXACT if split_extension(phrase.plain)[1] else Fit.TRANSLATED
        near = [
            m
            for m in found
            if m.path in {*picked, *inner} or any(is_within(p, m.path) for p in picked)
        ]
        near = [
            m for m in near if not all(is_within(p, m.path) for p in picked) or len(picked) == 1
        ] or near
        sure = [match.path for match in near if match.fit >= least]
        return sure or self.scope.lookup(phrase, picked) or [match.path for match in near]

    def _without(self, values: Values, picked: list[str], spared: list[str]) -> Values:
        if values.keys() == {"paths"} and self.speech.takes != "place":
            if set(spared) <= set(picked):
                return self._only([path for path in picked if path not in spared])
            values = values | {"type": "all"}
        shown = [self.scope.paths.view.bounds.show(path) for path in spared]
        return values | {"except": [*values.get("except", ()), *shown]}

    def _check_count(self) -> None:
        ranks = [self.values.get(rank) for rank in lexicon.tables()["rank"]]
        counts = [] if any(ranks) or not self.speech.changes else self.request.all("count")
        if (
            self.speech.changes
            and max(filter(None, ranks), default=0) > 1
            and not re.search(r"\d", self.request.text)
            and not any(count_in(p.text) for p in self.request.all("count", "top"))
        ):
            self.doubts += [Doubt("unsupported", p.text) for p in self.request.all("top")]
        for phrase in counts:
            said = count_in(phrase.text)
            is_of_copies = said == 1 and self.speech.verb in ("cp", "zip", "dedupe")
            if not is_of_copies and not self.request.all("except") and said != len(self.pick()):
                self.doubts.append(Doubt("count", phrase.text))


def _with_kept_subject(request: Request) -> Request:
    """In "keep only the newest 견적서", the others of that name are what the request is about."""
    for phrase in request.all("except"):
        if (rank := spared_rank(phrase)) and rank[1]:
            request = request.plus(Phrase("part", rank[1]))
    return request


def _lists(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Cut where one listed thing ends and the next begins. Listed kinds stay together."""
    groups = [phrases[:1]] if phrases else []
    for first, second in pairwise(phrases):
        between = gap(first, second)
        are_names = {first.role, second.role} == {"file"} or (
            bool(first.paths or second.paths) and "it" not in (first.role, second.role)
        )
        is_listed = (
            are_names
            or between is None
            and first.role == second.role
            or lexicon.has("listed", between or "")
        )
        is_alike = first.role == second.role and first.role in ("kind", *_PATTERNS)
        groups += [[second]] if is_listed and not is_alike else []
        groups[-1] += [] if groups[-1][-1] is second else [second]
    return groups


def _as_one(group: list[Phrase]) -> Phrase:
    if len(group) == 1:
        return group[0]
    role = "part" if any(phrase.role in ("part", "kind") for phrase in group) else group[0].role
    text = " ".join(phrase.plain for phrase in group)
    return structs.replace(group[0], role=role, text=text, after=group[-1].after)


def _name_patterns(phrases: list[Phrase]) -> list[str]:
    texts = {phrase.role: phrase.plain.strip("*") for phrase in phrases}
    if texts.keys() == {"starts", "ends"}:
        return [f"{texts['starts']}*{texts['ends']}", f"{texts['starts']}*{texts['ends']}.*"]
    patterns = []
    for phrase in phrases:
        is_whole = is_glob(phrase.plain) or phrase.role == "named"
        pattern = (
            phrase.plain if is_whole else _PATTERNS.get(phrase.role, "*{}*").format(phrase.plain)
        )
        patterns += (
            [pattern, f"{pattern}.*"] if phrase.role == "ends" and "." not in pattern else [pattern]
        )
    return patterns
