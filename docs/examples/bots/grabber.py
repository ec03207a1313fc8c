"""A bot written by hand, for Martian Chess."""

import pyramidkit as pk


class Grabber(pk.Bot):
    """Takes as many points as it can right now."""

    def choose(self, view: pk.View) -> pk.Action:
        def points_after(action: pk.Action) -> int:
            match = view.imagine(self.seed)
            match.play(view.seat, action)
            return match.table.scores()[view.seat]

        points = {action: points_after(action) for action in view.legal_actions}
        return self.pick([action for action in points if points[action] == max(points.values())])


@pk.hookimpl
def pyramidkit_bots() -> list[pk.BotKind]:
    return [pk.BotKind("grabber", Grabber, game="martian-chess")]
