#include "app/tables/prepare/summary.h"

#include "app/tables/table_error.h"
#include "compute/core/text.h"

#include <QString>

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

using Form = Coding::Form;
using Texts = std::vector<std::string>;

/// Joins items as "a, b and c", or as the first few "and 7 more".
std::string few(const Texts& items) {
    constexpr std::size_t most = 4;
    const std::size_t shown = items.size() > most ? most - 1 : items.size();
    std::string text;
    for (std::size_t i = 0; i < shown; ++i) text += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
    return shown < items.size() ? text + " and " + grouped(items.size() - shown) + " more" : text;
}

std::string titleOf(const Table& table, std::size_t column) {
    const std::string& name = table.columns[column].name;
    return name.empty() ? "column " + std::to_string(column + 1) : excerpt(name);
}

template <typename Test>
Texts titlesWhere(const Table& table, Test test) {
    Texts titles;
    for (std::size_t index = 0; const Coding& coding : table.preparation.codings)
        if (test(coding, index++)) titles.push_back(titleOf(table, coding.column));
    return titles;
}

std::string unusedColumns(const Table& table) {
    const std::vector<ColumnRole>& roles = table.preparation.roles;
    std::vector<bool> used(table.columns.size());
    for (const std::size_t column : table.used) used[column] = true;
    std::vector<std::pair<std::string, Texts>> groups;
    for (std::size_t column = 0; column < roles.size(); ++column) {
        const auto& [role, reason] = roles[column];
        const bool passedOver = role == Role::Measure; // The user left it out, and needs no note.
        if (used[column] || passedOver || (reason == "empty" && table.columns[column].name.empty())) continue;
        const bool byRole = role != Role::Ignored;
        const std::string why = byRole ? std::string(roleNames[static_cast<int>(role)]) : reason;
        auto group = std::ranges::find(groups, why, &std::pair<std::string, Texts>::first);
        if (group == groups.end()) group = groups.insert(group, {why, {}});
        group->second.push_back(titleOf(table, column));
    }
    std::string text;
    for (const auto& [why, titles] : groups)
        text += (text.empty() ? "Not clustered: " : "; ") + few(titles) + " (" + why + ')';
    return text.empty() ? text : text + '.';
}

std::string transforms(const Table& table) {
    const Preparation& preparation = table.preparation;
    if (preparation.roles.empty()) return {}; // The transforms are a model's, which its user already knows.
    const Texts logs = titlesWhere(table, [](const Coding& coding, std::size_t) { return coding.logScale > 0; });
    const Texts place = titlesWhere(table, [](const Coding& coding, std::size_t) { return coding.isPlace(); });
    std::string text = place.empty() ? "" : few(place) + " are taken as places, in metres. ";
    if (preparation.unit == Preparation::Unit::ZScores)
        return text + "Scaled to z-scores" + (logs.empty() ? "." : ", after the logarithm of " + few(logs) + '.');
    return logs.empty() ? text : text + "Took the logarithm of " + few(logs) + '.';
}

std::string fillValues(const Table& table) {
    Texts marks;
    for (const Coding& coding : table.preparation.codings)
        for (const double value : coding.fillValues)
            if (const std::string text = QString::number(value, 'g', 10).toStdString();
                std::ranges::find(marks, text) == marks.end())
                marks.push_back(text);
    return marks.empty() ? "" : few(marks) + (marks.size() == 1 ? " is a gap." : " are gaps.");
}

std::string filledGaps(const Table& table, const GapCounts& gaps) {
    const std::size_t count = std::accumulate(gaps.filled.begin(), gaps.filled.end(), std::size_t{0});
    if (count == 0) return {};
    const Texts titles = titlesWhere(table, [&](const Coding&, std::size_t index) { return gaps.filled[index] > 0; });
    return "Filled " + counted(count, "gap") + " in " + few(titles) + " with the column's typical value.";
}

std::string rowsLeftOut(const Table& table, const GapCounts& gaps) {
    const std::vector<std::size_t>& rows = table.rowMap.leftOut();
    if (rows.empty()) return {};
    const Texts titles = titlesWhere(table, [&](const Coding&, std::size_t index) { return gaps.leftOut[index] > 0; });
    const std::string first = "row " + grouped(rows.front() + 1);
    return "Left out " + (rows.size() == 1 ? first : counted(rows.size(), "row") + ", from " + first + " on,") +
           " for gaps in " + few(titles) + '.';
}

} // namespace

std::string transformOf(const Preparation& preparation, const Coding& coding) {
    std::string text = coding.logScale > 0 ? "logarithm" : coding.isPlace() ? "metres" : "";
    if (coding.form == Form::Boolean) text = "1 and 0";
    if (coding.form == Form::Time) text = "seconds";
    if (coding.form == Form::Levels) text = "one-hot";
    if (preparation.unit == Preparation::Unit::ZScores) text += text.empty() ? "z-score" : ", z-score";
    return text.empty() ? "none" : text;
}

std::string summaryOf(const Table& table, const GapCounts& gaps) {
    std::string text;
    for (const std::string& sentence : {unusedColumns(table), transforms(table), fillValues(table),
                                        filledGaps(table, gaps), rowsLeftOut(table, gaps)})
        if (!sentence.empty()) text += (text.empty() || text.ends_with(' ') ? "" : " ") + sentence;
    return QString::fromStdString(text).trimmed().toStdString();
}

} // namespace lloyd
