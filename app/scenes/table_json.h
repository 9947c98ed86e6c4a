#pragma once

#include "app/io/json_field.h"
#include "app/tables/model_columns.h"

// What a scene holds of a table: how it is read, in the "data" section, and the model's "columns".

namespace lloyd {

/// An option that the user did not give gets no key: what was decided for it is in "reading" or "preparation".
void addTableOptions(QJsonObject& data, const TableOptions& options);

/// Reads all of a table's options except its reading and its preparation.
TableOptions tableOptionsFrom(const JsonField& data);
TableReading tableReadingFrom(const JsonField& json);

QJsonObject modelColumnsToJson(const ModelColumns& columns);

/// Empty if `json` is missing. Otherwise it must describe `count` columns, which make so many `features`.
ModelColumns modelColumnsFrom(const JsonField& json, std::size_t count, std::size_t features);

} // namespace lloyd
