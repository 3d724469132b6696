"""Grouping terms into clauses, each of which asks for one thing."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from msgspec.structs import replace

from bot.engine import Refusal
from bot.features.plans.reading.terms import Term
from languages import tr

VERBS = ("place", "attack", "kill", "move", "trade", "game's verb")
AMOUNTS = ("number", "all", "half", "min")
_OBJECTS = ("name", "region", "card", "marker")
_JOINTS = ("break", "then", "and", "after")
_WITH = ("with", "w", "using")
_SAVING = ("keep", "keeping", "save", "saving", "hold back", "leave", "leaving")
_EXCEPT = ("except", "but", "all but")
_UNTIL = ("until", "till", "til", "unless")
_POLITE = ("can you", "can u", "could you", "could u", "would you", "will you", "please", "pls")

# The writer's territories. It is None in the set-up, when any may become theirs.
Own = Container[str] | None


class NoOrder(Refusal):
    """A question, a negation or small talk."""


@dataclass
class Clause:
    # One of `VERBS`, or "end". A game's own verb stands here under its name.
    verb: str
    # What was said, a phrase at a time. Commas, `and` and `then` part the phrases.
    phrases: list[list[Term]] = field(default_factory=list)

    @property
    def terms(self) -> list[Term]:
        return [term for phrase in self.phrases for term in phrase]

    @property
    def typed(self) -> str:
        return ", ".join(" ".join(term.typed for term in phrase) for phrase in self.phrases)

    @property
    def as_written(self) -> str:
        """In the writer's language, where `typed` is in English."""
        return ", ".join(" ".join(map(_as_written, phrase)) for phrase in self.phrases)

    def of_kind(self, *kinds: str) -> list[Term]:
        return of_kind(self.terms, *kinds)


def of_kind(terms: Sequence[Term], *kinds: str) -> list[Term]:
    return [term for term in terms if term.kind in kinds]


def clauses_of(terms: Sequence[Term], own: Own) -> list[Clause]:
    """In the order in which they are played."""
    phrases = list(_phrases(terms))
    _check_is_order(phrases)
    clauses: list[Clause] = []
    for joint, phrase in phrases:
        last = clauses[-1] if clauses else None
        verb = _verb_of(phrase)
        if verb == "attack" and last and last.verb != "attack":
            phrase = _with_it_named(phrase, last, own)
        if last and _goes_on(last, verb, joint, phrase, own):
            last.phrases.append(phrase)
            last.verb = verb if of_kind(phrase, "game's verb") else last.verb
        elif verb or (verb := _implied_verb(last, phrase, own)):
            # `fortify after taking Peru` is played the other way round.
            clauses.insert(len(clauses) - (joint == "after"), Clause(verb, [phrase]))
    return clauses if own is None else _preparations_first(clauses)


def _with_it_named(phrase: list[Term], last: Clause, own: Own) -> list[Term]:
    """In `play Ladders on Fangorn, then attack it`, `it` is Fangorn."""
    foreign = [term for term in last.of_kind("name") if not _is_own(term, own)]
    if len(foreign) != 1 or last.verb in ("trade", "move", "kill"):
        return phrase
    return [replace(foreign[0]) if term.typed == "it" else term for term in phrase]


def _phrases(terms: Sequence[Term]) -> Iterator[tuple[str, list[Term]]]:
    """Each with the joint before it. A new verb starts a phrase even without one."""
    joint, phrase, is_reason = "break", list[Term](), False
    settled = [*_with_roles_settled(terms), Term("break", "")]
    for term, following in zip(settled, [*settled[1:], settled[-1]], strict=True):
        if term.kind in _JOINTS:
            if phrase:
                yield joint, phrase
            is_opening = not phrase and joint == "break"
            joint, phrase, is_reason = "break" if is_opening else term.kind, [], False
        elif is_reason or term.kind == "reason":
            is_reason = True
        else:
            # In `3 auf Peru setzen`, the verb comes last.
            closes_phrase = (
                term.kind in VERBS and following.kind in _JOINTS and not _verb_of(phrase)
            )
            if not closes_phrase and (cut := _cut_before(term, phrase)) is not None:
                yield joint, phrase[:cut]
                joint, phrase = "then", phrase[cut:]
            phrase.append(term)


