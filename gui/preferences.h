#pragma once

class QSettings;

// What the window remembers between launches: its layout, the appearance and the recent files.

namespace lloyd {

class MainWindow;

/// Passes over whatever is damaged, and everything of another version.
void restorePreferences(MainWindow& window, const QSettings& settings);
void savePreferences(const MainWindow& window, QSettings& settings);

} // namespace lloyd
