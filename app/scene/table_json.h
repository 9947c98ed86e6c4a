#pragma once

#include "app/scene/json_field.h"
#include "app/tables/model_columns.h"

// What a scene holds of a table: how it is read, in the "data" section, and the model's "columns".

namespace lloyd {

/// Options that are left to a guess get no key. Nor does `scaling`, which belongs to a model.
void addTableOptions(QJsonObject& data, const TableOptions& options);
TableOptions tableOptionsFrom(const JsonField& data);

QJsonObject modelColumnsToJson(const ModelColumns& columns);

/// Empty if `json` is missing. Otherwise it must describe `count` columns.
ModelColumns modelColumnsFrom(const JsonField& json, std::size_t count);

} // namespace lloyd
