"""Short titles for the tables and figures that the reports know by name."""

_TITLES = {
    "amancio": "Measurements",
    "panel": "Languages",
    "books": "Nearest books",
    "densities": "Languages",
    "reference": "Against real texts",
    "kinds": "Kinds of text",
    "nearest": "Nearest texts",
    "h2": "Next glyph",
    "lengths": "Word lengths",
    "doubled": "Doubled words",
    "degrees": "Neighbours",
    "nu": "Clustering shares",
    "map": "Language map",
}


def title_of(name: str) -> str:
    return _TITLES.get(name, name.replace("parzen-", "density: ").replace("-", " ").capitalize())
