"""The figures' colours, which stay apart in print and for colour-blind readers."""

BLUE = "#1f5f8b"
RUST = "#c2491d"
GREY = "#8d99a6"
INK = "#1c2127"
CATEGORIES = (
    "#4477aa",
    "#ddaa33",
    "#228833",
    "#aa3377",
    "#66ccee",
    "#ee6677",
    "#777777",
    "#332288",
    "#999933",
    "#44aa99",
    "#882255",
    "#bbbbbb",
)
