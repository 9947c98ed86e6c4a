#include "app/trace/fringes.h"

#include "app/trace/pixel_loops.h"
#include "app/trace/regions.h"

#include <QVarLengthArray>

namespace lloyd {
namespace {

/// The farthest that JPEG's ringing and blocks take a flat colour, as a distance between shades.
constexpr float rippleHeight = 22;

/// The two entries whose blend is nearest to a pixel's shade. They may be the same.
struct Blend {
    std::uint8_t from = 0, to = 0;
    float share = 0; ///< Of `to`.
    float error = INFINITY;

    static Blend of(Shade shade, std::size_t from, std::size_t to, std::span<const Shade> shades) {
        const Shade step = shades[to] - shades[from];
        const float share = shareIn(shade, shades[from], shades[to]);
        const float error = (shades[from] + share * step - shade).length();
        if (error > 10 + 0.12F * step.length()) return {}; // Noise grows with the contrast of an edge.
        return {static_cast<std::uint8_t>(from), static_cast<std::uint8_t>(to), share, error};
    }
    bool fits() const { return std::isfinite(error); }
    bool isMixed() const { return share > 0 && share < 1; }
};

class Defringer {
public:
    Defringer(const LabelMap& map, Pixels original, const EntrySurvey& survey, Pacer& pacer)
        : m_map(map), m_original(original), m_survey(survey), m_pacer(pacer) {
        std::vector<std::uint8_t> standIns;
        for (std::size_t entry = 0; entry < map.palette.size(); ++entry) {
            standIns.push_back(standInFor(entry));
            m_isInk[entry] = standIns.back() == entry && !isBetweenBroadEntries(entry);
        }
        forPixelsInParallel(m_map, pacer,
                            [&](int, int, std::size_t pixel) { m_map.labels[pixel] = standIns[m_map.labels[pixel]]; });
        m_isSolid.resize(map.labels.size());
        forPixelsInParallel(m_map, pacer, [&](int x, int y, std::size_t pixel) {
            bool solid = m_isInk[m_map.labels[pixel]];
            if (!survey.isInner[pixel])
                m_map.forWindow(x, y, 1,
                                [&](std::size_t other) { solid &= m_map.labels[other] == m_map.labels[pixel]; });
            m_isSolid[pixel] = solid;
        });
    }

    Defringed run() const {
        Defringed result{m_map, std::vector<std::uint8_t>(m_map.labels.size())};
        forPixelsInParallel(m_map, m_pacer, [&](int x, int y, std::size_t pixel) {
            const Blend blend = m_isSolid[pixel] ? Blend() : blendAt(x, y);
            if (!blend.fits()) return;
            result.blends[pixel] = blend.share > 0.1F && blend.share < 0.9F;
            if (!touchesOwnSolid(x, y)) result.map.labels[pixel] = blend.share < 0.5F ? blend.from : blend.to;
        });
        joinDiagonals(result);
        removeCrumbs(result.map);
        return result;
    }

private:
    using Entries = QVarLengthArray<std::uint8_t, 64>;

    float distance(std::size_t first, std::size_t second) const {
        return (m_survey.shades[first] - m_survey.shades[second]).length();
    }

    /// Returns the flat colour of which this entry is only a ripple, or else the entry itself.
    std::uint8_t standInFor(std::size_t entry) const {
        std::size_t best = entry;
        float least = m_survey.isBroad[entry] ? rippleHeight / 3 : rippleHeight;
        for (std::size_t other = 0; other < m_map.palette.size() && !m_survey.isPure[entry]; ++other)
            if (m_survey.isBroad[other] && m_survey.counts[other] > 3 * m_survey.counts[entry] &&
                distance(entry, other) < least) {
                best = other;
                least = distance(entry, other);
            }
        return static_cast<std::uint8_t>(best == entry ? entry : standInFor(best));
    }

    /// The fringe of a blurred edge can be several pixels wide, and must not count as a colour even there.
    bool isBetweenBroadEntries(std::size_t entry) const {
        if (m_survey.isBroad[entry] || m_survey.isPure[entry]) return false;
        for (std::size_t from = 0; from < m_map.palette.size(); ++from)
            for (std::size_t to = 0; to < from && m_survey.isBroad[from]; ++to) {
                if (!m_survey.isBroad[to]) continue;
                const Blend blend = Blend::of(m_survey.shades[entry], from, to, m_survey.shades);
                if (blend.isMixed()) return true;
            }
        return false;
    }

    bool touchesOwnSolid(int x, int y) const {
        return entriesAround(x, y, 1, true).contains(m_map.labels[m_map.index(x, y)]);
    }

    /// Whether the pixel has one other entry on two opposite sides, as a thin line has.
    bool isRidge(int x, int y) const {
        const std::size_t pixel = m_map.index(x, y);
        const auto isFlanked = [&](std::size_t step) {
            const std::uint8_t before = m_map.labels[pixel - step];
            return before == m_map.labels[pixel + step] && before != m_map.labels[pixel];
        };
        return (x > 0 && x + 1 < m_map.width && isFlanked(1)) ||
               (y > 0 && y + 1 < m_map.height && isFlanked(m_map.width));
    }

    Entries entriesAround(int x, int y, int radius, bool onlySolid) const {
        Entries entries;
        m_map.forWindow(x, y, radius, [&](std::size_t pixel) {
            if ((m_isSolid[pixel] || !onlySolid) && !entries.contains(m_map.labels[pixel]))
                entries << m_map.labels[pixel];
        });
        return entries;
    }

