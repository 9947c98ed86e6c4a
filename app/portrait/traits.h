#pragma once

#include "app/portrait/portrait.h"
#include "compute/analysis/contrast.h"

#include <QStringList>

namespace lloyd {

/// A column in which a group differs from the rest.
struct Trait {
    const PortraitColumn* column = nullptr;
    Contrast contrast;
};

/// The columns that set a group apart, the strongest first. It reads no rows. Identifiers are never among them.
std::vector<Trait> traitsOf(const Portrait& portrait, std::size_t group);

/// A word or two: "higher", "in the middle", "mostly Basic".
QString leanText(const Trait& trait, std::size_t group);

/// The figures that show it: "median 1,200, against 310 in all rows".
QString evidenceText(const Portrait& portrait, const Trait& trait, std::size_t group);

/// A small bar chart of a group against the rest. Each bar is a share of its own side's rows, over the tallest bar.
struct Distribution {
    std::vector<double> own = {}, rest = {};
    /// A label for each bar of a category, which shows its most telling levels. Otherwise the two ends of the scale.
    QStringList labels = {};
    bool labelsEachBar = false, logarithmic = false;
};

Distribution distributionOf(const Trait& trait, std::size_t group);

} // namespace lloyd
