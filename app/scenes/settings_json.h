#pragma once

#include "app/io/json_field.h"
#include "compute/cluster/settings.h"

#include <QJsonObject>

namespace lloyd {

// A scene's "settings" section: the method, the seed, and a key for each of the method's parameters.

QJsonObject settingsToJson(const Settings& settings);

/// A parameter that is missing and not required gets its default, so that a new one needs no new format. A change to
/// a default therefore needs a migration.
Settings settingsFrom(const JsonField& json);

} // namespace lloyd
