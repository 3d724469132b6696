"""Reading a plan from plain words. It is a grammar, and it asks rather than guess.

`terms` finds the words, `clauses` groups them, `meanings` turns each clause into orders as they
would be typed, and `orders` reads those as steps.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game, Refusal
from bot.engine.cards.sets import owes_trade
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import MOST_STEPS, Advance, Steps
from bot.engine.plans.writing import with_path_grown, with_step
from bot.features.plans.goals import goal_named
from bot.features.plans.reading import meanings
from bot.features.plans.reading.clauses import AMOUNTS, Clause, NoOrder, clauses_of
from bot.features.plans.reading.meanings import Meaning, Situation, names_in
from bot.features.plans.reading.orders import read_step
from bot.features.plans.reading.terms import Dictionary, Term
from bot.features.plans.words import format_steps
from bot.games.registry import unit_of
from bot.orders.completion import complete
from bot.orders.parsing.tokens import quoted
from bot.orders.verb import Order, Question
from bot.orders.verbs import COMMON_VERBS, END
from bot.ui.formatting import colour_name
from languages import listed, local_name, local_names, tr

MAX_PLAN_LENGTH = 4000
_MOST_READINGS = 60
_MOST_CHOICES = 5


class Unclear(Refusal):
    """The writer has to choose. Read the text again, with their choice among the answers."""

    def __init__(self, question: str, choices: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.choices = choices


class Reading(Struct, frozen=True):
    steps: Steps
    # The misspelt names, each with what it was taken for.
    corrections: dict[str, str]


def read_plan(
    text: str,
    seen: Game,
    player: str,
    steps: Steps = (),
    people: Mapping[str, str] = {},
    answers: Sequence[str] = (),
    *,
    has_aids: bool = True,
) -> Reading:
    """Those steps, and then the ones in the text. `people` has the players' names, by colour."""
    if len(text) > MAX_PLAN_LENGTH:
        raise Refusal(
            tr(
                "{typed} is too long. Keep it to {max_plan_length:,} characters.",
                typed=quoted(text),
                max_plan_length=MAX_PLAN_LENGTH,
            )
        )
    terms = Dictionary(seen, people).terms_in(text)
    reader = _Reader(seen, player, steps, answers, has_aids)
    start = preview(seen, player, steps).game
    own = start.friendly_territories(player) if seen.round else None
    clauses = clauses_of(terms, own)
    unknown = [term.typed for c in clauses for term in c.of_kind("unknown")] or [
        term.typed for term in terms if term.kind == "unknown" and _is_outside_reasons(term, terms)
    ]
    if not any(
        c.of_kind("name", "region", "card", "attack", "kill") or not unknown for c in clauses
    ):
        raise NoOrder(tr("I found no order in that."))
    if len(clauses) > MOST_STEPS:
        raise Refusal(tr("A plan holds up to {most_steps} steps.", most_steps=MOST_STEPS))
    if unknown:
        reader.confirm_without(unknown, clauses)
    reader.read(clauses)
    return Reading(reader.steps, reader.corrections)


def goes_on_from_plan(text: str, seen: Game) -> bool:
    """Whether the text opens with `then` or the like, or only ends the turn."""
    terms = Dictionary(seen, {}).terms_in(text[:MAX_PLAN_LENGTH])
    kinds = [t.kind for t in terms if t.kind not in ("filler", "break") and t.typed != ","]
    return kinds[:1] in (["then"], ["and"]) or (
        bool(kinds) and {*kinds} <= {"end", "finish", "stop"}
    )


def _is_outside_reasons(term: Term, terms: Sequence[Term]) -> bool:
    before = reversed(terms[: next(n for n, each in enumerate(terms) if each is term)])
    opening = next((t for t in before if t.kind in ("reason", "break", "and", "then")), term)
    return opening.kind != "reason"


