"""The orders that a clause may stand for, given the board and the plan so far."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from msgspec import Struct

from bot.engine import Game, Place, PlaceOffer, Refusal
from bot.engine.plans.steps import Advance, Steps, TradeBest
from bot.engine.turn.manoeuvres import reachable
from bot.features.plans.reading.clauses import AMOUNTS, Clause, of_kind
from bot.features.plans.reading.terms import Term
from bot.orders.ranking import offered
from bot.orders.verb import Order, Verb
from languages import local_name, tr

_MOST_ORIGINS = 4
_VIA = ("via", "through", "thru")
_SPREADING = ("spread", "scatter", "sprinkl", "distribut")


class Meaning(Struct, frozen=True):
    orders: tuple[Order, ...]
    # Why it has to be confirmed even if it is the only one: it adds what was not said.
    question: str = ""
    # Its attack makes the path before it longer.
    goes_on: bool = False


class Situation(Struct, frozen=True):
    """The board as the plan so far leaves it."""

    game: Game
    player: str
    steps: Steps

    @property
    def in_hand(self) -> int:
        return sum(offer.armies for offer in offered(self.game, self.player, PlaceOffer)[:1])

    @property
    def where_to_place(self) -> str:
        return tr(
            "You have {armies} to place first. Where do they go?",
            armies=self.game.words.army(self.in_hand),
        )

    @property
    def has_just_traded(self) -> bool:
        return any(isinstance(step, TradeBest) for step in self.steps[-1:])

    @property
    def last_path(self) -> Advance | None:
        return self.steps[-1] if self.steps and isinstance(self.steps[-1], Advance) else None

    def holds(self, name: str) -> bool:
        return name in self.game.friendly_territories(self.player)

    def written(self, *names: str) -> str:
        return " to ".join(f"t{self.game.board.numbers[name]}" for name in names)


def names_in(terms: Sequence[Term]) -> list[str]:
    return [term.meanings[0] for term in of_kind(terms, "name")]


def as_typed(verb: Verb, clause: Clause, now: Situation) -> Order:
    """The clause without what the verb has no use for."""
    known = verb.keywords_in(now.game)

    def word(term: Term) -> str:
        if term.kind in ("name", "card", "region"):
            return now.written(*term.meanings) if term.kind == "name" else term.meanings[0]
        if term.kind == "number":
            return str(term.number)
        if term.kind in ("any", "all") and verb.name == "claim":
            return "any" if term.kind == "any" or not clause.of_kind("region") else ""
        if term.kind in ("to", "from") or term.typed in known:
            return term.kind if term.kind in ("to", "from") else term.typed
        return ""

    phrases = (" ".join(filter(None, map(word, phrase))) for phrase in clause.phrases)
    return Order(verb.name, ", ".join(filter(None, phrases)))


def placing(clause: Clause, now: Situation, nearby: Sequence[str]) -> Order:
    """`nearby` are the writer's territories that the other clauses name, for `put them there`."""
    names, terms = names_in(clause.terms), clause.terms
    if (
        clause.of_kind("each")
        and not clause.of_kind("all")
        and len(numbers := clause.of_kind("number")) == 1
    ):
        return Order("place", ", ".join(f"{numbers[0].number} {now.written(n)}" for n in names))
    is_spread = any(term.typed.startswith(_SPREADING) for term in clause.of_kind("place"))
    if not names and (is_spread or clause.of_kind("any")):
        return Order("place", "spread")
    is_split = clause.of_kind("split") or (is_spread and len(clause.of_kind("number")) < 2)
    if is_split and len(names) > 1:
        total = next((term.number for term in clause.of_kind("number")), now.in_hand)
        shares = [(total + later) // len(names) for later in reversed(range(len(names)))]
        each = (f"{n} {now.written(name)}" for n, name in zip(shares, names, strict=True) if n)
        return Order("place", ", ".join(each))
    phrases, shared = [], ""
    halves = of_kind(terms, "half")
    for phrase in clause.phrases:
        numbers, said = of_kind(phrase, "number"), []
        for term in phrase:
            if term.kind == "name":
                said.append(now.written(*term.meanings))
            elif term.kind == "number":
                said.append(str(term.number))
            elif term.kind == "half":
                said.append("all" if halves[1:] and term is halves[-1] else "half")
            elif term.kind == "all" and len(numbers) < len(of_kind(phrase, "name")):
                said.append("all")
            elif term.kind == "piece" or term.typed in ("neutral", "neutrals"):
                said.append(term.typed)
        if of_kind(phrase, *AMOUNTS):
            shared = str(numbers[0].number) if numbers and of_kind(phrase, "each") else ""
        phrases.append(" ".join(said if of_kind(phrase, *AMOUNTS) else [shared, *said]).strip())
    if not names and len(nearby) == 1:
        phrases = [" ".join([*phrases, now.written(*nearby)])]
    return Order("place", ", ".join(filter(None, phrases)))


def origin_in(terms: Sequence[Term], now: Situation) -> str | None:
    """The territory after `from`, or else the first of several, if it is the writer's."""
    meant = [term for term in terms if term.kind in ("name", "from", "to")]
    marked = [
        (before.kind, term.meanings[0])
        for before, term in pairwise([Term("", ""), *meant])
        if term.kind == "name"
    ]
    after_from = [name for kind, name in marked if kind == "from" and now.holds(name)]
    if after_from or len(marked) < 2:
        return next(iter(after_from), None)
    if marked[0][0] == "to" and marked[1][0] != "to" and now.holds(marked[1][1]):
        return marked[1][1]
    own = list(dict.fromkeys(name for _, name in marked if now.holds(name)))
    return own[0] if now.holds(marked[0][1]) or len(own) == 1 else None


def paths_in(clause: Clause, now: Situation) -> list[Clause]:
    """The clause as one for each path. A phrase goes on from the last if it borders that."""
    origin, paths, end = origin_in(clause.terms, now), list[list[Term]](), None
    is_each = origin and any(term.typed in ("both", "each") for term in clause.terms)
    for phrase in clause.phrases:
        targets = [t for t in _in_marching_order(phrase) if t.meanings[0] not in (origin, end)]
        goes_on = end and targets and targets[0].meanings[0] in now.game.board.neighbours[end]
        if targets and (is_each or not goes_on):
            paths.append([])
        if targets:
            paths[-1] += targets
            end = targets[-1].meanings[0]
    if not paths:
        raise Refusal(
            tr("Say which {territory} to attack.", territory=now.game.words.territory.singular)
        )
    for path in paths if is_each else paths[:1]:
        path[:0] = [Term("from", "from"), Term("name", origin, (origin,))] if origin else []
    manner = [[term for term in phrase if term.kind != "name"] for phrase in clause.phrases]
    return [Clause("path", [path, *manner]) for path in paths]


def _in_marching_order(phrase: Sequence[Term]) -> list[Term]:
    """Its names. In `Egypt via Congo`, Congo comes first."""
    via = next((n for n, term in enumerate(phrase) if term.typed in _VIA), len(phrase))
    before, after = of_kind(phrase[:via], "name"), of_kind(phrase[via:], "name")
    return before + after if of_kind(phrase[via + 1 :], "to") else after + before


def attacks(path: Clause, now: Situation) -> Iterator[Meaning]:
    """The ways to fight one of `paths_in`."""
    names, manner, game = names_in(path.phrases[0]), manner_of(path.phrases[1:]), now.game
    is_from = path.phrases[0][0].kind == "from"
    last, target = now.last_path, names[is_from]

    def attack(*way: str) -> Order:
        return Order("attack", f"{now.written(*way)} {manner}")

    def forking(*way: str) -> Iterator[Meaning]:
        question = tr(
            "{way} has to keep some back to attack {target} too.",
            way=local_name(way[0]),
            target=local_name(target),
        )
        for amount in ("half", "min"):
            yield Meaning((Order("occupy", amount), attack(*way)), question)

    beside = [n for n in game.territories_of(now.player) if target in game.board.neighbours[n]]
    beside.sort(key=lambda name: -game.armies[name])
    if not is_from and not beside:
        raise Refusal(
            tr(
                "None of your {territories} borders {target} by then.",
                territories=game.words.territory.plural,
                target=local_name(target),
            )
        )
    if now.in_hand:
        for origin in names[:1] if is_from else beside[:_MOST_ORIGINS]:
            way = names if is_from else [origin, *names]
            yield Meaning((Order("place", now.written(origin)), attack(*way)), now.where_to_place)
    elif is_from and last and last.move == "all" and last.path[-2] == names[0]:
        yield from forking(*names)
    elif is_from:
        yield Meaning((attack(*names),))
    elif last and last.path[-1] in beside and last.move == "all":
        yield Meaning((attack(last.path[-1], *names),), goes_on=True)
    else:
        stacks = [name for name in beside if game.armies[name] > 1]
        placed = {p.territory for s in now.steps if isinstance(s, Place) for p in s.placements}
        forks = [last.path[-2]] if last and last.move == "all" and last.path[-2] in beside else []
        favoured = [name for name in stacks if game.armies[name] > game.armies[target] + 1]
        plain = [name for name in stacks if name in placed]
        for origin in plain or (favoured if len(favoured) == 1 and not forks else stacks or beside):
            yield Meaning((attack(origin, *names),))
        for origin in forks if not plain else ():
            yield from forking(origin, *names)


def manner_of(phrases: Sequence[Sequence[Term]]) -> str:
    """What is said of a path besides its way: dice, floor, move in, pieces and threshold."""
    said = []
    for phrase in phrases:
        setting, is_moving = "", bool(of_kind(phrase, "move")) and not of_kind(phrase, "attack")
        for term, following in pairwise([*phrase, Term("", "")]):
            if term.kind in ("keep", "stop"):
                setting = "keep"
            elif term.kind in ("move", "if") and setting != "keep":
                setting = term.kind
            elif term.kind in ("any_odds", "go_on"):
                said.append("if 0%" if term.kind == "any_odds" else "or go on")
            elif _is_without_pieces(term, is_kept=setting == "keep"):
                said.append("alone")
            elif term.kind == "number":
                said.append(_number_of_attack(term, following, setting, is_moving))
                setting = ""
            elif term.kind == "half" or (term.kind == "min" and setting != "keep"):
                said.append(f"move {term.kind}")
    return " ".join(dict.fromkeys(said))


def _is_without_pieces(term: Term, *, is_kept: bool) -> bool:
    return term.typed in ("alone", "without", "no") or (term.kind == "piece" and is_kept)


def _number_of_attack(term: Term, following: Term, setting: str, is_moving: bool) -> str:
    if following.kind == "percent" or (setting == "if" and following.kind != "army"):
        return f"if {term.number}%"
    if following.kind == "piece":
        return f"{term.number} {following.typed}"
    if setting == "keep":
        return f"keep {term.number}"
    if (setting == "move" or is_moving) and following.kind != "keyword":
        return f"move {term.number}"
    if following.kind == "army":
        raise Refusal(
            tr("A blitz uses all that it needs. Say `keep 4` to stop it early, or `move 4`.")
        )
    return str(term.number)


def moves(clause: Clause, now: Situation) -> Iterator[Meaning]:
    """The ways to move armies between the writer's own territories."""
    names, origin = list(dict.fromkeys(names_in(clause.terms))), origin_in(clause.terms, now)
    targets, amount = [name for name in names if name != origin], _amount_moved(clause)
    if len(targets) != 1:
        raise Refusal(tr("Say where from, where to, and how many."))
    own, last = now.game.territories_of(now.player), now.last_path
    if origin:
        origins = [origin]
    elif last and last.path[-1] != targets[0]:
        origins = [last.path[-1]]
    else:
        stacks = sorted(own, key=lambda name: -now.game.armies[name])
        stacks = [name for name in stacks if now.game.armies[name] > 1 and name != targets[0]]
        origins = [name for name in stacks if targets[0] in reachable(now.game, name)] or stacks
    # To move a piece may mean with as few as can be, or with everybody.
    is_escorted = clause.of_kind("piece") and not clause.of_kind("all", "half", "min", "army")
    amounts = [amount]
    if is_escorted and amount.startswith("all") and "alone" not in amount:
        amounts.insert(0, amount.replace("all", "min", 1))
    for name, amount in product(origins[:_MOST_ORIGINS], amounts):
        move = Order("fortify", f"{now.written(name, *targets)} {amount}")
        if now.in_hand:
            yield Meaning((Order("place", now.written(*targets)), move), now.where_to_place)
        else:
            yield Meaning(
                (move,), "" if origin or clause.of_kind("move") else tr("Is that a move?")
            )


def _amount_moved(clause: Clause) -> str:
    amounts, pieces, is_kept = [], [], False
    for term, following in pairwise([*clause.terms, Term("", "")]):
        # What is kept is said straight after the word for keeping.
        is_kept = term.kind == "keep" or (is_kept and term.kind != "name")
        if term.kind == "number" and following.kind == "piece":
            pieces.append(f"{term.number} {following.typed}")
        elif term.kind == "number":
            amounts.append(f"leave {term.number}" if is_kept else str(term.number))
            is_kept = False
        elif term.kind in ("half", "min"):
            amounts.append(term.kind)
        elif _is_without_pieces(term, is_kept=is_kept):
            pieces.append("alone")
    return " ".join([*(amounts or ["all"]), *pieces])
