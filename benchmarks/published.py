"""Figures from the published papers, which the tests and `benchmarks.papers` check against."""

# Amancio et al. 2013, Table 1: the mean for the Testaments, English books and Portuguese books, and
# the ζ conditions that hold. The extracted table lost some marks: m_M's follow the paper's prose, and m_G's
# its own ratios of variation.
TABLE_1 = {
    "M": (5809, 4720, 6921, "23"),
    "gamma_N": (1.99, 1.93, 2.01, "2"),
    "r": (0.91, 1.1, 1.15, "1234"),
    "d": (1.44, 1.32, 1.07, "2"),
    "L": (1.04, 0.99, 0.97, "234"),
    "L*": (1.08, 1.04, 1.03, "1234"),
    "C": (0.83, 0.97, 0.97, "234"),
    "C*": (0.66, 0.65, 0.63, "124"),
    "I": (1.3, 1.29, 1.27, "14"),
    "I*": (1.32, 1.32, 1.26, "134"),
    "B": (0.18, 0.05, 0.1, "124"),
    "k": (0.71, 0.82, 0.87, "123"),
    "k*": (0.71, 0.89, 1, "23"),
    "gamma_s": (0.43, 0.51, 0.47, "1234"),
    "s": (1.32, 1.13, 1.07, "123"),
    "s*": (2.09, 1.47, 1.33, "1234"),
    "m_A": (0.09, 0.12, 0.17, "12"),
    "m_B": (1.11, 1.54, 1.72, "123"),
    "m_C": (0.83, 1.19, 1.28, "23"),
    "m_D": (0.22, 0.27, 0.37, "12"),
    "m_E": (0.76, 1.27, 1.03, "2"),
    "m_F": (0.24, 0.37, 0.39, "12"),
    "m_G": (0.36, 0.47, 0.56, "12"),
    "m_H": (0.71, 1.25, 1.16, "123"),
    "m_I": (0.2, 0.32, 0.36, "12"),
    "m_J": (0.45, 0.57, 0.73, "12"),
    "m_K": (0.59, 1.22, 1.02, "23"),
    "m_L": (0.03, 0.04, 0.06, "12"),
    "m_M": (0.26, 0.39, 0.46, "123"),
}
# Table 3: X for the Voynich text.
TABLE_3 = {
    "L*": 1.071,
    "C*": 0.999,
    "I": 1.433,
    "I*": 1.89,
    "B": 2.637,
    "k": 0.949,
    "gamma_s": 0.692,
    "m_A": 0.739,
    "m_D": 0.94,
    "m_F": 0.751,
    "m_G": 0.796,
    "m_I": 0.733,
    "m_J": 0.798,
    "m_L": 0.582,
    "m_M": 0.801,
}
# Table 4: its compatibility c.
TABLE_4 = {
    "r": 0.14,
    "L": 0.62,
    "L*": 0.99,
    "C": 0.96,
    "C*": 0.05,
    "I": 0.39,
    "I*": 0,
    "B": 0,
    "s*": 0.09,
    "gamma_s": 0.12,
}
# Table 5, with its misprints mended.
KEYWORDS = {
    "voynich": "cthy qokeedy shedy qokain chor lkaiin qol lchedy sho qokaiin olkeedy qokal qotain dchor "
    "otedy",
    "eng": "begat pilate talents loaves herod tares vineyard shall boat demons five pay sabbath hear "
    "whosoever",
    "deu": "zeugte zentner himmelreich pilatus schwert maria elisabeth etliches unkraut euch schiff ihn "
    "werden heuchler tempel",
    "por": "nasceu pilatos céus bem-aventurados isabel anjo menino vinha sumo sepulcro joio maria portanto "
    "herodes talentos",
}

# Espitia and Larralde 2019, Tables 3 and 4: ν′H(0) and ν′H(1).
HAPAX_BY_BOOK = {"don_quixote_en": (0.92524, 0.81389), "three_musketeers": (0.9087, 0.85338)}
HAPAX_BY_LANGUAGE = {
    "spa": (0.9002, 0.9146),
    "eng": (0.9131, 0.8452),
    "fra": (0.9023, 0.9287),
    "deu": (0.9008, 0.9440),
    "tur": (0.8079, 0.9797),
    "rus": (0.8676, 0.9618),
    "isl": (0.9148, 0.8980),
    "random": (0.9600, 0.9637),
}

# Montemurro and Zanette 2013, known to us at second hand.
INFORMATION_RANKING = "shedy qokeedy daiin qokain chedy qokedy qokar qokeey chor ol"
INFORMATION_SCALE = 807
