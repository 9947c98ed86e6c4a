#include "app/report/cluster_sections.h"

#include "app/io/number_text.h"
#include "app/portrait/figures.h"
#include "app/portrait/traits.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t mostListed = 500, mostDescribed = 48, mostTraits = 4, mostColumns = 40, mostLevels = 12;

/// More clusters than this side by side would not fit on paper.
constexpr std::size_t groupsPerTable = 6;

Markup note(const QString& text) {
    return tag("p class=note", text);
}

double allRows(const Findings& findings) {
    return static_cast<double>(findings.partition.labels.size());
}

Markup onlyLargest(const Findings& findings, std::size_t shown) {
    const std::size_t all = findings.largest(findings.headings.size()).size();
    if (shown >= all) return {};
    return note("These are the " + formatCount(static_cast<double>(shown)) + " largest of " +
                formatCount(static_cast<double>(all), "group") + ". The workbook of profiles has them all.");
}

Markup chartOf(const Distribution& chart, Argb color) {
    constexpr double width = 200, height = 40;
    const double each = width / static_cast<double>(chart.own.size());
    const auto bars = [&](const std::vector<double>& shares, double from, double to) {
        QString path;
        for (double left = 0; const double share : shares) {
            const double tall = share > 0 ? std::max(share * height, 0.8) : 0;
            if (tall > 0)
                path += QString::asprintf("M%.1f 40v-%.1fh%.1fV40z", left + from * each, tall, (to - from) * each);
            left += each;
        }
        return " d=\"" + path + '"';
    };
    const bool paired = chart.labelsEachBar;
    Markup labels;
    for (const QString& label : chart.labels) labels += tag("bdi", label);
    if (chart.logarithmic)
        labels = tag("bdi", chart.labels[0]) + tag("bdi", QString("log scale")) + tag("bdi", chart.labels[1]);
    return tag("div class=chart", tag(R"(svg viewBox="0 0 200 40" aria-hidden=true)",
                                      tag("path class=rest" + bars(chart.rest, paired ? 0.5 : 0, paired ? 0.85 : 1)) +
                                          tag("path fill=" + cssColor(color) +
                                              bars(chart.own, paired ? 0.15 : 0.18, paired ? 0.5 : 0.82))) +
                                      tag(paired ? "div class=\"ends each\"" : "div class=ends", labels));
}

/// The portrait's columns, or if they are too many for a page, those that set some cluster apart the most.
std::vector<ProfileLine> tellingLines(const Portrait& portrait, const std::vector<std::size_t>& groups) {
    std::vector<std::pair<double, const PortraitColumn*>> ranked;
    for (const PortraitColumn& column : portrait.columns) {
        double strength = 0;
        for (const std::size_t group : groups)
            strength = std::max(strength, contrastOf(column.profile, group).strength);
        ranked.emplace_back(-strength, &column);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min(ranked.size(), mostColumns));
    std::ranges::sort(ranked, {}, [](const auto& entry) { return entry.second; });
    std::vector<ProfileLine> lines;
    for (const auto& [strength, column] : ranked) {
        const std::span<const std::uint32_t> totals = column->profile.histogram(portrait.groups());
        std::vector<ProfileLine> own;
        own.reserve(totals.size());
        for (std::size_t level = 0; level < (column->isCategory() ? totals.size() : 1); ++level)
            own.push_back({column, level});
        std::ranges::stable_sort(own, std::greater(), [&](const ProfileLine& line) { return totals[line.level]; });
        own.resize(std::min(own.size(), mostLevels));
        std::ranges::sort(own, {}, &ProfileLine::level);
        lines.insert(lines.end(), own.begin(), own.end());
    }
    return lines;
}

Markup tableOf(const Findings& findings, std::span<const std::size_t> groups, const std::vector<ProfileLine>& lines,
               Statistic statistic) {
    const Portrait& portrait = findings.portrait;
    Markup head = tag("td") + tag("th", QString("All")), body;
    for (const std::size_t group : groups) head += tag("th", badgeOf(findings.headings[group]));
    for (const ProfileLine& line : lines) {
        Markup cells =
            tag("th", tag("bdi", line.title())) + tag("td", figureText(portrait, line, portrait.groups(), statistic));
        for (const std::size_t group : groups) {
            const double standing = std::clamp(standingOf(portrait, line, group) / 2, -1.0, 1.0);
            cells += tag(QString::asprintf("td style=\"background:#%s%02x\"", standing > 0 ? "e8743b" : "3b8be8",
                                           qRound(130 * std::abs(standing))),
                         figureText(portrait, line, group, statistic));
        }
        body += tag("tr", cells) + QString('\n');
    }
    return tag("div class=wide", tag("table class=figures", tag("thead", tag("tr", head)) + tag("tbody", body)));
}

} // namespace

