"""A page as one HTML file that loads nothing and runs nothing."""

import base64
from collections.abc import Sequence
from importlib.resources import files

from gamesum.digest import Quote
from gamesum.render import wording
from gamesum.render.escaping import for_html, is_link
from gamesum.render.page import Bar, Bars, Block, Heading, Item, Page, Paragraph, Picture, Table


def to_html(page: Page) -> str:
    style = (files("gamesum.render") / "report.css").read_text("utf-8")
    subtitle = f'<p class="subtitle">{for_html(page.subtitle)}</p>' if page.subtitle else ""
    blocks = "\n".join(map(_block, page.blocks))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{for_html(page.title)}</title>
<style>
{style}</style>
</head>
<body>
<main>
<h1>{for_html(page.title)}</h1>
{subtitle}
{blocks}
</main>
</body>
</html>
"""


def _block(block: Block) -> str:
    match block:
        case Heading(text, tone):
            return f'<h2 class="{tone}">{for_html(text)}</h2>'
        case Paragraph(text, tone):
            return f'<p class="{tone}">{for_html(text)}</p>'
        case Item():
            return _item(block)
        case Table(header, rows):
            body = "".join(_row("td", row) for row in rows)
            return f'<div class="card"><table><thead>{_row("th", header)}</thead><tbody>{body}</tbody></table></div>'
        case Bars():
            return _bars(block)
        case Picture(draw, description):
            png = base64.b64encode(draw() or b"").decode()
            return png and f'<img src="data:image/png;base64,{png}" alt="{for_html(description)}">'


def _item(item: Item) -> str:
    parts = [
        item.label and f"<h3>{for_html(item.label)}</h3>",
        item.facts and f'<p class="muted">{for_html(item.facts)}</p>',
        *map(_quote, item.quotes),
        *map(_item, item.parts),
    ]
    if item.more_quotes:
        summary = wording.counted(len(item.more_quotes), "more quote")
        parts.append(f"<details><summary>{summary}</summary>{''.join(map(_quote, item.more_quotes))}</details>")
    return f'<article class="card">{"".join(parts)}</article>'


def _quote(quote: Quote) -> str:
    link = f'<a href="{for_html(quote.url or "")}" rel="noreferrer">review</a>' if is_link(quote.url) else None
    source = wording.joined(wording.played(quote), link)
    return f'<blockquote>“{for_html(quote.text)}” <span class="source">{source}</span></blockquote>'


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{for_html(cell)}</{tag}>' for cell in cells)}</tr>"


def _bars(bars: Bars) -> str:
    def cell(bar: Bar, tone: str) -> str:
        drawn = f'<i style="--length:{bar.length:.3f}"></i>{for_html(bar.figure)}' if bar.length else ""
        return f'<td class="{tone}"><div>{drawn}</div></td>'

    rows = "\n".join(
        f'<tr><th scope="row">{for_html(title)}</th>{cell(complaint, "complaint")}{cell(praise, "praise")}</tr>'
        for title, complaint, praise in bars.rows
    )
    return (
        f'<h2>{for_html(bars.caption)}</h2><div class="card"><table class="bars"><thead><tr><th></th>'
        f'<th class="complaint">Complaints</th><th class="praise">Praise</th></tr></thead><tbody>{rows}</tbody>'
        "</table></div>"
    )
