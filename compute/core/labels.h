#pragma once

#include "compute/core/buffer.h"
#include "compute/core/portable.h"

#include <lloyd/error.h>

#include <cstdint>
#include <vector>

namespace lloyd {

/// Labels take one byte up to this many clusters, and two beyond.
constexpr int maxNarrowClusters = 256;

constexpr std::size_t bytesPerLabel(int k) {
    return k <= maxNarrowClusters ? 1 : 2;
}

/// Labels of either width, in host or device memory that something else owns.
struct LabelsView {
    std::uint8_t* bytes = nullptr;
    bool wide = false;

    LLOYD_PORTABLE int operator[](std::size_t index) const {
        return wide ? reinterpret_cast<const std::uint16_t*>(bytes)[index] : bytes[index];
    }
    LabelsView from(std::size_t index) const { return {bytes + index * (wide ? 2 : 1), wide}; }
    LLOYD_PORTABLE void set(std::size_t index, int label) const {
        if (wide)
            reinterpret_cast<std::uint16_t*>(bytes)[index] = static_cast<std::uint16_t>(label);
        else
            bytes[index] = static_cast<std::uint8_t>(label);
    }
};

/// A cluster index for each of many items, in host memory. Uninitialised at first.
class Labels {
public:
    Labels() = default;
    Labels(std::size_t count, int k) : m_bytes(count * bytesPerLabel(k)), m_wide(bytesPerLabel(k) == 2) {
        if (k > 1 << 16) throw Error("There are more than 65,535 clusters, which is the limit.");
    }

    std::size_t size() const { return m_bytes.size() / (m_wide ? 2 : 1); }
    int operator[](std::size_t index) const { return view()[index]; }

    /// With at most 256 clusters, `view().bytes` is simply a byte per item.
    LabelsView view() const { return {const_cast<std::uint8_t*>(m_bytes.data()), m_wide}; }
    std::size_t byteCount() const { return m_bytes.size(); }

private:
    Buffer<std::uint8_t> m_bytes;
    bool m_wide = false;
};

/// Converts labels to the 32-bit integers of the public API.
inline std::vector<std::int32_t> widened(const Labels& labels) {
    const LabelsView view = labels.view();
    std::vector<std::int32_t> wide(labels.size());
    for (std::size_t i = 0; i < wide.size(); ++i) wide[i] = view[i];
    return wide;
}

} // namespace lloyd
