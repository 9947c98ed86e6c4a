#include "app/subjects/table_subject.h"

#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/io/number_text.h"
#include "app/subjects/mapped_rows.h"
#include "app/tables/directions.h"
#include "app/tables/prepare/cell_values.h"
#include "app/tables/prepare/set_aside.h"
#include "app/tables/table_words.h"
#include "compute/data/row_filters.h"

#include <QFileInfo>

namespace lloyd {
namespace {

QString describeRows(const Table& table) {
    const auto count = [](std::size_t number) { return static_cast<double>(number); };
    QString text = formatCount(count(table.rowMap.clusteredRows()), "row");
    if (!table.rowMap.leftOut().empty())
        text += ", and " + formatCount(count(table.rowMap.leftOut().size())) + " left out";
    text += '\n' + formatCount(count(table.used.size())) + " of " + formatCount(count(table.columns.size()), "column") +
            ": ";
    constexpr qsizetype roomForNames = 100;
    QString names;
    for (const std::size_t column : table.used) {
        if (names.size() > roomForNames) return text + names + ", …";
        names += (names.isEmpty() ? "" : ", ") + columnTitle(table.columns, column).left(roomForNames / 2);
    }
    return text + names;
}

} // namespace

TableSubject::TableSubject(DataRecipe source, Content host, const ImageForm& imageForm,
                           std::shared_ptr<Backend> backend, Pacer& pacer)
    : Subject(std::move(source), std::move(host), imageForm, std::move(backend), pacer),
      m_table(std::get<LoadedTable>(content).file.get()) {
    words.sizes = "Rows";
    words.row = "Row";
    if (m_table->preparation.unit == Preparation::Unit::ZScores) words.unit = "σ";
    if (m_table->preparation.unit == Preparation::Unit::Metres) words.unit = "m";
}

QStringList TableSubject::notes() const {
    return textsOf(m_table->notes) + Subject::notes();
}

QString TableSubject::description() const {
    return titleOf(recipe) + '\n' + describeRows(*m_table) + (hasUnitRows() ? "\nEach row is scaled to length 1." : "");
}

QString TableSubject::columnName(std::size_t column) const {
    return axisTitle(*m_table, column);
}

QString TableSubject::pointText(std::span<const float> point, bool inFull) const {
    const std::vector<double> values = m_table->features.toUser(info.toUser(point));
    QStringList parts;
    for (std::size_t j = 0; j < std::min(values.size(), mostCoordinates); ++j)
        parts << (inFull ? featureTitle(*m_table, j) + ": " : QString()) + formatValue(*this, j, values[j]);
    if (values.size() > mostCoordinates) parts << "…";
    return parts.join(inFull ? "\n" : "; ");
}

RowSource TableSubject::exactRows(Pacer& pacer) const {
    return hasUnitRows() ? unitRows(fileRows(pacer)) : fileRows(pacer);
}

RowSource TableSubject::fileRows(Pacer& pacer) const {
    if (m_table->source.read) return m_table->source;
    const auto& file = std::get<TableFile>(recipe);
    const auto refusal = [&] {
        return readError(file.path, "it has changed or moved since it was opened. Open it again first");
    };
    if (QFileInfo(file.path).lastModified() != modified) throw refusal();
    if (m_fileRows) return *m_fileRows;
    Table table = readTable(file.path, file.options.withDecisionsOf(*tableFile()), pacer);
    setRowsAside(table, file.setAside, file.options, pacer);
    if (hasUnitRows()) leaveOutZeroRows(table, pacer);
    RowSource& rows = table.source;
    if (rows.rows != info.rows || rows.columns != info.columns) throw refusal();
    return m_fileRows.emplace(std::move(rows));
}

bool sameColumns(const Subject& first, const Subject& second) {
    const Table *own = first.tableFile(), *other = second.tableFile();
    return own && other && fileOf(first.recipe)->path == fileOf(second.recipe)->path &&
           first.modified == second.modified && own->reading() == other->reading() &&
           own->features.size() == other->features.size();
}

QString formatValue(const Subject& subject, std::size_t column, double value) {
    const Table& table = *subject.tableFile();
    const Coding& coding = table.codingOf(column);
    if (std::isnan(value)) return "–";
    if (coding.form == Coding::Form::Time) return QString::fromStdString(shortTimeText(value, coding));
    if (coding.form == Coding::Form::Levels || coding.form == Coding::Form::Boolean)
        return formatShare(std::round(std::clamp(value, 0.0, 1.0) * 1e6) / 1e6);
    if (coding.isPlace()) // Five decimals are a metre.
        return QString::number(coding.form == Coding::Form::Longitude ? table.features.usualLongitude(value) : value,
                               'f', 5)
            .replace('-', "−");
    const auto original = [&](const std::vector<double>& values) {
        return table.features.decoded(column, table.preparation.scaling.original(column, values[column]));
    };
    const PointsInfo& info = clusteredMap(subject) ? featureRows(subject).info() : subject.info;
    // Values are kept as float32 differences from the column's median, so a 0 comes back with a rounding error.
    if (std::abs(value) < 2e-7 * std::abs(original(info.units.shift))) return "0";
    const double range = original(info.userHigh) - original(info.userLow);
    const double more = range > 0 ? std::ceil(std::log10(std::abs(value) / range)) - 1 : 3;
    return formatNumber(value, 4 + static_cast<int>(std::clamp(more, 0.0, 11.0)));
}

} // namespace lloyd
