#include "app/report/run_sections.h"

#include "app/io/number_text.h"
#include "app/report/repeat_command.h"
#include "app/tables/prepare/column_values.h"
#include "app/tables/prepare/summary.h"
#include "app/tables/table_words.h"
#include "compute/maps/neighbor_map.h"

namespace lloyd {
namespace {

/// A column's role, whether it was clustered, and what was done to it.
QStringList fateOf(const Table& table, std::size_t column) {
    const Preparation& preparation = table.preparation;
    const Coding* coding = codingFor(table, column);
    const auto [role, reason] = preparation.roles.empty() ? ColumnRole() : preparation.roles[column];
    QString kind = QString::fromUtf8(QByteArrayView(roleNames[static_cast<int>(role)]));
    if (role == Role::Ignored && !reason.empty()) kind += " (" + QString::fromStdString(reason) + ')';
    if (!coding) return {kind, "no", ""};
    QString done = QString::fromStdString(transformOf(preparation, *coding));
    if (done == "none") done = "taken as it stands";
    for (const double value : coding->fillValues) done += "; " + formatNumber(value, 10) + " is a gap";
    return {kind, "yes", done};
}

QString rowsText(const TableResult& result) {
    const Table& table = result.table();
    const auto count = [](std::size_t rows) { return formatCount(static_cast<double>(rows), "row"); };
    QString text = "The table has " + count(table.rowMap.inputRows());
    const std::size_t leftOut = table.rowMap.leftOut().size(),
                      byHand = std::min(result.file().setAside.count(), leftOut);
    text += leftOut == 0 ? ", and all were clustered." : ".";
    if (byHand > 0) text += " The author left out " + count(byHand) + '.';
    if (leftOut > byHand)
        text += ' ' + count(leftOut - byHand) + " could not be clustered, for gaps" +
                (result.subject->hasUnitRows() ? ", misplaced cells or being all zeros." : " or misplaced cells.");
    if (!table.dialect.sums.empty()) text += " Totals were not taken for rows.";
    if (table.filledGaps) text += " For clustering, a gap was filled with its column's median or commonest value.";
    if (result.subject->standardized()) text += " Z-scores make the columns count alike, whatever their units.";
    if (result.subject->hasUnitRows()) text += " Each row was scaled to length 1, for the cosine metric.";
    return text;
}

QString valueOf(const Parameter& parameter, double value) {
    if (parameter.type == Parameter::Type::Flag) return value != 0 ? "yes" : "no";
    if (parameter.choices.empty()) return formatNumber(value, 6);
    return QString::fromStdString(parameter.choices[static_cast<std::size_t>(value)].label);
}

} // namespace

Markup preparationOf(const TableResult& result) {
    const Table& table = result.table();
    Markup rows;
    // A long run of columns that were treated alike, such as pixels, takes one line.
    constexpr std::size_t longestRun = 12;
    for (std::size_t first = 0, end = 0; first < table.columns.size(); first = end) {
        const QStringList fate = fateOf(table, first);
        for (end = first + 1; end < table.columns.size() && fateOf(table, end) == fate;) ++end;
        if (end - first <= longestRun) end = first + 1;
        const QString last = " to " + columnTitle(table.columns, end - 1) + " (" +
                             formatCount(static_cast<double>(end - first), "column") + ')';
        rows += tableRow("td", QStringList(columnTitle(table.columns, first) + (end - first > 1 ? last : "")) + fate);
    }
    return tag("p", rowsText(result)) +
           tag("table class=words",
               tag("thead", tableRow("th", {"Column", "Taken for", "Clustered", "Transform"})) + tag("tbody", rows));
}

Markup methodOf(const TableResult& result, Pacer& pacer) {
    const Settings& settings = result.settings;
    QStringList values;
    for (const Parameter& parameter : settings.method().parameters) {
        const double value = settings[parameter.key];
        const bool matters = parameter.place == Parameter::Place::Main || value != parameter.initial;
        if (matters && parameter.place != Parameter::Place::Hidden && (!parameter.automatic || value != 0))
            values << QString::fromStdString(parameter.label) + ": " + valueOf(parameter, value);
    }
    values << "Seed: " + QString::number(settings.seed);
    QString text = "The method was " + QString::fromStdString(settings.method().name) +
                   ", in Lloydscope " LLOYD_VERSION ". " + values.join(" · ") + '.';
    if (result.file().clusteredMap)
        text += " The rows were clustered by their places on a map (UMAP), and not by the columns themselves. " +
                QString(mapCaveat);
    const Repeat repeat = repeatOf(result, pacer);
    return tag("p", text) + tag("p", repeat.explanation) + tag("pre id=command", repeat.command);
}

} // namespace lloyd
