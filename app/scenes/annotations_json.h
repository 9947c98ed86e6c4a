#pragma once

#include "app/io/json_field.h"
#include "app/runs/annotations.h"

namespace lloyd {

/// The rows as a count and compressed bits, which take at most 1.7 MB for 10 million rows.
QJsonObject rowSetToJson(const RowSet& rows);

/// Returns an empty set if the field is missing.
RowSet rowSetFrom(const JsonField& json);

/// Adds the keys "selection" and "clusters" where they hold anything. Styles go by cluster number.
void addAnnotations(QJsonObject& json, const Annotations& annotations);
Annotations annotationsFrom(const JsonField& json);

} // namespace lloyd
