"""From an order's text to the one legal action that it means."""

from itertools import product
from math import prod

from bot.engine import Action, Game, Refusal, check
from bot.engine.core.play import check_standing
from bot.orders.parsing.lexicon import lexicon_of
from bot.orders.parsing.phrases import TypedPhrase, phrases_of
from bot.orders.parsing.tokens import quoted
from bot.orders.verb import Question, Verb
from languages import listed, local_name, tr

_MOST_READINGS = 600
_MOST_NAMES_SHOWN = 5


def read_order(verb: Verb, order: str, game: Game, player: str) -> Action:
    """`game` is the player's own view, so that no refusal can give anything away."""
    check_standing(game, verb.kind, player)
    verb.check_moment(game, player)
    phrases = cut(verb, order, game)
    check_known(phrases)
    doubtful = [p for p in phrases if p.is_doubtful]
    if prod(len(phrase.meanings) for phrase in phrases) > _MOST_READINGS:
        raise Refusal(tr("{doubt} Type more of each name.", doubt=doubt(doubtful[0])))

    legal: list[Action] = []
    refusals: list[Refusal] = []
    for parts in product(*(phrase.meanings for phrase in phrases)):
        try:
            action = verb.build(game, player, parts)
            check(game, action)
            legal.append(action)
        except Refusal as refusal:
            refusals.append(refusal)

    misspelt = [phrase for phrase in doubtful if phrase.fit == "misspelt"]
    if len(legal) == 1 and not misspelt:
        return legal[0]
    questions = [refusal for refusal in refusals if isinstance(refusal, Question)]
    if not doubtful or (len(questions) == 1 and not legal and not misspelt):
        raise (questions or refusals)[0]
    told = doubt((misspelt or doubtful)[0])
    if likely := legal or [action for question in questions for action in question.likely]:
        raise Question(tr("{told} Which order did you mean?", told=told), likely, cause=told)
    if len({str(refusal) for refusal in refusals}) == 1:
        raise Refusal(f"{told} {refusals[0]}")
    raise Refusal(tr("{told} None of those makes a legal order now.", told=told))


def cut(verb: Verb, order: str, game: Game) -> list[TypedPhrase]:
    order = order.removesuffix(f"({verb.remark})")
    return phrases_of(order, lexicon_of(game.board, verb.names), verb.keywords_in(game))


def check_known(phrases: list[TypedPhrase]) -> None:
    for phrase in phrases:
        if phrase.fit == "unknown":
            raise Refusal(
                tr("{typed} is not a name or a word that fits here.", typed=quoted(phrase.typed))
            )


def check_unmistakable(phrase: TypedPhrase) -> None:
    if phrase.is_doubtful:
        raise Refusal(tr("{doubt} Type it again in full.", doubt=doubt(phrase)))


def doubt(phrase: TypedPhrase) -> str:
    meanings = [
        local_name(part.name) if part.name else f"`{part.word or phrase.typed}`"
        for part in phrase.meanings
    ]
    if len(meanings) > _MOST_NAMES_SHOWN:
        meanings[_MOST_NAMES_SHOWN:] = [tr("others")]
    if phrase.fit == "misspelt":
        return tr(
            "{typed} is not a name I know. It may be {meanings}.",
            typed=quoted(phrase.typed),
            meanings=listed(meanings, "or"),
        )
    return tr(
        "{typed} could be {meanings}.", typed=quoted(phrase.typed), meanings=listed(meanings, "or")
    )


def read_names(text: str, game: Game, others: tuple[str, ...] = ()) -> list[str]:
    """A plain list of territories, or of the other names given. Each has to be unmistakable."""
    phrases = phrases_of(text, lexicon_of(game.board, others), {"and": "", "to": "", "the": ""})
    check_known(phrases)
    names = []
    for phrase in phrases:
        check_unmistakable(phrase)
        # Nothing is counted in a list of places, so a bare number can only be a territory's.
        number, board = phrase.meanings[0].number, game.board.names
        if number is not None and not 1 <= number <= len(board):
            raise Refusal(
                tr(
                    "The {territories} are numbered 1 to {board}.",
                    territories=game.words.territory.plural,
                    board=len(board),
                )
            )
        names.append(board[number - 1] if number else phrase.meanings[0].name or "")
    return names
