#pragma once

#include "compute/neighbors/search/rules/kd_tree.h"

namespace lloyd {

/// Finds a core distance that a short list of neighbours cannot reach, in memory that does not grow with the weight.
/// Each pass over the tree adds up the weight within a *floor*, and lists the nearest rows beyond it. This class moves
/// the floor until the list holds the answer. Its guesses decide only how many passes that takes.
class CoreBracket {
public:
    /// What a pass that missed has learnt: about this `weight` lies within this squared `distance`.
    struct Sample {
        float distance = 0, weight = 0;
    };

    float low = 0, high = INFINITY; ///< The answer lies between these, or is one of them.

    /// Returns a floor from `low` to just below `high`, within which about `wanted` weight should lie.
    LLOYD_PORTABLE float nextFloor(Sample latest, float wanted, int columns) {
        // Weight grows as a power of the distance. Before there are two samples, the columns give the exponent.
        const float exponent = m_passes == 0
                                   ? 2.0F / static_cast<float>(columns)
                                   : logf(latest.distance / m_before.distance) / logf(latest.weight / m_before.weight);
        const float guess = latest.distance * expf(exponent * logf(wanted / latest.weight));
        m_before = latest;
        ++m_passes;

        constexpr int trustedGuesses = 6;
        const bool trusted = m_passes <= trustedGuesses || m_passes % 2 == 0;
        if (trusted && guess < high && (guess >= low || latest.distance == low)) return greater(guess, low);
        if (high == INFINITY) return 4 * low < high ? 4 * low : low;
        return floatOfBits(floatBits(low) + (floatBits(high) - floatBits(low)) / 2);
    }

private:
    Sample m_before;
    int m_passes = 0;
};

} // namespace lloyd
