#pragma once

#include "app/io/json_field.h"
#include "app/tables/table.h"

// What a scene's "data" section holds of a table's preparation: what the user asked for, and what was decided.

namespace lloyd {

void addPreparationOptions(QJsonObject& data, const TableOptions& options);
void readPreparationOptions(const JsonField& data, TableOptions& options);

QJsonObject preparationToJson(const Preparation& preparation);

/// `reading` says which columns the codings are of.
Preparation preparationFrom(const JsonField& json, const TableReading& reading);

} // namespace lloyd
