"""The word features that a reference stored by voytui 0.1.0 has, in place of today's."""

from voytui.engine import measure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.models.natural import features
from voytui.reference.profile import SHUFFLES, Profile, word_profile_of
from voytui.text.model import Text

_KEYS = "M r L L* C C* I I* B k k* gamma_s s s* m_A m_B m_C m_D m_E m_F m_G m_H m_I m_J m_K m_L m_M"

FEATURES = {
    **{key: MEASUREMENTS[key].in_a_sentence for key in _KEYS.split()},
    **{f"raw_{key}": f"raw {MEASUREMENTS[key].in_a_sentence}" for key in ("L", "C", "r")},
    "raw_nu0": "share of words whose neighbours never meet",
    "raw_nu1": "share of words whose neighbours all meet",
    "nu0": "excess of words whose neighbours never meet",
    "nu1": "excess of words whose neighbours all meet",
    **{key: features.FEATURES[key] for key in ("hapax", "twice", "top1", "top3", "top10", "top50")},
    "pairs_recur": features.FEATURES["pair_share"],
    "triples_recur": features.FEATURES["beyond2"],
}


def features_of(text: Text, seed: int = 0) -> Profile:
    return word_profile_of(measure(text, shuffles=SHUFFLES, seed=seed, jobs=1))
