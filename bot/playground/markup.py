"""Discord's markdown as HTML. Unlike CommonMark's, its blocks are single lines."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

CHANNEL_LINK = re.compile(r"https://discord\.com/channels/[\w@/]+")
_FENCE = re.compile(r"```(?:\w*\n)?(.+?)```\n?", re.DOTALL)
_BLOCK = re.compile(r"(#{1,3}|-#|>| *[-*]) +(.*)")
_CLASSES = {"#": "h1", "##": "h2", "###": "h3", "-#": "small", ">": "quote"}
_TAG = re.compile(
    r"<(?:t:(?P<time>-?\d{1,12})(?::(?P<style>[tTdDfFR]))?"
    r"|(?P<mention>(?:@&?|#)\d+)"
    r"|(?P<command>/[\w -]+):\d+)>"
)


def html_of(text: str, mentions: Mapping[str, str]) -> str:
    """`mentions` gives the name for each of `@ID`, `@&ID` and `#ID`."""
    parts = []
    for index, part in enumerate(_FENCE.split(text)):
        if index % 2:
            parts.append(f"<pre>{escape(part)}</pre>")
        else:
            parts += [_line(line, mentions) for line in part.splitlines()]
    return "".join(parts)


def _line(line: str, mentions: Mapping[str, str]) -> str:
    kind = ""
    if block := _BLOCK.fullmatch(line):
        kind, line = f' class="{_CLASSES.get(block[1], "item")}"', block[2]
    return f"<p{kind}>{_inline.renderInline(line, {'mentions': mentions}) or '<br>'}</p>"


def _channel_link(mention: str, mentions: Mapping[str, str]) -> str:
    """The page opens the thread with that id, or else the channel."""
    return f'<a href="{mention}">{escape(mentions.get(mention, "#unknown"))}</a>'


def _channel_at(url: str) -> str:
    return f"#{url.rpartition('/')[2]}"


def _tag(state: StateInline, silent: bool) -> bool:
    if not (found := _TAG.match(state.src, state.pos)):
        return False
    if found["time"]:
        html = f'<time data-at="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    elif found["command"]:
        html = f"<code>{found['command']}</code>"
    elif found["mention"].startswith("#"):
        html = _channel_link(found["mention"], state.env["mentions"])
    else:
        name = state.env["mentions"].get(found["mention"], "@unknown")
        html = f'<span class="mention">{escape(name)}</span>'
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = found.end()
    return True


class _Inline(MarkdownIt):
    """Its only links are to channels, so that none leaves the page."""

    def normalizeLink(self, url: str) -> str:
        return _channel_at(url) if CHANNEL_LINK.fullmatch(url) else ""

    def validateLink(self, url: str) -> bool:
        return bool(url)


_inline = _Inline("zero").enable(
    ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)
_inline.inline.ruler.before("autolink", "tag", _tag)
_inline.add_render_rule(
    "text",
    lambda _, tokens, index, __, env: CHANNEL_LINK.sub(
        lambda url: _channel_link(_channel_at(url[0]), env["mentions"]),
        escape(tokens[index].content),
    ),
)
