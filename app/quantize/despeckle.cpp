#include "app/quantize/despeckle.h"

#include "app/quantize/palette_space.h"

#include <algorithm>

namespace lloyd {
namespace {

/// Each flood fill stops at a speck's size, so this takes little over a byte per pixel, and linear time.
class Despeckler {
public:
    Despeckler(IndexedImage& image, std::size_t most, ColorSpace space, Pacer& pacer)
        : m_pacer(pacer),
          m_palette(image.palette),
          m_labels(image.labels.view()),
          m_width(image.size.width()),
          m_height(image.size.height()),
          m_most(most),
          m_states(image.labels.size(), State::Open),
          m_replaced(image.labels.size()),
          m_borders(image.palette.size()) {
        for (const Argb color : m_palette) m_points.push_back(pointOf(color, space));
    }

    /// Merges the patch at `index` into its surroundings until it is too large to be a speck, or has nowhere to go.
    void settle(std::size_t index) {
        while (m_states[index] == State::Open) {
            const int replacement = floodSpeck(index) ? bestAround() : -1;
            for (const std::size_t pixel : m_patch) {
                m_states[pixel] = replacement < 0 ? State::Final : State::Open;
                if (replacement < 0) continue;
                m_labels.set(pixel, replacement);
                m_replaced[pixel] = true;
            }
        }
    }

private:
    enum class State : std::uint8_t { Open, InPatch, Final };

    /// One entry's share of a patch's border. Only pixels that have not been recoloured vote.
    struct Border {
        int length = 0, votes = 0;
    };

    void forEachAround(std::size_t index, const auto& visit) {
        if (++m_visits % 16'384 == 0) m_pacer.poll();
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

    /// Lists the entries around the patch that have its kind of alpha, nearest first, and returns their borders'
    /// length.
    int measureBorders() {
        for (const PaletteSpace::Neighbor& neighbor : m_neighbors) m_borders[neighbor.entry] = {};
        m_neighbors.clear();
        const int own = m_labels[m_patch.front()];
        int length = 0;
        for (const std::size_t member : m_patch)
            forEachAround(member, [&](std::size_t pixel) {
                const int label = m_labels[pixel];
                if (label == own || kindOf(m_palette[label]) != kindOf(m_palette[own])) return;
                if (m_borders[label].length++ == 0)
                    m_neighbors.push_back({squaredLength(m_points[label] - m_points[own]), label});
                if (!m_replaced[pixel]) ++m_borders[label].votes;
                ++length;
            });
        std::ranges::sort(m_neighbors);
        return length;
    }

    /// Returns the entry with most votes in the third of the border that is nearest in colour. If that third has no
    /// votes, returns the next entry that has any, up to twice as far away in colour, or else -1.
    int bestAround() {
        const int third = measureBorders() / 3;
        int best = -1, mostVotes = 0, covered = 0;
        float squaredReach = 0;
        for (const auto& [squaredDistance, entry] : m_neighbors) {
            if (covered <= third)
                squaredReach = 4 * squaredDistance;
            else if (best >= 0 || squaredDistance > squaredReach)
                break;
            covered += m_borders[entry].length;
            if (m_borders[entry].votes > mostVotes) {
                mostVotes = m_borders[entry].votes;
                best = entry;
            }
        }
        return best;
    }

    Pacer& m_pacer;
    std::size_t m_visits = 0;
    std::span<const Argb> m_palette;
    std::vector<ColorPoint> m_points;
    LabelsView m_labels;
    std::size_t m_width, m_height, m_most;
    std::vector<State> m_states;
    std::vector<bool> m_replaced;
    std::vector<std::size_t> m_patch;
    std::vector<Border> m_borders; ///< Indexed by palette entry.
    std::vector<PaletteSpace::Neighbor> m_neighbors;
};

} // namespace

void despeckle(IndexedImage& image, int most, ColorSpace space, Pacer& pacer) {
    if (most < 1) return;
    Despeckler despeckler(image, most, space, pacer);
    for (std::size_t index = 0, count = image.labels.size(); index < count; ++index) {
        if (index % 4096 == 0) pacer.poll();
        despeckler.settle(index);
    }
}

} // namespace lloyd