    /// Explains a pixel by the solid areas near it. Failing that, it may belong to a thin line, whose colour is taken
    /// to be the one nearby that differs most from the background.
    Blend blendAt(int x, int y) const {
        const std::size_t pixel = m_map.index(x, y);
        const Shade shade = shadeOf(m_original[pixel]);
        const int own = m_map.labels[pixel];
        // A pixel that has exactly its entry's colour may be drawn on purpose, unless it lies right between two others.
        const bool looksDrawn = m_survey.isPure[own] && shade == m_survey.shades[own];
        const Entries beside = looksDrawn ? entriesAround(x, y, isRidge(x, y) ? 1 : 2, false) : Entries();
        Blend best;
        const auto consider = [&](std::uint8_t from, std::uint8_t to) {
            const Blend blend = Blend::of(shade, from, to, m_survey.shades);
            if (looksDrawn && !(blend.isMixed() && beside.contains(from) && beside.contains(to))) return;
            if (blend.error < best.error) best = blend;
        };
        const Entries solids = entriesAround(x, y, 4, true);
        for (qsizetype i = 0; i < solids.size(); ++i)
            for (qsizetype j = 0; j <= i; ++j) consider(solids[i], solids[j]);
        if (best.fits()) return best;

        const Entries near = entriesAround(x, y, 3, false);
        for (const std::uint8_t ground : near)
            if (solids.contains(ground) || (solids.isEmpty() && m_survey.isBroad[ground]))
                consider(ground, std::ranges::max(near, {}, [&](int entry) { return distance(ground, entry); }));
        return best;
    }

    /// Where the pixels of a soft line touch only at a corner, adds the neighbour that has more of the line in it.
    void joinDiagonals(Defringed& result) const {
        std::vector<std::uint8_t>& labels = result.map.labels;
        forPixels(m_map, m_pacer, [&](int x, int y, std::size_t pixel) {
            if (x == 0 || y == 0) return;
            std::array line{pixel - m_map.width - 1, pixel}, gap{pixel - m_map.width, pixel - 1};
            if (labels[line[0]] != labels[line[1]] || labels[gap[0]] != labels[gap[1]]) return;
            if (m_survey.counts[labels[line[0]]] > m_survey.counts[labels[gap[0]]]) std::swap(line, gap);
            const std::uint8_t ink = labels[line[0]], ground = labels[gap[0]];
            if (ink == ground) return;
            const auto inkIn = [&](std::size_t at) {
                return shareIn(shadeOf(m_original[at]), m_survey.shades[ground], m_survey.shades[ink]);
            };
            if (const std::size_t fuller = std::ranges::max(gap, {}, inkIn); inkIn(fuller) > 0.1F) labels[fuller] = ink;
        });
    }

    /// Merges the tiny regions that remain along edges into the neighbour that is most like them. A dot stays if it has
    /// its entry's exact colour, or stands out from its only neighbour.
    void removeCrumbs(LabelMap& map) const {
        constexpr std::uint8_t largestCrumb = 12;
        struct Patch {
            std::uint8_t area = 0, heir = 0;
            bool isDrawn = true, isOnEdge = false;
            float distance = INFINITY; ///< To `heir`.
        };
        const Regions regions = findRegions(map, m_pacer);
        std::vector<Patch> patches(regions.labels.size());
        forPixels(map, m_pacer, [&](int, int, std::size_t pixel) {
            Patch& patch = patches[regions.ofPixel[pixel]];
            if (patch.area > largestCrumb) return;
            ++patch.area;
            patch.isDrawn &= shadeOf(m_original[pixel]) == m_survey.shades[map.labels[pixel]];
        });
        const auto meet = [&](std::size_t pixel, std::size_t other) {
            Patch& patch = patches[regions.ofPixel[pixel]];
            if (patch.area > largestCrumb || patches[regions.ofPixel[other]].area <= largestCrumb) return;
            patch.isOnEdge |= std::isfinite(patch.distance) && patch.heir != map.labels[other];
            if (const float apart = distance(map.labels[pixel], map.labels[other]); apart < patch.distance) {
                patch.distance = apart;
                patch.heir = map.labels[other];
            }
        };
        forBorders(map, m_pacer, [&](std::size_t first, std::size_t second) {
            meet(first, second);
            meet(second, first);
        });
        forPixelsInParallel(map, m_pacer, [&](int, int, std::size_t pixel) {
            const Patch& patch = patches[regions.ofPixel[pixel]];
            if (!patch.isDrawn && (patch.isOnEdge || patch.distance < 2 * rippleHeight)) map.labels[pixel] = patch.heir;
        });
    }

    LabelMap m_map; ///< Without ripples.
    Pixels m_original;
    const EntrySurvey& m_survey;
    Pacer& m_pacer;
    std::bitset<256> m_isInk;            ///< Whether an entry is a colour of the design.
    std::vector<std::uint8_t> m_isSolid; ///< Whether a pixel is an inner one of an ink.
};

} // namespace

Defringed withoutFringes(const LabelMap& map, Pixels original, const EntrySurvey& survey, Pacer& pacer) {
    return Defringer(map, original, survey, pacer).run();
}

} // namespace lloyd
