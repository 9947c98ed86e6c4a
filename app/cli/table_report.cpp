#include "app/cli/table_report.h"

#include "app/tables/column_choice.h"
#include "app/tables/prepare/summary.h"
#include "compute/core/text.h"

#include <numeric>

namespace lloyd::cli {

namespace {

Role roleOf(const Coding& coding) {
    if (coding.form == Coding::Form::Time) return Role::Date;
    return coding.form == Coding::Form::Levels || coding.form == Coding::Form::Boolean ? Role::Category : Role::Measure;
}

QJsonArray preparationOf(const Table& table) {
    const Preparation& preparation = table.preparation;
    std::vector<const Coding*> codings(table.columns.size());
    for (const Coding& coding : preparation.codings) codings[coding.column] = &coding;
    std::vector<std::size_t> all(table.columns.size());
    std::iota(all.begin(), all.end(), 0);
    const std::vector<std::string> names = namesOf(table.names(), all);
    QJsonArray columns;
    for (const std::size_t column : all) {
        const Coding* coding = codings[column];
        // A preparation that comes from a model has no roles, and knows only the columns that it uses.
        const ColumnRole role = !preparation.roles.empty() ? preparation.roles[column]
                                : coding                   ? ColumnRole{roleOf(*coding), "used by the model"}
                                                           : ColumnRole{Role::Ignored, "not used by the model"};
        columns.append(
            QJsonObject{{"column", QString::fromStdString(names[column])},
                        {"role", QString::fromUtf8(QByteArrayView(roleNames[static_cast<int>(role.role)]))},
                        {"reason", QString::fromStdString(role.reason)},
                        {"used", coding != nullptr},
                        {"transform", QString::fromStdString(coding ? transformOf(preparation, *coding) : "none")}});
    }
    return columns;
}

bool isStandardized(const Table& table) {
    return table.preparation.unit == Preparation::Unit::ZScores;
}

} // namespace

void addTableKeys(QJsonObject& json, const Table& table) {
    json["d"] = static_cast<qint64>(table.used.size());
    json["columns"] = jsonArray(table.usedNames());
    if (json.contains("centroids")) json["centroid_columns"] = jsonArray(table.centroidNames());
    json["preparation"] = preparationOf(table);
    json["rows_left_out"] = static_cast<qint64>(table.rowMap.leftOut().size());
    json["standardized"] = isStandardized(table);
    if (!isStandardized(table)) return;
    json["mean"] = jsonArray(table.preparation.scaling.mean);
    json["deviation"] = jsonArray(table.preparation.scaling.deviation);
}

std::string shapeOf(const Table& table) {
    return counted(table.source.rows, "row") + " of " +
           counted(table.used.size(), isStandardized(table) ? "standardized column" : "column") + " (" +
           printable(listed(table.usedNames())) + ")";
}

} // namespace lloyd::cli
