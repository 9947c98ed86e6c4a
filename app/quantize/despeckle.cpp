#include "app/quantize/despeckle.h"

#include "compute/image/color_point.h"

#include <algorithm>

namespace lloyd {
namespace {

/// No flood goes further than a speck's size, so it needs a byte a pixel and time in proportion to the pixels.
class Despeckler {
public:
    Despeckler(IndexedImage& image, std::size_t most)
        : m_palette(image.palette),
          m_labels(image.labels.view()),
          m_width(image.size.width()),
          m_height(image.size.height()),
          m_most(most),
          m_states(image.labels.size(), State::Open),
          m_votes(image.palette.size()) {}

    /// Merges the patch at `index` into its surroundings until it is too large to be a speck.
    void settle(std::size_t index) {
        while (m_states[index] == State::Open) {
            const int replacement = floodSpeck(index) ? commonestAround() : -1;
            for (const std::size_t pixel : m_patch) {
                m_states[pixel] = replacement < 0 ? State::Final : State::Open;
                if (replacement >= 0) m_labels.set(pixel, replacement);
            }
        }
    }

private:
    enum class State : std::uint8_t { Open, InPatch, Final };

    void forEachAround(std::size_t index, const auto& visit) const {
        const std::size_t x = index % m_width, y = index / m_width;
        for (std::size_t row = y > 0 ? y - 1 : 0; row < std::min(y + 2, m_height); ++row)
            for (std::size_t column = x > 0 ? x - 1 : 0; column < std::min(x + 2, m_width); ++column)
                visit(row * m_width + column);
    }

    /// Gathers the patch at `index`, and returns true if it is a speck. Otherwise it may gather only a part.
    bool floodSpeck(std::size_t index) {
        const int label = m_labels[index];
        m_patch = {index};
        m_states[index] = State::InPatch;
        bool joinsFinal = false;
        for (std::size_t next = 0; next < m_patch.size(); ++next) {
            forEachAround(m_patch[next], [&](std::size_t pixel) {
                if (m_labels[pixel] != label) return;
                joinsFinal = joinsFinal || m_states[pixel] == State::Final;
                if (m_states[pixel] != State::Open) return;
                m_states[pixel] = State::InPatch;
                m_patch.push_back(pixel);
            });
            if (joinsFinal || m_patch.size() > m_most) return false;
        }
        return true;
    }

    /// -1 if nothing around the patch has its kind of alpha.
    int commonestAround() {
        const int own = m_labels[m_patch.front()];
        int best = -1;
        m_voted.clear();
        for (const std::size_t member : m_patch)
            forEachAround(member, [&](std::size_t pixel) {
                const int label = m_labels[pixel];
                if (label == own || kindOf(m_palette[label]) != kindOf(m_palette[own])) return;
                if (m_votes[label]++ == 0) m_voted.push_back(label);
                if (best < 0 || m_votes[label] > m_votes[best]) best = label;
            });
        for (const int label : m_voted) m_votes[label] = 0;
        return best;
    }

    std::span<const Argb> m_palette;
    LabelsView m_labels;
    std::size_t m_width, m_height, m_most;
    std::vector<State> m_states;
    std::vector<std::size_t> m_patch;
    std::vector<int> m_votes, m_voted;
};

} // namespace

void despeckle(IndexedImage& image, int most, Pacer& pacer) {
    if (most < 1) return;
    Despeckler despeckler(image, most);
    for (std::size_t index = 0, count = image.labels.size(); index < count; ++index) {
        if (index % 4096 == 0) pacer.poll();
        despeckler.settle(index);
    }
}

} // namespace lloyd
