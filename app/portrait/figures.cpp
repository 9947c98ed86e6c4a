#include "app/portrait/figures.h"

#include "app/io/number_text.h"
#include "app/tables/table_words.h"

namespace lloyd {

QString ProfileLine::title() const {
    return column->isCategory() ? column->title + " = " + oneLine(column->about.levels[level]) : column->title;
}

bool ProfileLine::givesShare(Statistic statistic) const {
    return statistic == Statistic::Share || (column->isCategory() && statistic != Statistic::Sum);
}

std::vector<ProfileLine> linesOf(const Portrait& portrait) {
    std::vector<ProfileLine> lines;
    for (const PortraitColumn& column : portrait.columns)
        for (std::size_t level = 0; level < (column.isCategory() ? column.profile.bins : 1); ++level)
            lines.push_back({&column, level});
    return lines;
}

double figureOf(const Portrait& portrait, const ProfileLine& line, std::size_t group, Statistic statistic) {
    using enum Statistic;
    const ColumnProfile& profile = line.column->profile;
    const ColumnSummary& own = profile.groups[group];
    if (own.count == 0 || own.count < portrait.leastRows) return NAN;
    if (statistic == Share) {
        const double total = figureOf(portrait, line, portrait.groups(), Sum);
        // Where gains and losses nearly cancel, a share of what is left would mean nothing.
        const bool cancels =
            std::abs(profile.whole().mean) < 0.1 * profile.whole().deviation && profile.whole().min < 0;
        return total == 0 || cancels ? NAN : figureOf(portrait, line, group, Sum) / total;
    }
    if (line.column->isCategory()) {
        const double rows = profile.histogram(group)[line.level];
        return statistic == Sum ? rows : statistic <= Median ? rows / static_cast<double>(own.count) : NAN;
    }
    const double sum = line.column->adds ? own.sum : NAN;
    return std::array{own.mean, own.median, sum, 0.0, own.deviation, own.min, own.max}[static_cast<int>(statistic)];
}

QString figureText(const Portrait& portrait, const ProfileLine& line, std::size_t group, Statistic statistic) {
    const double figure = figureOf(portrait, line, group, statistic);
    if (std::isnan(figure)) return "–";
    if (line.givesShare(statistic)) return formatShare(figure).replace('-', "−");
    if (statistic == Statistic::Sum) return formatNumber(figure, 4);
    if (statistic != Statistic::Deviation) return line.column->textOf(figure);
    const bool dates = line.column->about.kind == ValueKind::Date;
    return dates ? formatNumber(figure / 86'400, 3) + " days" : formatNumber(figure, 3);
}

double standingOf(const Portrait& portrait, const ProfileLine& line, std::size_t group) {
    const double all = figureOf(portrait, line, portrait.groups(), Statistic::Mean);
    const double deviation =
        line.column->isCategory() ? std::sqrt(all * (1 - all)) : line.column->profile.whole().deviation;
    const double standing = (figureOf(portrait, line, group, Statistic::Mean) - all) / deviation;
    return std::isfinite(standing) ? standing : 0;
}

} // namespace lloyd
