#include "app/rows/row_copier.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "app/tables/formula_guard.h"
#include "app/tables/labelled_rows.h"
#include "app/tables/table_words.h"

#include <algorithm>

namespace lloyd {
namespace {

class TabbedText {
public:
    void add(const std::string& cell) {
        std::string written = cell.find_first_of("\t\r\n\"=") == std::string::npos ? cell : quotedCell(cell, '\t');
        guarded += guardFormula(written);
        text += written + '\t';
    }
    void endLine() { text.back() = '\n'; }

    std::string text;
    std::size_t guarded = 0;
};

TabbedText textOf(const Subject& subject, const Clusters* clusters, const Annotations& annotations, Pacer& pacer) {
    const Table& table = *subject.tableFile();
    const Partition partition = clusters ? clusters->partition(subject.points(), pacer) : Partition();
    const bool named = clusters && std::ranges::any_of(annotations.styles,
                                                       [](const auto& entry) { return !entry.second.name.isEmpty(); });
    TabbedText out;
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        const std::string& name = table.columns[column].name;
        out.add(name.empty() ? columnTitle(table.columns, column).toStdString() : name);
    }
    if (clusters) out.add(unusedName(table.columns, "cluster"));
    if (named) out.add(unusedName(table.columns, clusterNameColumn));
    out.endLine();
    const auto addRow = [&](std::size_t inputRow, const TableRow& row) {
        for (std::size_t column = 0; column < table.columns.size(); ++column) out.add(row.cells[column]);
        const std::optional<std::size_t> clustered = table.rowMap.clusteredRow(inputRow);
        const int cluster = clusters && clustered ? partition.clusterOf(*clustered) : -1;
        if (clusters) out.add(std::to_string(cluster));
        if (named) {
            const auto style = annotations.styles.find(cluster < 0 ? -1 : clusters->ids[cluster]);
            out.add(style == annotations.styles.end() ? "" : style->second.name.toStdString());
        }
        // A row with too many cells keeps them, past the last heading.
        for (std::size_t column = table.columns.size(); column < row.cells.size(); ++column) out.add(row.cells[column]);
        out.endLine();
    };
    const LabelledRows rows{.table = table, .partition = partition, .selection = annotations.selection};
    const std::size_t block = divideUp(std::size_t{32'768}, table.columns.size()), all = table.rowMap.inputRows();
    for (std::size_t first = 0; first < all; first += block) {
        rows.visit(first, std::min(block, all - first), addRow);
        pacer.report(Phase::Preparation, static_cast<double>(first) / static_cast<double>(all));
    }
    return out;
}

} // namespace

RowCopier::RowCopier(Document& document) : LaneTask(document.engine(), Priority::Foreground), m_document(&document) {
    document.watch(*this);
}

void RowCopier::copy() {
    const Moment& moment = m_document->playback().moment();
    const Annotations& annotations = m_document->annotations();
    if (!moment.subject() || !moment.subject()->tableFile() || annotations.selection.empty()) return;
    const std::size_t mostRows = mostCells / moment.subject()->tableFile()->columns.size();
    if (annotations.selection.count() > mostRows) {
        Q_EMIT engine().failed("Copy takes up to " + formatCount(mostCells, "cell") + ", which is " +
                               formatCount(static_cast<double>(mostRows), "row") +
                               " of this table. Select fewer, or use Export Selection.");
        return;
    }
    startJob("Copying", [this, annotations, subject = moment.run->subject,
                         clusters = moment.frame() ? moment.frame()->labelledBy : nullptr](Job& job) {
        const TabbedText made = textOf(*subject, clusters.get(), annotations, job.pacer);
        QStringList message = textsOf(formulaNotes(made.guarded));
        message.prepend("Copied " + formatCount(static_cast<double>(annotations.selection.count()), "row") + '.');
        job.reply(
            [this, text = QString::fromStdString(made.text), message] { Q_EMIT copied(text, message.join(' ')); });
    });
}

} // namespace lloyd
