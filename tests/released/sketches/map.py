"""A map of named territories, with a layout of my own."""

import pyramidkit as pk
from pyramidkit.scene import Spot

game = pk.Game("europe", summary="Spread over the map. The most lands win.")
PLACES = {  # column, row
    "Iceland": (0, 0),
    "Scandinavia": (3, 0),
    "Britain": (1, 1),
    "Russia": (5, 1),
    "Germany": (3, 2),
    "France": (1, 3),
    "Balkans": (4, 3),
    "Spain": (0, 4),
    "Italy": (3, 4),
}
BORDERS = [
    set(pair.split("-"))
    for pair in """
    Iceland-Britain Iceland-Scandinavia Britain-France Scandinavia-Russia Scandinavia-Germany
    Russia-Germany Russia-Balkans Germany-France Germany-Balkans Germany-Italy France-Spain
    France-Italy Italy-Balkans""".split()
]


class Map(pk.Graph):
    def draw(self):
        for area in super().draw():
            spots = [
                Spot(spot.stack, spot.visitors, spot.key, spot.label, *PLACES[name])
                for name, spot in zip(self, area.spots)
            ]
            yield self.area(spots, layout="graph", links=area.links)


@game.table
class Table(pk.Table):
    lands = Map(linked=lambda one, other: {one.name, other.name} in BORDERS)
    colors = pk.SeatColors(pk.RED, pk.BLUE)
    supply = pk.PerSeat(pk.Bank())

    def setup(self, chance):
        for name in PLACES:
            self.lands.add(name)
        for seat, home in enumerate(("Spain", "Russia")):
            self.supply[seat].add(*[pk.Pyramid(self.colors[seat], 1)] * 8)
            self.lands.put(home, seat, pk.Pyramid(self.colors[seat], 3))

    def scores(self):
        return [sum(bool(n.visitors[seat]) for _, n in self.lands.items()) for seat in self.seats]


@pk.offers("land", "border", "{land} is not an empty land on your border")
def frontier(table, seat):
    lands = table.lands
    return [
        name
        for name in lands
        if not lands[name].pieces() and any(lands[n].visitors[seat] for n in lands.neighbors(name))
    ]


@game.action("invade {land}", frontier)
class Invade(pk.Action):
    """Enter an empty land next to one of yours."""

    land: str

    def apply(self, table, seat):
        table.lands.put(self.land, seat, table.supply[seat].take(table.supply[seat][0]))

    def picks(self, seat):
        return (pk.Graph.pick(self.land),)


@game.action("pass", pk.last_resort("must-invade", "you can still invade"))
class Pass(pk.Action):
    """Do nothing."""

    def apply(self, table, seat):
        pass


@game.ending("full")
def full(table):
    """Every land is taken."""
    return pk.highest(table.scores()) if sum(table.scores()) == len(PLACES) else None
