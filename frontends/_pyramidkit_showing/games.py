"""What a reader is told about a game."""

from typing import Any

from markdown_it import MarkdownIt

import pyramidkit as pk
from pyramidkit import rulebook


def summary(game: pk.Game) -> dict[str, Any]:
    bots = [kind.name for kind in pk.installed().bots if kind.game in (None, game.name)]
    return {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "credits": str(game.credits) if game.credits else None,
        "players": list(game.players),
        "cooperative": game.cooperative,
        "real_time": game.timing.real_time,
        "bots": list(dict.fromkeys(bots)),
        **game.facts.to_dict(),
        "options": game.options_class.schema(),
    }


def details(game: pk.Game) -> dict[str, Any]:
    told, brief = summary(game), rulebook.how_to_play(game)
    return told | {
        "rules_markdown": rulebook.markdown(game),
        "rules_html": rulebook.html(game),
        "how_to_play": brief,
        "how_to_play_html": MarkdownIt("commonmark", {"html": False}).render(brief),
        "about_bots": {name: pk.installed().bot(name, game.name).about for name in told["bots"]},
    }
