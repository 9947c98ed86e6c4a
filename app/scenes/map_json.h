#pragma once

#include "app/io/json_field.h"
#include "compute/maps/map_settings.h"

namespace lloyd {

QJsonObject mapToJson(const MapSettings& settings);

/// Throws a `FieldError` for a value that is missing or out of range.
MapSettings mapFromJson(const JsonField& json);

} // namespace lloyd