class _Reader:
    def __init__(
        self, seen: Game, player: str, steps: Steps, answers: Sequence[str], has_aids: bool
    ) -> None:
        self._has_aids = has_aids
        self._seen, self._player, self._answers = seen, player, list(answers)
        self._verbs = {verb.name: verb for verb in (*unit_of(seen).verbs, END)}
        self._first = len(steps)
        self._nearby: list[str] = []
        self.steps = steps
        self.corrections: dict[str, str] = {}

    def confirm_without(self, unknown: Sequence[str], clauses: Sequence[Clause]) -> None:
        """Name the words that are not known, with what is understood without them."""
        if self._answers:
            return
        trial, choices = (
            _Reader(self._seen, self._player, self.steps, (), self._has_aids),
            [tr("That is my plan")],
        )
        try:
            trial.read(clauses)
        except Unclear:
            choices = [tr("Go on without it")]
        except Refusal:
            choices = []
        words = listed(map(quoted, list(dict.fromkeys(unknown))[:3]), "or")
        named = tr("I do not know {words}.", words=words)
        understood = "; ".join(format_steps(self._seen, self._player, trial.steps)[self._first :])
        told = (
            tr("{named} I understood: {understood}.", named=named, understood=understood[:1000])
            if understood
            else named
        )
        raise Unclear(told, choices)

    def read(self, clauses: Sequence[Clause]) -> None:
        own = self._now().game.territories_of(self._player)
        named = (name for clause in clauses for name in names_in(clause.terms))
        self._nearby = [name for name in named if name in own][:1]
        for clause in clauses:
            number = len(self.steps) + 1
            try:
                self._read(self._with_names_settled(clause))
            except Unclear:
                raise
            except Refusal as refusal:
                cause = refusal.cause if isinstance(refusal, Question) else str(refusal)
                raise Refusal(
                    tr(
                        "Step {number}, {typed}: {cause}",
                        number=number,
                        typed=quoted(clause.as_written),
                        cause=cause,
                    )
                ) from refusal

    def _now(self) -> Situation:
        return Situation(
            preview(self._seen, self._player, self.steps).game, self._player, self.steps
        )

    def _choose(self, question: str, choices: Sequence[str]) -> int:
        # By its words, since the board may have changed while the writer was choosing.
        for answer in (answer for answer in self._answers if answer in choices):
            self._answers.remove(answer)
            return choices.index(answer)
        raise Unclear(question, choices)

    def _with_names_settled(self, clause: Clause) -> Clause:
        """The clause with one meaning for each name: the only one that works, or else as asked."""
        named = names_in(clause.terms)
        if not named or (clause.verb in ("attack", "kill") and all(map(self._now().holds, named))):
            clause = _with(
                clause, {id(t): replace(t, kind="name") for t in clause.of_kind("marker")}
            )
        names = clause.of_kind("name", "region", "card")
        doubtful = [term for term in names if len(term.meanings) > 1 or term.is_far_off]
        if prod(len(term.meanings) for term in doubtful) > _MOST_READINGS:
            raise Refusal(
                tr(
                    "{typed} could be many things. Type more of each name.",
                    typed=quoted(doubtful[0].typed),
                )
            )
        readings = {
            chosen: _with(
                clause,
                {id(t): replace(t, meanings=(n,)) for t, n in zip(doubtful, chosen, strict=True)},
            )
            for chosen in product(*(term.meanings for term in doubtful))
        }
        working = [key for key, each in readings.items() if not doubtful or self._works(each)]
        if not working and len(readings) > 1:
            choices = local_names(doubtful[0].meanings[:_MOST_CHOICES], "or")
            raise Refusal(
                tr(
                    "{typed} could be {choices}, but none of those works.",
                    typed=quoted(doubtful[0].typed),
                    choices=choices,
                )
            )
        working, index = working[:_MOST_CHOICES] or list(readings), 0
        if len(working) > 1 or any(term.is_far_off for term in doubtful):
            asked = listed(quoted(term.typed) for term in doubtful)
            index = self._choose(
                tr("What do you mean by {asked}?", asked=asked), list(map(local_names, working))
            )
        settled = readings[working[index]]
        misspelt = [term for term in settled.terms if term.is_misspelt and not term.is_far_off]
        self.corrections |= {term.typed: term.meanings[0] for term in misspelt}
        return settled

    def _works(self, clause: Clause) -> bool:
        trial = _Reader(self._seen, self._player, self.steps, (), self._has_aids)
        trial._nearby = self._nearby
        try:
            trial._read(clause)
        except Refusal as refusal:
            return isinstance(refusal, Unclear)
        return True

    def _read(self, clause: Clause) -> None:
        now, verb = self._now(), clause.verb
        # `trade my cards` stands for as many sets as have to go.
        while verb != "trade" and now.has_just_traded and owes_trade(now.game, self._player):
            self._take_one_of([Meaning((Order("trade", "best"),))])
            now = self._now()
        names = names_in(clause.terms)
        is_aimed = verb in ("attack", "kill", "move")
        if not self._seen.round and is_aimed:
            is_claim = any(now.game.owners[n] is None for n in names) or not names
            is_claim |= verb == "attack" and None in now.game.owners.values()
            verb, is_aimed = "claim" if is_claim else "place", False
        passable = now.game.rules.passable(now.game, self._player) if is_aimed else ()
        is_hostile = any(not now.holds(name) for name in names)
        is_hostile |= verb != "move" and any(name in passable for name in names)
        is_move = len(set(names)) == 2 and (verb == "move" or clause.of_kind(*AMOUNTS, "army"))
        if is_aimed and (
            clause.of_kind("region", "owner") and not (names and verb == "move") and not is_hostile
        ):
            self._aim(clause, now)
        elif is_aimed and (is_hostile or (verb != "move" and not is_move)):
            self._attack(clause, now)
        else:
            self._take_one_of(list(self._meanings(verb, clause, now)))

    def _meanings(self, verb: str, clause: Clause, now: Situation) -> Iterator[Meaning]:
        names = names_in(clause.terms)
        is_from = bool(clause.of_kind("from")) and meanings.origin_in(clause.terms, now)
        if verb == "end":
            if not self._seen.round and self.steps:
                return
            if self._seen.round and now.in_hand:
                yield Meaning((Order("place", "spread"), Order("end")), now.where_to_place)
            else:
                yield Meaning((Order("end"),))
        elif verb == "move" and not names and not now.in_hand:
            amounts = [str(term.number or term.kind) for term in clause.of_kind(*AMOUNTS)]
            yield Meaning((Order("occupy", " ".join(amounts)),))
        elif (verb == "place" and not (is_from and len(names) == 2)) or (
            verb == "move" and len(names) < 2 and now.in_hand and not is_from
        ):
            is_back = any(term.typed == "back" for term in clause.terms)
            yield Meaning((self._placing(clause, now),), now.where_to_place if is_back else "")
        elif verb in ("place", "move", "attack", "kill"):
            yield from meanings.moves(clause, now)
        elif (
            verb == "trade"
            and not clause.of_kind("name", "keyword", "army")
            and len(clause.of_kind("number")) < 3
        ):
            yield Meaning((Order("trade", "best"),))
        else:
            yield from self._of_verb(verb, clause, now)

    def _placing(self, clause: Clause, now: Situation) -> Order:
        if clause.of_kind("region") and not clause.of_kind("name"):
            raise Refusal(
                tr(
                    "Name the {territories} that they go on.",
                    territories=now.game.words.territory.plural,
                )
            )
        # A piece is placed by a verb of its own, which has its name.
        for piece in clause.of_kind("piece"):
            if verb := self._verbs.get(piece.typed):
                return Order(verb.name, now.written(*names_in(clause.terms)))
        return meanings.placing(clause, now, self._nearby)

    def _of_verb(self, name: str, clause: Clause, now: Situation) -> Iterator[Meaning]:
        """The order as it was typed, or else the legal ones that it is the start of."""
        cards = [term.meanings[0] for term in clause.of_kind("card")]
        verb = self._verbs.get(name) or next(v for v in self._verbs.values() if cards[0] in v.names)
        order = meanings.as_typed(verb, clause, now)
        yield (typed := Meaning((order,)))
        if verb not in COMMON_VERBS and isinstance(self._tried(typed), Refusal):
            named = names_in(clause.terms)
            named = [name for name in named if not now.holds(name)] or named
            for text in complete(verb, " ".join([*cards, *named]), now.game, self._player):
                if len(named) < 2 and all(local_name(each) in text for each in (*cards, *named)):
                    yield Meaning((Order(verb.name, text),))

    def _aim(self, clause: Clause, now: Situation) -> None:
        """Take a region, finish a rival off, or attack somebody wherever that can be done."""
        for term in clause.of_kind("region") or clause.of_kind("owner"):
            index = 0
            if len(term.meanings) > 1:
                choices = [colour_name(each) for each in term.meanings]
                index = self._choose(
                    tr("Whom do you mean by {typed}?", typed=quoted(term.typed)), choices
                )
            aim, game = term.meanings[index], now.game
            if term.kind == "region" or (clause.verb == "kill" and aim in game.players):
                name = aim if term.kind == "region" else f"<{aim}>"
                self._add_goal(name, clause)
                continue
            own = game.territories_of(self._player)
            beside = {name for each in own for name in game.board.neighbours[each]}
            if not (targets := tuple(n for n in game.territories_of(aim) if n in beside)):
                raise Refusal(tr("They hold nothing that you border."))
            where = Term("name", term.typed, targets, is_far_off=len(targets) > 1)
            self._attack(self._with_names_settled(_with(clause, {id(term): where})), now)

    def _add_goal(self, name: str, clause: Clause) -> None:
        """A goal chooses its own paths. It takes a threshold, and nothing else is passed over."""
        if not self._has_aids:
            raise Refusal(tr("This game has no aids, so I find no way for you. Name each attack."))
        steps = goal_named(self._seen, self._player, self.steps, name)
        paths = [step for step in steps if isinstance(step, Advance) and step not in self.steps]
        threshold = re.fullmatch(r"(?:if (\d\d?)%)?", meanings.manner_of(clause.phrases))
        if not threshold or not set(names_in(clause.terms)) <= {path.path[0] for path in paths}:
            raise Refusal(
                tr("I choose a goal's paths myself. To say how it is fought, name each attack.")
            )
        self.steps = tuple(
            replace(step, threshold=int(threshold[1]))
            if threshold[1] and isinstance(step, Advance) and step in paths
            else step
            for step in steps
        )

    def _attack(self, clause: Clause, now: Situation) -> None:
        for path in meanings.paths_in(clause, now):
            now = self._now()
            target = names_in(path.terms)[-1]
            # Where no battle can be fought, the game may have a move of its own.
            is_barred = all(
                now.game.rules.attack_ban(now.game, origin, target)
                for origin in now.game.board.ways_in[target]
            )
            own_moves = [
                Meaning((Order(verb.name, now.written(target)),))
                for verb in unit_of(self._seen).verbs[len(COMMON_VERBS) :]
                if is_barred and verb.replaces_attack
            ]
            self._take_one_of(own_moves or list(islice(meanings.attacks(path, now), 8)))

    def _take_one_of(self, options: Sequence[Meaning]) -> None:
        """Add the only meaning that works. If several do, ask."""
        tried = [(meaning, self._tried(meaning)) for meaning in options]
        working = {steps: meaning for meaning, steps in tried if not isinstance(steps, Refusal)}
        if options and not working:
            raise next(found for _, found in tried if isinstance(found, Refusal))
        plans, index = list(working)[:_MOST_CHOICES] or [self.steps], 0
        questions = [meaning.question for meaning in working.values() if meaning.question]
        if len(plans) > 1 or questions:
            before = format_steps(self._seen, self._player, self.steps)
            told = [format_steps(self._seen, self._player, plan) for plan in plans]
            news = [[s for n, s in enumerate(each) if [s] != before[n : n + 1]] for each in told]
            index = self._choose(
                (questions or [tr("Which do you mean?")])[0], [*map("; ".join, news)]
            )
        self.steps = plans[index]

    def _tried(self, meaning: Meaning) -> Steps | Refusal:
        seen, player, steps = self._seen, self._player, self.steps
        try:
            for order in meaning.orders:
                may_be_skipped = any(isinstance(step, Advance) and step.go_on for step in steps)
                if (
                    order.verb == "end"
                    and preview(seen, player, steps).ends_turn
                    and not may_be_skipped
                ):
                    continue
                step = read_step(self._verbs[order.verb], order.text, seen, player, steps)
                if meaning.goes_on and isinstance(step, Advance) and step.threshold is None:
                    steps = with_path_grown(seen, player, steps, step)
                else:
                    steps = with_step(seen, player, steps, step)
        except Refusal as refusal:
            return refusal
        return steps


def _with(clause: Clause, others: Mapping[int, Term]) -> Clause:
    """The clause with other terms in place of those with these ids."""
    return Clause(clause.verb, [[others.get(id(t), t) for t in each] for each in clause.phrases])
