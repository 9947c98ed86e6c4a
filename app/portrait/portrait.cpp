#include "app/portrait/portrait.h"

#include "app/portrait/identifiers.h"
#include "app/tables/table_words.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/parallel.h"

#include <algorithm>
#include <numeric>

namespace lloyd {
namespace {

/// Merges into one last level those that fewer than `leastRows` rows have, and any that leads to a person or a file.
void poolLevels(PortraitColumn& column, std::size_t leastRows) {
    ColumnProfile& profile = column.profile;
    const std::span<const std::uint32_t> totals = profile.histogram(profile.groups.size() - 1);
    std::vector<bool> pooled;
    std::vector<std::string> levels;
    for (std::size_t level = 0; level < profile.bins; ++level) {
        pooled.push_back(totals[level] < leastRows || isLocator(column.about.levels[level]));
        if (!pooled.back()) levels.push_back(column.about.levels[level]);
    }
    if (levels.size() == profile.bins) return;
    levels.emplace_back("(other values)");
    std::vector<std::uint32_t> counts(profile.groups.size() * levels.size());
    for (std::size_t group = 0; group < profile.groups.size(); ++group)
        for (std::size_t level = 0, kept = 0; level < profile.bins; ++level)
            counts[group * levels.size() + (pooled[level] ? levels.size() - 1 : kept++)] +=
                profile.histogram(group)[level];
    profile.counts = std::move(counts);
    profile.bins = levels.size();
    column.about.levels = std::move(levels);
    column.pooled = true;
}

PortraitColumn describe(const Table& table, const ColumnValues& values, ColumnProfile profile) {
    PortraitColumn column{.about = {values.column, values.kind, {}, values.levels, values.low, values.high},
                          .title = columnTitle(table.columns, values.column),
                          .form = {},
                          .identifies = identifiesRows(table, values),
                          .profile = std::move(profile)};
    if (const Coding* coding = codingFor(table, values.column)) column.form = coding->form;
    const bool times = !table.preparation.roles.empty() && table.preparation.roles[values.column].role == Role::Date;
    column.adds = values.kind == ValueKind::Number && !times && !column.isPlace();
    return column;
}

/// Profiles a column again without the groups that have under `leastRows` values in it, if there are any. Their
/// values could otherwise be worked out from the totals.
void dropThinGroups(ColumnProfile& profile, const ProfiledColumn& column, std::span<const std::int32_t> groupOfRow,
                    std::size_t leastRows, Pacer& pacer) {
    const auto isThin = [&](const ColumnSummary& group) { return group.count > 0 && group.count < leastRows; };
    if (std::ranges::none_of(profile.groups, isThin)) return;
    std::vector<std::int32_t> kept(groupOfRow.begin(), groupOfRow.end());
    for (std::int32_t& group : kept)
        if (group >= 0 && isThin(profile.groups[group])) group = -1;
    Pacer polling = pollingOnly(pacer);
    profile = std::move(profilesOf({&column, 1}, kept, profile.groups.size() - 1, polling).front());
}

Portrait portray(ColumnStore& store, std::span<const std::int32_t> groupOfRow, std::size_t groups,
                 std::size_t leastRows, Pacer& pacer) {
    Portrait portrait{std::vector<std::size_t>(groups + 1), {}, leastRows};
    for (const std::int32_t group : groupOfRow)
        if (group >= 0) ++portrait.sizes[group];
    portrait.sizes.back() = std::reduce(portrait.sizes.begin(), portrait.sizes.end());
    store.visit(pacer, [&](std::span<const ColumnValues> batch, Pacer& part) {
        std::vector<ProfiledColumn> inputs;
        for (const ColumnValues& each : batch) inputs.push_back({each.values, each.levels.size()});
        std::vector<ColumnProfile> profiles = profilesOf(inputs, groupOfRow, groups, part);
        for (std::size_t j = 0; j < batch.size(); ++j) {
            dropThinGroups(profiles[j], inputs[j], groupOfRow, leastRows, part);
            PortraitColumn column = describe(store.table(), batch[j], std::move(profiles[j]));
            if (leastRows > 0 && (column.identifies || column.profile.whole().count < leastRows)) continue;
            if (column.isCategory() && !column.identifies) poolLevels(column, leastRows);
            portrait.columns.push_back(std::move(column));
        }
    });
    return portrait;
}

template <typename GroupOf>
Buffer<std::int32_t> groupsOfRows(const RowMap& rows, Pacer& pacer, GroupOf groupOf) {
    Buffer<std::int32_t> groups(rows.inputRows());
    parallelFor(groups.size(), 1 << 13, pacer, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) groups[row] = groupOf(row, rows.clusteredRow(row));
    });
    return groups;
}

} // namespace

double PortraitColumn::usual(double value) const {
    const double westmost = about.high > 180 ? 0 : -180;
    if (form != Coding::Form::Longitude || value == westmost + 360) return value;
    return value - 360 * std::floor((value - westmost) / 360);
}

QString PortraitColumn::textOf(double value) const {
    if (!isPlace() || std::isnan(value)) return valueText(about, value);
    return QString::number(usual(value), 'f', 5).replace('-', "−"); // Five decimals are a metre.
}

Portrait portraitOf(ColumnStore& store, const Partition& partition, bool hasNoise, Pacer& pacer,
                    std::size_t leastRows) {
    const std::vector<double> sizes = partition.sizes(pacer);
    const auto groupOf = [&](std::size_t, std::optional<std::size_t> row) {
        return row && sizes[partition.labels[*row]] >= static_cast<double>(leastRows) ? partition.labels[*row] : -1;
    };
    return portray(store, groupsOfRows(store.table().rowMap, pacer, groupOf), partition.clusters + (hasNoise ? 1 : 0),
                   leastRows, pacer);
}

Portrait portraitOf(ColumnStore& store, const RowSet& selection, Pacer& pacer) {
    const auto groupOf = [&](std::size_t inputRow, std::optional<std::size_t> row) {
        return selection.contains(inputRow) ? 0 : row ? 1 : -1;
    };
    return portray(store, groupsOfRows(store.table().rowMap, pacer, groupOf), 2, 0, pacer);
}

} // namespace lloyd
