#pragma once

#include "app/subjects/recipe.h"

#include <QJsonObject>

// All support for scenes of older formats is here. They left some decisions to their release's defaults and guesses.
// These functions write down what that release decided, so that no other code knows of older formats. When a default
// changes or a decision is added, raise `sceneVersion` and add a step here.

namespace lloyd {

/// A scene of format `version` in today's format, with all that can be known without its data.
QJsonObject migrated(QJsonObject scene, int version);

bool storesTableReading(int version);

/// How the release that wrote format `version` read this table, for a format that did not store that.
TableReading migratedReading(const TableFile& file, int version, Pacer& pacer);

/// Returns the preparation that the releases of formats 1 to 3 gave a table with this `reading`.
Preparation migratedPreparation(const TableFile& file, const TableReading& reading, Pacer& pacer);

/// Formats 1 to 3 stored the clipboard's own PNG, which their releases had Qt decode. Qt makes a profile of gAMA and
/// cHRM, and ignores cICP and EXIF. This gives those pixels.
PastedImage migratedPaste(const PastedImage& pasted, int version, Pacer& pacer);

} // namespace lloyd