def _with_roles_settled(terms: Sequence[Term]) -> Iterator[Term]:
    """The terms, with those whose part depends on what stands beside them made plain."""
    terms = _with_floors_after_their_word(terms)
    for at, term in enumerate(terms):
        yield replace(term, kind=_role(terms, at))


def _with_floors_after_their_word(terms: Sequence[Term]) -> list[Term]:
    """`3 Armeen behalten` is put in the order of `keep 3 armies`."""
    ordered: list[Term] = []
    for at, term in enumerate(terms):
        if term.kind != "keep":
            ordered.append(term)
            continue
        rest = takewhile(lambda each: each.kind not in _JOINTS, terms[at + 1 :])
        before = [each.kind for each in ordered[-2:]]
        size = 1 if before[-1:] == ["number"] else 2 * (before == ["number", "army"])
        is_last = all(each.kind == "filler" for each in rest)
        ordered.insert(len(ordered) - size * is_last, term)
    return ordered


def _role(terms: Sequence[Term], at: int) -> str:
    term = terms[at]
    rest = list(takewhile(lambda t: t.kind not in (*_JOINTS, *_OBJECTS), terms[at + 1 :]))
    has_object = bool(of_kind(terms[at + 1 + len(rest) :][:1], *_OBJECTS))
    if term.kind == "stop" and of_kind(rest, "number"):
        return "keep"
    is_saved = any(t.typed in _SAVING for t in terms[max(at - 3, 0) : at])
    if term.kind == "cards" and is_saved:
        return "filler"
    if term.typed in _SAVING and of_kind(rest[:3], "cards"):
        return "filler"
    if term.kind == "finish":
        return "kill" if has_object or of_kind(rest, "owner") else "end"
    if term.typed in ("retreat", "bail") and has_object:
        return "move"
    if term.typed == "down to" and has_object and not of_kind(rest, "number"):
        return "to"
    if term.typed == "blitz" and not has_object and of_kind(terms[:at], "name"):
        return "keyword"
    if term.typed == "once" and not of_kind(rest, *VERBS, "filler", "owner"):
        return "after" if has_object and not rest else "single"
    if term.typed in _EXCEPT and has_object and not of_kind(rest, *AMOUNTS, *VERBS, "keep"):
        return "negation"
    if term.typed == "up" and [each.kind for each in rest[:2]] == ["to", "number"]:
        return "unknown"
    if term.kind == "abstaining":
        return "negation" if has_object else "filler"
    if (term.typed == "no" and not of_kind(rest[:1], "piece")) or _is_english_no(terms, at):
        return "negation"
    if term.typed in _WITH and of_kind(rest, *AMOUNTS):
        return "filler"
    if term.kind in ("move", "place", "if") and _is_within_floor(terms, at):
        return "filler"
    return term.kind


def _is_english_no(terms: Sequence[Term], at: int) -> bool:
    """In `5 no Peru` a Portuguese reader means "on". In `5 brazil, no peru` they may well not."""
    if terms[at].written != "no" or terms[at].typed == "no":
        return False
    opens_clause = at == 0 or terms[at - 1].kind in _JOINTS
    clause = list(takewhile(lambda term: term.kind not in _JOINTS, terms[at:]))
    is_all_english = all(term.written in ("", "no", term.typed) for term in terms)
    return opens_clause and is_all_english and not of_kind(clause, *AMOUNTS)


def _is_within_floor(terms: Sequence[Term], at: int) -> bool:
    """Whether the term stands between a floor's first word and its number, as `get` does in
    `stop if I get down to 5`."""
    ends = (*_JOINTS, *_OBJECTS, "number")
    before = takewhile(lambda term: term.kind not in ends, reversed(terms[:at]))
    end = next((term.kind for term in terms[at:] if term.kind in ends), "")
    return end == "number" and any(t.kind == "stop" or t.typed in _UNTIL for t in before)


