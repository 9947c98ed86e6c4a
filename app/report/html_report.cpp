#include "app/report/html_report.h"

#include "app/io/number_text.h"
#include "app/render/default_axes.h"
#include "app/report/cluster_sections.h"
#include "app/report/report_plot.h"
#include "app/report/run_sections.h"
#include "app/subjects/row_pictures.h"
#include "app/tables/table_words.h"
#include "app/tables/table_writer.h"
#include "compute/core/inner_pacers.h"
#include "compute/core/text.h"

namespace lloyd {
namespace {

/// Without the rows, no figure rests on fewer than this, as is usual for published statistics.
constexpr std::size_t leastRows = 5;
constexpr std::size_t mostCells = 2'000'000, mostRowsUnfolded = 2000;

Markup section(const char* title, const Markup& content) {
    return tag("section", tag("h2", QString(title)) + content) + QString('\n');
}

Markup headOf(const QString& title) {
    QFile style(":/report.css");
    if (!style.open(QIODevice::ReadOnly)) throw std::logic_error("The report's style sheet is missing.");
    // The policy forbids scripts and every request, whatever the page holds.
    return Markup::trusted(R"(<!DOCTYPE html>
<html lang=en><meta charset=utf-8>
<meta http-equiv=Content-Security-Policy content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name=viewport content="width=device-width, initial-scale=1">
)") + tag("title", title) +
           tag("style", Markup::trusted(QString::fromUtf8(style.readAll()))) + QString('\n');
}

QString summaryOf(const TableResult& result, const Findings& findings) {
    const Table& table = result.table();
    QStringList columns;
    for (const std::size_t column : std::span(table.used).first(std::min<std::size_t>(table.used.size(), 7)))
        columns << columnTitle(table.columns, column);
    const double noise = findings.headings.back().number.isEmpty() ? findings.headings.back().rows : 0;
    return formatCount(findings.partition.clusters, "cluster") + " in " +
           formatCount(static_cast<double>(result.subject->info.rows), "row") + ", found by " +
           QString::fromStdString(result.settings.method().name) + " from " +
           (table.used.size() > 6 ? formatCount(static_cast<double>(table.used.size()), "column")
                                  : inWords(columns, "and")) +
           '.' + (noise > 0 ? " In no cluster, as noise: " + formatCount(noise, "row") + '.' : "");
}

/// A picture that is no mean is one of the rows.
std::vector<QImage> picturesOf(const Subject& subject, const Partition& partition, bool showsRows, Pacer& pacer) {
    const auto pictures = RowPictures::find(subject, pacer);
    if (!pictures || !(showsRows || pictures->averages())) return {};
    return pictures->ofClusters(subject, partition, pacer);
}

void writeRowTable(OutputFile& file, const TableResult& result, const Findings& findings, Pacer& pacer) {
    const Table& table = result.table();
    const RowSet& setAside = result.file().setAside;
    const std::size_t shown = table.rowMap.inputRows() - setAside.count();
    QStringList titles{"Row", "Cluster", "Name"};
    for (std::size_t column = 0; column < table.columns.size(); ++column) titles << columnTitle(table.columns, column);
    file.write(("<section><h2>The rows</h2><details" + QString(shown <= mostRowsUnfolded ? " open>" : ">") +
                tag("summary", formatCount(static_cast<double>(shown), "row")).html() +
                "<div class=wide><table id=rows class=words>" + tag("thead", tableRow("th", titles)).html() +
                "<tbody>\n")
                   .toUtf8());
    const auto encode = [&](std::size_t first, std::size_t count) {
        Markup rows;
        table.cells->visit(first, count, [&](std::size_t inputRow, const TableRow& row) {
            if (setAside.contains(inputRow)) return;
            const std::optional<std::size_t> own = table.rowMap.clusteredRow(inputRow);
            rows +=
                tableRow("td", QStringList{QString::number(inputRow + 1),
                                           QString::number(labelOf(inputRow, findings.partition, table.rowMap)),
                                           own ? findings.headings[findings.partition.labels[*own]].name : "Left out"} +
                                   textsOf(row.cells));
        });
        return rows.html().toStdString();
    };
    writeInParts(file, table.rowMap.inputRows(), table.columns.size(), encode, pacer);
    file.write("</tbody></table></div></details></section>\n");
}

} // namespace

void checkRowsFitReport(const Table& table, const RowSet& setAside) {
    if (const std::size_t cells = (table.rowMap.inputRows() - setAside.count()) * table.columns.size();
        cells > mostCells)
        throw Error("A report holds at most " + counted(mostCells, "cell") + " of rows, and this table has " +
                    grouped(cells) + ". Make the report without the rows, and export those as a table.");
}

std::vector<std::string> writeReport(OutputFile& file, const TableResult& result, const ReportOptions& options,
                                     Pacer& pacer) {
    const Subject& subject = *result.subject;
    if (options.rows) checkRowsFitReport(result.table(), result.file().setAside);
    Pacer profiling = partOf(pacer, 0, 0.3), measuring = partOf(pacer, 0.3, 0.9), polling = pollingOnly(pacer);
    const Findings findings = findingsOf(result, options.rows ? 0 : leastRows, profiling);
    const Soundness soundness =
        options.soundness ? *options.soundness : soundnessOf(subject, findings.partition, result.settings, measuring);
    const PlotSpace space =
        (options.space ? *options.space : defaultAxes(subject, polling)).after(result.table().preparation.scaling);

    const QString title = "Clusters of " + titleOf(subject.recipe);
    Markup page = headOf(title) +
                  tag("header", tag("h1", title) + tag("p class=lead", summaryOf(result, findings)) +
                                    tag(soundness.doubtful() ? "p id=verdict class=doubtful" : "p id=verdict",
                                        soundness.verdict())) +
                  plotOf(subject, space, findings, polling) + section("The clusters", overviewOf(findings, soundness));
    if (findings.portrait.sizes.back() > 0)
        page += section("What sets each apart",
                        cardsOf(findings, soundness, picturesOf(subject, findings.partition, options.rows, polling))) +
                section("Profiles", profileTablesOf(findings));
    page += section("How the table was prepared", preparationOf(result)) +
            section("How to repeat the run", methodOf(result, polling));
    file.write(page.html().toUtf8());
    if (options.rows) writeRowTable(file, result, findings, polling);
    file.write(tag("footer", QString(options.rows ? "This report holds the table's rows."
                                                  : "This report holds summaries, and none of the table's rows."))
                   .html()
                   .toUtf8() +
               "</html>\n");
    std::vector<std::string> notes;
    if (soundness.doubtful()) notes.push_back(soundness.verdict().toStdString());
    QStringList quoted;
    for (const PortraitColumn& column : findings.portrait.columns)
        if (column.isCategory()) quoted << column.title;
    if (!options.rows && !quoted.isEmpty())
        notes.push_back(("The report names the common values of " + inWords(quoted, "and") + '.').toStdString());
    return notes;
}

} // namespace lloyd
