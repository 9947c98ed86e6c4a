#pragma once

#include "app/cli/report.h"
#include "app/tables/table.h"

namespace lloyd::cli {

/// Adds the keys that say which rows and columns of a table were used, and how they were scaled.
void addTableKeys(QJsonObject& json, const Table& table);

/// "150 rows of 2 standardized columns (x, y)".
std::string shapeOf(const Table& table);

} // namespace lloyd::cli