def _cut_before(term: Term, phrase: list[Term]) -> int | None:
    """Where the phrase so far ends, if this term belongs to the next."""
    verb = _verb_of(phrase)
    if term.kind == "end" or verb == "end":
        return len(phrase) if verb or of_kind(phrase, *_OBJECTS) else None
    if verb == "trade" and term.kind == "to" and phrase[-1].kind in (*AMOUNTS, "army"):
        return max(n for n, t in enumerate(phrase) if t.kind in ("trade", "cards")) + 1
    if term.kind not in VERBS or (term.typed == "blitz" and verb == "attack"):
        return None
    if not verb:
        is_placing = of_kind(phrase, *AMOUNTS, "army") and not of_kind(phrase, "from")
        return len(phrase) if is_placing and phrase[-1].kind == "name" and phrase[1:] else None
    said = phrase[min(n for n, t in enumerate(phrase) if t.kind in (*VERBS, "cards", "card")) :]
    if not of_kind(said, *_OBJECTS) and verb != "trade":
        return None
    # In `place on Siam India attacks China`, India belongs to the attack.
    has_subject = term.typed.endswith("s") and len(of_kind(said, "name")) > 1
    return len(phrase) - (has_subject and phrase[-1].kind == "name")


def _verb_of(phrase: Sequence[Term]) -> str:
    kinds = [term.kind for term in phrase]
    has_object = bool(of_kind(phrase, *_OBJECTS, "owner"))
    if "trade" in kinds or ("cards" in kinds and not has_object and "for" not in kinds):
        return "trade"
    if own := of_kind(phrase, "game's verb"):
        return own[0].meanings[0]
    if "card" in kinds:
        return "card"
    if "end" in kinds or ("stop" in kinds and not has_object):
        return "end"
    if "kill" in kinds or ("out" in kinds and "attack" in kinds):
        return "kill"
    return next((verb for verb in ("place", "attack", "move") if verb in kinds), "")


def _check_is_order(phrases: Sequence[tuple[str, list[Term]]]) -> None:
    terms = [term for _, phrase in phrases for term in phrase]
    is_request = any(f" {words} " in f" {Clause('', [terms]).typed} " for words in _POLITE)
    if any(term.typed != "?" or not is_request for term in of_kind(terms, "question")):
        raise NoOrder(tr("That looks like a question."))
    if found := of_kind(terms, "negation"):
        raise NoOrder(
            tr(
                "That has `{as_written}` in it. Tell me only what to do.",
                as_written=_as_written(found[0]),
            )
        )
    if found := of_kind(terms, "doubt"):
        raise NoOrder(
            tr(
                "That has `{as_written}` in it. Tell me just what to do this turn.",
                as_written=_as_written(found[0]),
            )
        )
    if of_kind(terms, "single"):
        raise Refusal(tr("Every attack in a plan is a blitz. For a single roll, use `/attack`."))
    for _, phrase in phrases:
        at = next((n for n, term in enumerate(phrase) if term.kind in VERBS), 0)
        # In `Rot angreifen`, whoever stands before the verb is its object.
        is_verb_last = at == len(phrase) - 1 and _as_written(phrase[at]) != phrase[at].typed
        is_subject = at and of_kind(phrase[:1], "owner") and not is_verb_last
        if of_kind(phrase[:at], "others") or is_subject:
            raise NoOrder(tr("That seems to be about somebody else's turn."))
        if of_kind(phrase, "if") and not of_kind(phrase, "number"):
            raise Refusal(tr("The only conditions that I follow are `if 70%` and `keep 4`."))


def _as_written(word: Term) -> str:
    return word.written or word.typed


