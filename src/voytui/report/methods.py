"""A paragraph on how an analysis was made, for its author to adapt."""

from voytui.document import Section
from voytui.studies.analysis import Analysis
from voytui.verdicts.wording import plural
from voytui.version import __version__


def methods_section(analysis: Analysis) -> Section:
    """Return one paragraph that names the version, the reading, the shuffles and each method's source."""
    text = analysis.text
    options = analysis.options
    judged = analysis.judged
    sentences = [
        f"{text.name} was analysed with voytui {__version__}, which read it as {text.tokenising}: "
        f"{plural(len(text), 'token')} of {plural(text.types, 'type')}.",
        "Following Amancio et al. (2013), we took 29 measurements of its words' counts, their spacing and "
        "the network of adjacent words, and divided each that depends on order by its mean over "
        f"{plural(options.shuffles, 'shuffle')} of the words {analysis.null} (seed {options.seed}).",
        "Keywords were ranked by intermittency (Amancio et al. 2013) and by information (Montemurro and "
        "Zanette 2013), with Benjamini and Hochberg's control of false discoveries.",
        *(verdict.METHOD for verdict in analysis.verdicts.values() if verdict.METHOD),
        "Zipf's and Heaps' laws and the clustering statistics follow Espitia and Larralde (2019), with power "
        "laws fitted by discrete maximum likelihood (Clauset et al. 2009).",
    ]
    if judged.windows > 1:
        sentences.append(
            f"Comparisons with real texts used {judged.windows} windows of {judged.tokens:,} words."
        )
    return Section("Methods", [" ".join(sentences)])
