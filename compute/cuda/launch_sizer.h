#pragma once

#include "compute/core/pacer.h"

#include <algorithm>
#include <cstddef>

namespace lloyd::cuda {

/// Chooses how many items each launch of a series gets, from the time that the one before it took. A desktop card also
/// drives the display, which stands still during a launch, and whose watchdog ends one that takes seconds.
class LaunchSizer {
public:
    /// The first launch gets `first` items, and none gets more than `most`.
    LaunchSizer(std::size_t first, std::size_t most)
        : m_items(first), m_least(std::max<std::size_t>(1, first / 16)), m_most(most) {}

    std::size_t items() const { return m_items; }

    /// Adapts the size after a launch of `items` that took `milliseconds`.
    void record(std::size_t items, double milliseconds) {
        constexpr double slice = Pacer::sliceMilliseconds;
        if (milliseconds > 3 * slice)
            m_items = std::max(m_least, static_cast<std::size_t>(static_cast<double>(items) * slice / milliseconds));
        else if (milliseconds < slice / 2)
            m_items = std::clamp(2 * items, m_items, m_most);
    }

private:
    std::size_t m_items;
    /// The lower bound. A launch that one long thread or another program slows down gets no quicker with fewer items.
    std::size_t m_least;
    std::size_t m_most;
};

} // namespace lloyd::cuda
