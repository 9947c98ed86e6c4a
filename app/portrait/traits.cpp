#include "app/portrait/traits.h"

#include "app/io/number_text.h"
#include "app/tables/table_words.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

std::vector<Trait> traitsOf(const Portrait& portrait, std::size_t group) {
    constexpr double leastStrength = 0.05;
    std::vector<Trait> traits;
    for (const PortraitColumn& column : portrait.columns) {
        if (column.identifies || column.profile.groups[group].count < portrait.leastRows) continue;
        if (const Contrast contrast = contrastOf(column.profile, group); contrast.strength >= leastStrength)
            traits.push_back({&column, contrast});
    }
    std::ranges::stable_sort(traits, std::greater(), [](const Trait& trait) { return trait.contrast.strength; });
    return traits;
}

QString leanText(const Trait& trait, std::size_t group) {
    using enum Contrast::Lean;
    const PortraitColumn& column = *trait.column;
    const Contrast::Lean lean = trait.contrast.lean;
    if (column.isCategory()) {
        const double share = column.profile.shares(group)[trait.contrast.level];
        const char* howOften = lean == With ? (share == 1    ? "always "
                                               : share > 0.5 ? "mostly "
                                                             : "more often ")
                                            : (share == 0    ? "never "
                                               : share < 0.1 ? "seldom "
                                                             : "less often ");
        return howOften + oneLine(column.about.levels[trait.contrast.level]);
    }
    if (lean == Middle) return "in the middle";
    if (lean == Extremes) return "at both ends";
    if (column.about.kind == ValueKind::Date) return lean == High ? "later" : "earlier";
    if (column.form == Coding::Form::Latitude) return lean == High ? "further north" : "further south";
    if (column.form == Coding::Form::Longitude) return lean == High ? "further east" : "further west";
    return lean == High ? "higher" : "lower";
}

QString evidenceText(const Portrait& portrait, const Trait& trait, std::size_t group) {
    const PortraitColumn& column = *trait.column;
    const ColumnProfile& profile = column.profile;
    if (column.isCategory())
        return formatShare(profile.shares(group)[trait.contrast.level]) + ", against " +
               formatShare(profile.sharesOfRest(group)[trait.contrast.level]) + " of the rest";
    // The median of the rest is known only where the rest is one group.
    const bool two = portrait.groups() == 2 && profile.groups[1 - group].count >= portrait.leastRows;
    return "median " + column.textOf(profile.groups[group].median) + ", against " +
           (two ? column.textOf(profile.groups[1 - group].median) + " in the rest"
                : column.textOf(profile.whole().median) + " in all rows");
}

Distribution distributionOf(const Trait& trait, std::size_t group) {
    const PortraitColumn& column = *trait.column;
    const ColumnProfile& profile = column.profile;
    const std::vector<double> own = profile.shares(group), rest = profile.sharesOfRest(group);
    Distribution chart{.labelsEachBar = column.isCategory(), .logarithmic = profile.logarithmic};
    std::vector<std::size_t> bins(profile.bins);
    std::iota(bins.begin(), bins.end(), 0);
    if (column.isCategory()) {
        constexpr std::size_t mostLevels = 4;
        std::ranges::stable_sort(bins, std::greater(),
                                 [&](std::size_t level) { return std::abs(own[level] - rest[level]); });
        bins.resize(std::min(bins.size(), mostLevels));
        std::ranges::sort(bins);
        for (const std::size_t level : bins) chart.labels << oneLine(column.about.levels[level]);
    } else {
        // Where each bin holds one whole number, the last edge is the first number that does not occur.
        const std::vector<double>& edges = profile.edges;
        const bool counts = !profile.logarithmic && edges[1] - edges[0] == 1 && profile.whole().max == edges.back() - 1;
        chart.labels = {column.textOf(edges.front()), column.textOf(edges.back() - (counts ? 1 : 0))};
    }
    const double tallest = std::max(std::ranges::max(own), std::ranges::max(rest));
    for (const std::size_t bin : bins) {
        chart.own.push_back(own[bin] / tallest);
        chart.rest.push_back(rest[bin] / tallest);
    }
    return chart;
}

} // namespace lloyd