def _goes_on(last: Clause, verb: str, joint: str, phrase: list[Term], own: Own) -> bool:
    """Whether the phrase only adds to the clause before it."""
    names = of_kind(phrase, "name")
    has_amount = bool(of_kind(phrase, *AMOUNTS, "army"))
    is_attack = last.verb in ("attack", "kill") or (last.verb == "move" and _leads_out(last, own))
    if not of_kind(phrase, *_OBJECTS, "owner"):
        if of_kind(phrase, "game's verb"):
            return last.verb == "move" and not is_attack
        if verb in ("attack", "move"):
            # `and take it`, or `move half in`.
            return is_attack
        return not verb and last.verb != "end" and (last.verb != "trade" or _names_cards(last))
    if verb == "move" and is_attack and has_amount and not of_kind(phrase, "from"):
        # `take Peru and move 3 into Peru`.
        return [term.meanings for term in names] == [t.meanings for t in last.of_kind("name")][-1:]
    if verb or not names:
        return False
    mine = [term for term in names if _is_own(term, own)]
    if not last.of_kind(*_OBJECTS, "owner") and not (last.verb == "trade" and _names_cards(last)):
        return last.verb not in ("end", "trade") or (joint == "and" and len(names) > 2)
    if last.verb == "trade":
        return _names_cards(last) and len(last.of_kind("name")) < 3 and not has_amount
    if last.verb == "place":
        return len(mine) == len(names) and (has_amount or len(names) == 1 or joint == "and")
    if is_attack and own is None:
        return not has_amount
    if is_attack:
        # `attack Peru and Argentina from Brazil`.
        lacks_origin = not any(_is_own(term, own) for term in last.of_kind("name"))
        is_floor = bool(of_kind(phrase, "keep"))
        if last.of_kind("half", "min") and not mine:
            # That is said of the territory before, so the path is cut there.
            return False
        return (
            not mine
            or is_floor
            or (lacks_origin and joint == "and" and bool(of_kind(phrase, "from")))
        )
    if last.verb == "move":
        return len(last.of_kind("name")) == 1
    return last.verb != "end" and not (has_amount and len(names) == 1)


def _names_cards(clause: Clause) -> bool:
    said = [t for t in clause.of_kind("name", "number", "keyword") if t.typed != "best"]
    return bool(said) and not clause.of_kind("cards")


def _is_own(term: Term, own: Own) -> bool:
    return own is None or any(name in own for name in term.meanings)


def _leads_out(clause: Clause, own: Own) -> bool:
    return not all(_is_own(term, own) for term in clause.of_kind("name"))


def _implied_verb(last: Clause | None, phrase: list[Term], own: Own) -> str:
    """The verb of a phrase that has none. An aside has none at all."""
    names, kinds = of_kind(phrase, "name"), {term.kind for term in phrase}
    if "piece" in kinds and names:
        return "place"
    if not names:
        if "region" in kinds or "owner" in kinds:
            is_aim = last and "for" not in kinds and ("region" in kinds or last.verb == "kill")
            return "kill" if is_aim else ""
        return "move" if kinds & {*AMOUNTS} and not last else ""
    is_shared_out = kinds & {*AMOUNTS, "army", "split"}
    has_two_ends = len(names) == 2 and len(of_kind(phrase, *AMOUNTS)) < 2 and "all" not in kinds
    if "from" in kinds or (has_two_ends and "split" not in kinds):
        return "move"
    if is_shared_out and all(_is_own(term, own) for term in names):
        return "place"
    if is_shared_out:
        is_name_first = of_kind(phrase, "name", *AMOUNTS, "army", "split")[0].kind == "name"
        return "move" if len(names) > 1 or (last and is_name_first) else "place"
    return "move" if last or len(names) > 1 or phrase[0].kind == "to" else ""


def _preparations_first(clauses: list[Clause]) -> list[Clause]:
    """The first trade and placing come before the fighting, however late they are said."""
    for verb, followers in (("place", ("attack", "kill")), ("trade", ("place", "attack", "kill"))):
        verbs = [clause.verb for clause in clauses]
        if verb in verbs:
            at = verbs.index(verb)
            to = min([at, *(verbs.index(later) for later in followers if later in verbs)])
            # After a rival is put out, their cards may be traded in mid-turn.
            if verb == "place" and "trade" in verbs[to:at] and "kill" in verbs[to:at]:
                break
            clauses.insert(to, clauses.pop(at))
    return clauses
