#include "app/rows/row_list.h"

#include <algorithm>

namespace lloyd {
namespace {

constexpr std::size_t rowsPerPoll = 1 << 18;

/// The first `count` rows that `rowAt` gives, less those that are not among `members`.
template <typename RowAt>
std::shared_ptr<const RowNumbers> keepMembers(std::size_t count, RowAt rowAt, const RowSet& members, Pacer& pacer) {
    auto kept = std::make_shared<RowNumbers>();
    kept->reserve(members.count());
    for (std::size_t i = 0; i < count; ++i) {
        if (i % rowsPerPoll == 0) pacer.poll();
        if (members.contains(rowAt(i))) kept->push_back(static_cast<std::uint32_t>(rowAt(i)));
    }
    return kept;
}

} // namespace

RowList::RowList(Request request, const RowList* previous, Pacer& pacer) : m_request(std::move(request)) {
    const RowView& view = m_request.view;
    if (previous && previous->m_request.subject != m_request.subject) previous = nullptr;
    if (previous && previous->m_request.clusters == m_request.clusters) {
        m_partition = previous->m_partition;
        m_examples = previous->m_examples;
    } else if (m_request.clusters) {
        m_partition = std::make_shared<Partition>(m_request.clusters->result(m_request.subject->points(), pacer));
    }
    if (previous && previous->m_request.view.search == view.search)
        m_found = previous->m_found;
    else if (!view.search.isEmpty())
        m_found = searchRows(table(), view.search, pacer);
    sort(previous, pacer);

    const std::size_t rows = table().rowMap.inputRows();
    const std::optional<RowNumbers> ranked = rankedRows(pacer);
    RowNumbers candidates = ranked.value_or(RowNumbers());
    std::ranges::sort(candidates);
    m_members = RowSet::where(rows, pacer, [&](std::size_t row) {
        return (!ranked || std::ranges::binary_search(candidates, row)) && passes(row);
    });
    if (const RowNumbers* order = m_order ? m_order.get() : ranked ? &*ranked : nullptr; m_order && size() == rows)
        m_rows = m_order;
    else if (order)
        m_rows = keepMembers(order->size(), [&](std::size_t i) { return (*order)[i]; }, m_members, pacer);
    else if (size() < rows)
        m_rows = keepMembers(rows, [](std::size_t row) { return row; }, m_members, pacer);
}

void RowList::sort(const RowList* sameTable, Pacer& pacer) {
    using Key = RowSort::Key;
    const RowSort& by = m_request.view.sort;
    if (by.key == Key::None) return;
    const auto valueOf = [&](std::size_t row) -> double {
        if (by.key == Key::Strength) return strengthOf(row);
        const std::optional<int> cluster = clusterOf(row);
        return !cluster ? NAN : *cluster < 0 ? INFINITY : static_cast<float>(*cluster);
    };
    if (sameTable && sameTable->m_request.view.sort == by &&
        (by.key == Key::Column || sameTable->m_partition == m_partition))
        m_order = sameTable->m_order;
    else
        m_order = std::make_shared<RowNumbers>(
            by.key == Key::Column ? rowsByColumn(table(), by.column, by.descending, pacer)
                                  : rowsByValue(table().rowMap.inputRows(), valueOf, by.descending, pacer));
}

std::optional<RowNumbers> RowList::rankedRows(Pacer& pacer) {
    const RowView& view = m_request.view;
    RowNumbers rows;
    const auto add = [&](std::size_t row) { rows.push_back(static_cast<std::uint32_t>(table().rowMap.inputRow(row))); };
    if (view.filter == RowFilter::Neighbors) {
        if (m_request.neighborhood)
            for (const Neighborhood::Member& member : m_request.neighborhood->members) add(member.row);
        return rows;
    }
    if (view.filter != RowFilter::Typical && view.filter != RowFilter::Unusual) return {};
    if (!m_partition) return rows;
    if (!m_examples)
        m_examples = std::make_shared<std::vector<ClusterExamples>>(
            examplesOf(m_request.subject->hostPoints(pacer)->view(), *m_partition, examplesOfOne, pacer));
    for (const ClusterExamples& cluster : *m_examples) {
        const std::vector<std::size_t>& best = view.filter == RowFilter::Typical ? cluster.typical : cluster.unusual;
        std::for_each_n(best.begin(), std::min(best.size(), view.cluster ? examplesOfOne : examplesOfEach), add);
    }
    return rows;
}

bool RowList::passes(std::size_t inputRow) const {
    const RowView& view = m_request.view;
    if (!view.search.isEmpty() && !m_found.rows.contains(inputRow)) return false;
    if (view.filter == RowFilter::Selected && !m_request.selection.contains(inputRow)) return false;
    if (view.filter == RowFilter::Clustered && !table().rowMap.clusteredRow(inputRow)) return false;
    if (view.filter == RowFilter::LeftOut && table().rowMap.clusteredRow(inputRow)) return false;
    return !view.cluster || clusterOf(inputRow) == view.cluster;
}

std::size_t RowList::positionOf(std::size_t inputRow, Pacer& pacer) const {
    if (!m_rows) return inputRow;
    std::size_t position = 0;
    while ((*m_rows)[position] != inputRow)
        if (++position % rowsPerPoll == 0) pacer.poll();
    return position;
}

std::optional<int> RowList::clusterOf(std::size_t inputRow) const {
    const std::optional<std::size_t> row = table().rowMap.clusteredRow(inputRow);
    return row && m_partition ? std::optional(m_partition->clusterOf(*row)) : std::nullopt;
}

double RowList::strengthOf(std::size_t inputRow) const {
    const std::optional<std::size_t> row = table().rowMap.clusteredRow(inputRow);
    return row && strengthName() ? m_partition->strengths.values[*row] : NAN;
}

RowPage::RowPage(std::shared_ptr<const RowList> source, std::size_t position, std::size_t count, Pacer& pacer)
    : list(std::move(source)), first(std::min(position, list->size() - std::min(count, list->size()))) {
    const RowList& rows = *list;
    const std::size_t last = std::min(first + count, rows.size());
    for (std::size_t begin = first, end = first; begin < last; begin = end) {
        // Finding a row in a text file costs far more than reading it, so adjacent rows are read together.
        while (end < last && rows[end] == rows[begin] + (end - begin)) ++end;
        rows.table().cells->visit(rows[begin], end - begin,
                                  [&](std::size_t, const TableRow& row) { cells.push_back(row.cells); });
        pacer.poll();
    }
}

} // namespace lloyd
