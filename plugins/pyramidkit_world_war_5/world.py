"""The map. It is ours, and not the published board."""

from pyramidkit import Pyramid, boards

CONTINENTS = {
    "NA": "North America",
    "SA": "South America",
    "EU": "Europe",
    "AF": "Africa",
    "AS": "Asia",
    "AU": "Australia",
}

TERRITORIES = {
    "NA1": (0, 0.5),
    "NA2": (2, 0.25),
    "NA3": (1, 1.5),
    "SA1": (0.75, 3),
    "SA2": (2, 3),
    "SA3": (1.25, 4.75),
    "EU1": (3.25, 1),
    "EU2": (4, 0),
    "EU3": (4.75, 1.25),
    "AF1": (3.25, 2.5),
    "AF2": (4.75, 2.5),
    "AF3": (4, 3.75),
    "AS1": (6.25, 0.25),
    "AS2": (6, 2),
    "AS3": (7.5, 1.5),
    "AU1": (6.75, 2.75),
    "AU2": (6.5, 4.75),
    "AU3": (7.75, 3.75),
}

LINKS = [
    *(f"{code}1-{code}2-{code}3-{code}1" for code in CONTINENTS),
    "NA1-AS1 NA1-AS3 NA2-EU1 NA2-EU2 NA2-SA2 NA3-AF1 NA3-EU1 NA3-SA1",
    "SA1-AU1 SA1-AU3 SA2-AF1 SA2-AF3 SA3-AF3 SA3-AU2 SA3-AU3",
    "EU1-AF1 EU2-AS1 EU3-AF2 EU3-AS1 EU3-AS2",
    "AF2-AS2 AF2-AU2 AF3-AU2",
    "AS2-AU1 AS3-AU1 AS3-AU3",
]

MAP = boards.Map[Pyramid](
    TERRITORIES,
    LINKS,
    regions={name: f"{code}1 {code}2 {code}3" for code, name in CONTINENTS.items()},
    wraps=True,
    label="world",
)
