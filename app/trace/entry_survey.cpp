#include "app/trace/entry_survey.h"

#include "app/trace/pixel_loops.h"

namespace lloyd {
namespace {

struct Tally {
    std::array<double, 4> sum = {};
    std::size_t count = 0;

    void add(Shade shade) {
        for (int i = 0; i < 4; ++i) sum[i] += shade[i];
        ++count;
    }
    Shade mean() const {
        Shade shade;
        for (int i = 0; i < 4 && count > 0; ++i) shade[i] = static_cast<float>(sum[i] / static_cast<double>(count));
        return shade;
    }
};

/// Boyer and Moore's majority vote: if one colour has over half of the votes, it is the leader at the end.
struct Election {
    Argb leader = 0;
    std::size_t lead = 0;

    void vote(Argb color) {
        if (lead == 0) leader = color;
        lead = color == leader ? lead + 1 : lead - 1;
    }
};

} // namespace

EntrySurvey::EntrySurvey(const LabelMap& map, Pixels original, Pacer& pacer) : isInner(map.labels.size()) {
    forPixelsInParallel(map, pacer, [&](int x, int y, std::size_t pixel) {
        bool inner = true;
        map.forWindow(x, y, 1, [&](std::size_t other) { inner &= map.labels[other] == map.labels[pixel]; });
        isInner[pixel] = inner;
    });
    const std::size_t entries = map.palette.size();
    std::vector<Tally> inner(entries), outer(entries);
    std::vector<Election> elections(entries);
    forPixels(map, pacer, [&](int, int, std::size_t pixel) {
        (isInner[pixel] ? inner : outer)[map.labels[pixel]].add(shadeOf(original[pixel]));
        elections[map.labels[pixel]].vote(original[pixel]);
    });
    for (std::size_t entry = 0; entry < entries; ++entry) {
        counts.push_back(inner[entry].count + outer[entry].count);
        isBroad[entry] = inner[entry].count * 3 > counts[entry];
        shades.push_back((inner[entry].count * 20 > counts[entry] ? inner : outer)[entry].mean());
    }

    std::vector<std::size_t> matches(entries);
    std::size_t flat = 0, exact = 0, stray = 0, bordering = 0;
    forPixels(map, pacer, [&](int, int, std::size_t pixel) {
        const int entry = map.labels[pixel];
        matches[entry] += original[pixel] == elections[entry].leader;
        stray += isInner[pixel] && original[pixel] != elections[entry].leader;
        flat += isInner[pixel] && isBroad[entry] && (shadeOf(original[pixel]) - shades[entry]).lengthSquared() < 6;
    });
    for (std::size_t entry = 0; entry < entries; ++entry) {
        isPure[entry] = matches[entry] * 2 > counts[entry];
        if (isPure[entry]) shades[entry] = shadeOf(elections[entry].leader);
        exact += matches[entry];
        bordering += outer[entry].count;
    }
    isExact = exact * 10 > map.labels.size() * 9;
    isNoisy = stray * 2 > bordering;
    isMostlyFlat = flat * 5 > map.labels.size() * 2;
}

} // namespace lloyd
