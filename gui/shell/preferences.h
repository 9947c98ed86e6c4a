#pragma once

#include <QString>

class QSettings;

// What the window remembers between launches: its layout, the appearance, the recent files, and whether the welcome
// strip was closed.

namespace lloyd {

class MainWindow;

/// Ignores damaged settings, and all those of another version. Returns a message if it found damage.
QString restorePreferences(MainWindow& window, const QSettings& settings);

/// Throws an `Error` if the file cannot be written, and leaves the earlier one whole.
void savePreferences(const MainWindow& window, QSettings& settings);

} // namespace lloyd