Markup overviewOf(const Findings& findings, const Soundness& soundness) {
    const std::vector<GroupHeading>& headings = findings.headings;
    const double largest = std::ranges::max(headings, {}, &GroupHeading::rows).rows;
    Markup rows;
    bool suggests = false;
    const std::vector<std::size_t> listed = findings.largest(mostListed);
    for (std::size_t group = 0; group < headings.size(); ++group) {
        const GroupHeading& heading = headings[group];
        if (headings.size() > mostListed && !std::ranges::binary_search(listed, group)) continue;
        suggests |= heading.suggested;
        const Markup bar =
            tag(QString("div class=bar style=\"width:%1%;background:").arg(100 * heading.rows / largest, 0, 'f', 1) +
                cssColor(heading.color) + '"');
        rows += tag("tr", tag("th", badgeOf(heading)) + tag("td", formatCount(heading.rows)) +
                              tag("td", formatShare(heading.rows / allRows(findings))) + tag("td class=room", bar) +
                              tag("td class=left", soundness.scoreText(static_cast<int>(group)))) +
                QString('\n');
    }
    const Markup head = tag("th class=left", QString("Cluster")) + tag("th", QString("Rows")) +
                        tag("th", QString("Share")) + tag("td") + tag("th class=left", QString("Stability"));
    Markup all = tag("table", tag("thead", tag("tr", head)) + tag("tbody", rows)) +
                 note((suggests ? "A name in italics was suggested from the columns. " : "") + soundness.method());
    if (const double hidden = allRows(findings) - static_cast<double>(findings.portrait.sizes.back()); hidden > 0)
        all += note("A group of fewer than " + QString::number(findings.portrait.leastRows) +
                    " rows is not described, since its figures would give its rows away. So the plot and the figures "
                    "leave out " +
                    formatCount(hidden, "row") + '.');
    return all + onlyLargest(findings, mostListed);
}

Markup cardsOf(const Findings& findings, const Soundness& soundness, const std::vector<QImage>& pictures) {
    Markup cards;
    for (const std::size_t group : findings.largest(mostDescribed)) {
        const GroupHeading& heading = findings.headings[group];
        const QString score = soundness.scoreText(static_cast<int>(group));
        Markup card;
        if (group < pictures.size() && !pictures[group].isNull())
            card += Markup::trusted(R"(<img alt="The cluster's picture" src=")" + dataUrlOf(pictures[group]) + "\">");
        card += tag("h3", badgeOf(heading)) +
                note(formatCount(heading.rows, "row") + " · " + formatShare(heading.rows / allRows(findings)) +
                     (score.size() > 1 ? " · " + score : ""));
        const std::vector<Trait> traits = traitsOf(findings.portrait, group);
        for (const Trait& trait : std::span(traits).first(std::min(traits.size(), mostTraits)))
            card += tag("div class=trait", tag("div", tag("b", tag("bdi", trait.column->title)) + QString(": ") +
                                                          tag("bdi", leanText(trait, group)) +
                                                          note(evidenceText(findings.portrait, trait, group))) +
                                               chartOf(distributionOf(trait, group), heading.color));
        if (traits.empty()) card += tag("p", QString("No single column sets it apart."));
        cards += tag("article", card) + QString('\n');
    }
    return note("The columns that tell a cluster best from the rest come first. Coloured bars are the cluster's rows, "
                "and "
                "grey bars are all others.") +
           onlyLargest(findings, mostDescribed) + tag("div class=cards", cards);
}

Markup profileTablesOf(const Findings& findings) {
    const Portrait& portrait = findings.portrait;
    const std::vector<std::size_t> groups = findings.largest(mostDescribed);
    const std::vector<ProfileLine> lines = tellingLines(portrait, groups);
    Markup all =
        note("The figures are in the table's own units, and leave gaps out. Orange is above the mean of all rows, "
             "and blue below.") +
        onlyLargest(findings, mostDescribed);
    if (lines.size() < linesOf(portrait).size())
        all +=
            note(QString("At most %1 columns are shown, those that differ most between clusters, and of a category its "
                         "%2 commonest values. The workbook of profiles has them all.")
                     .arg(mostColumns)
                     .arg(mostLevels));
    for (const auto& [statistic, title] :
         {std::pair{Statistic::Mean, "Means, and each category's share of the cluster"},
          {Statistic::Median, "Medians"},
          {Statistic::Sum, "Sums"},
          {Statistic::Share, "Shares of each column's sum"}}) {
        std::vector<ProfileLine> own;
        for (const ProfileLine& line : lines)
            if (line.column->isCategory() ? statistic == Statistic::Mean
                                          : !std::isnan(figureOf(portrait, line, portrait.groups(), statistic)))
                own.push_back(line);
        if (own.empty()) continue;
        Markup tables;
        const std::size_t each = divideUp(groups.size(), divideUp(groups.size(), groupsPerTable));
        for (std::size_t first = 0; first < groups.size(); first += each)
            tables += tableOf(findings, std::span(groups).subspan(first, std::min(each, groups.size() - first)), own,
                              statistic);
        // Long tables are folded away, all but the first.
        const bool brief = own.size() * divideUp(groups.size(), each) <= 24;
        all += tag(brief || statistic == Statistic::Mean ? "details open" : "details",
                   tag("summary", QString(title)) + tables);
    }
    return all;
}

} // namespace lloyd
