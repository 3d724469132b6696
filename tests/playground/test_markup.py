import pytest

from bot.playground.markup import html_of


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a**\n*b*", "<p><strong>a</strong></p><p><em>b</em></p>"),
        ("## a\n-# b\n- c", '<p class="h2">a</p><p class="small">b</p><p class="item">c</p>'),
        (r"\*a\* \<@1\> `<@1>`", "<p>*a* &lt;@1&gt; <code>&lt;@1&gt;</code></p>"),
        ("<@1>", '<p><span class="mention">@&lt;b&gt;</span></p>'),
        ("<t:60:R>", '<p><time data-at="60" data-style="R"></time></p>'),
        ("</risk new:12>", "<p><code>/risk new</code></p>"),
        ("```\n<i>**a**\n```", "<pre>&lt;i&gt;**a**\n</pre>"),
        ("<img src=x>", "<p>&lt;img src=x&gt;</p>"),
        ("https://discord.com/channels/1/2", '<p><a href="#2">#&lt;i&gt;</a></p>'),
        ("<#2>", '<p><a href="#2">#&lt;i&gt;</a></p>'),
        ("[a](https://discord.com/channels/1/2)", '<p><a href="#2">a</a></p>'),
        ("[a](javascript:b)", "<p>[a](javascript:b)</p>"),
    ],
)
def test_discords_markdown_is_shown_and_nothing_else_becomes_html(text, html):
    assert html_of(text, {"@1": "@<b>", "#2": "#<i>"}) == html
