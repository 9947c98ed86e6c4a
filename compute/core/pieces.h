#pragma once

#include "compute/core/buffer.h"
#include "compute/core/pacer.h"

#include <algorithm>
#include <span>
#include <vector>

// Helpers for host loops over all the centroids, which poll between pieces of the loop. Usually the centroids fit in
// one piece and no poll happens, but they can take gigabytes.

namespace lloyd {

/// The size of a piece. Simple work on this many values takes a few milliseconds.
constexpr std::size_t valuesPerPiece = 1 << 21;

/// Calls `body(begin, end)` in order for pieces of `count` items of `width` values each, and polls between two pieces.
template <typename Body>
void inPieces(std::size_t count, std::size_t width, Pacer& pacer, Body body) {
    const std::size_t most = std::max<std::size_t>(1, valuesPerPiece / width);
    for (std::size_t begin = 0; begin < count; begin += most) {
        if (begin > 0) pacer.poll();
        body(begin, std::min(count, begin + most));
    }
}

/// Returns an empty vector with capacity for `count` values, in huge pages so that freeing it does not delay Cancel.
template <typename T>
std::vector<T> roomFor(std::size_t count) {
    std::vector<T> values;
    values.reserve(count);
    preferHugePages(values.data(), count * sizeof(T));
    return values;
}

/// Returns a copy of `values` with capacity for `spare` more.
inline std::vector<float> copyOf(std::span<const float> values, Pacer& pacer, std::size_t spare = 0) {
    std::vector<float> copy = roomFor<float>(values.size() + spare);
    inPieces(values.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        faultIn(copy.data() + begin, (end - begin) * sizeof(float));
        copy.insert(copy.end(), values.data() + begin, values.data() + end);
    });
    return copy;
}

inline bool areEqual(std::span<const float> some, std::span<const float> others, Pacer& pacer) {
    bool equal = some.size() == others.size();
    inPieces(some.size(), 1, pacer, [&](std::size_t begin, std::size_t end) {
        equal = equal && std::equal(some.data() + begin, some.data() + end, others.data() + begin);
    });
    return equal;
}

} // namespace lloyd
