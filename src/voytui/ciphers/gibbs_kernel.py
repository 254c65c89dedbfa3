"""The inner loop of Gibbs sampling, compiled by numba. Importing it is slow, so only a search does."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints
from voytui.reference.ngram_tables import CODE_BITS, CODES


@njit(nogil=True, cache=True, fastmath=True, error_model="numpy")
def sweep(
    key: NDArray[np.uint8],
    letter_counts: NDArray[np.uint32],
    first_counts: NDArray[np.uint32],
    costs: Floats,
    rows: Ints,
    uses: Ints,
    bounds: Ints,
    sign_counts: NDArray[np.uint32],
    biases: Floats,
    n_log_n: Floats,
    noise: Floats,
    places: Ints,
    heats: Floats,
) -> None:
    """Draw each free sign's letter in turn, once for each heat. `gibbs.Sampler` describes the arrays.

    `key` and `letter_counts` are changed in place, and `costs` is left with each sign's cost at each letter.
    The least of costs with Gumbel noise is a draw in proportion to their likelihoods.
    """
    # Were the width a constant, the compiler would unroll its loops and not vectorise them.
    width = rows.shape[1]
    total = np.empty(width, np.uint32)
    for turn in range(len(heats)):
        place = places[turn]
        for sign in range(len(sign_counts)):
            count = sign_counts[sign]
            if not count:
                continue
            for letter in range(width):
                total[letter] = 0
            for use in range(bounds[sign], bounds[sign + 1]):
                first, second, third = key[uses[use, 0]], key[uses[use, 1]], key[uses[use, 2]]
                row = np.uint32(uses[use, 3] + ((first << CODE_BITS | second) << CODE_BITS | third))
                times = uses[use, 4]
                for letter in range(width):
                    total[letter] += times * rows[row, letter]
            first_count = first_counts[sign]
            letter_counts[first_count + key[sign]] -= count
            heat = heats[turn] * np.float32(count)
            least, chosen = np.float32(1e30), 0
            for letter in range(CODES):
                others = letter_counts[first_count + letter]
                cost = np.float32(total[letter]) + biases[letter]
                cost += n_log_n[others + count] - n_log_n[others]
                costs[sign, letter] = cost
                drawn = cost - heat * noise[np.uint16(place + letter)]
                if drawn < least:
                    least, chosen = drawn, letter
            place += CODES
            key[sign] = chosen
            letter_counts[first_count + chosen] += count
