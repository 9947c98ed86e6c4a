#include "app/cli/table_report.h"

#include "app/tables/column_choice.h"
#include "compute/core/text.h"

namespace lloyd::cli {

void addTableKeys(QJsonObject& json, const Table& table) {
    json["columns"] = jsonArray(table.source.columnNames);
    json["rows_left_out"] = static_cast<qint64>(table.rowMap.leftOut().size());
    json["standardized"] = !table.scaling.empty();
    if (table.scaling.empty()) return;
    json["mean"] = jsonArray(table.scaling.mean);
    json["deviation"] = jsonArray(table.scaling.deviation);
}

std::string shapeOf(const Table& table) {
    return counted(table.source.rows, "row") + " of " +
           counted(table.source.columns, table.scaling.empty() ? "column" : "standardized column") + " (" +
           printable(listed(table.source.columnNames)) + ")";
}

} // namespace lloyd::cli
