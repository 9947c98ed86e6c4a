#include "gui/shell/preferences.h"

#include "app/io/output_file.h"
#include "gui/paint/theme.h"
#include "gui/shell/docks.h"
#include "gui/shell/main_window.h"
#include "gui/shell/presenter.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/welcome_strip.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <QSettings>

namespace lloyd {
namespace {

constexpr int version = 1;

/// Qt trusts the sizes and counts inside a saved layout, so only one that is intact may reach it.
QString checksumOf(const WindowLayout& layout) {
    return QCryptographicHash::hash(layout.geometry + layout.panels, QCryptographicHash::Sha1).toHex();
}

/// In the order of `Appearance`.
QStringList appearanceNames() {
    return {"system", "light", "dark"};
}

/// Restores the settings, and returns false if they are damaged.
bool restore(MainWindow& window, const QSettings& settings) {
    bool numbered = false;
    if (settings.value("version").toInt(&numbered) != version)
        return numbered || QFileInfo(settings.fileName()).size() == 0;
    if (const qsizetype index = appearanceNames().indexOf(settings.value("appearance").toString()); index >= 0)
        applyAppearance(static_cast<Appearance>(index));
    window.recentFiles().setPaths(settings.value("recentFiles").toStringList());
    window.welcomeStrip().setDismissed(settings.value("welcomed").toBool());
    const auto bytes = [&](const char* key) { return QByteArray::fromBase64(settings.value(key).toByteArray()); };
    const WindowLayout layout{bytes("layout/geometry"), bytes("layout/panels")};
    if (settings.value("layout/checksum").toString() != checksumOf(layout)) return false;
    window.restoreGeometry(layout.geometry);
    window.restoreState(layout.panels);
    // The layout also has those panels closed that the last workspace left out.
    if (settings.contains("layout/opened")) {
        QVariantMap choices;
        for (const QString& title : settings.value("layout/opened").toStringList()) choices[title] = true;
        for (const QString& title : settings.value("layout/closed").toStringList()) choices[title] = false;
        window.docks().setChoices(choices);
    }
    return true;
}

/// QSettings gives no cause for a failure, and on a full disk puts an empty file in the place of the earlier one.
void checkWritable(const QString& path) {
    makeFolder(QFileInfo(path).path());
    Pacer unwatched;
    OutputFile trial(path, unwatched);
    trial.write(QByteArray(16'384, ' '));
    trial.sync();
}

} // namespace

QString restorePreferences(MainWindow& window, const QSettings& settings) {
    if (restore(window, settings)) return {};
    return QString("Some of the settings in \"%1\" are damaged, so their defaults are used.").arg(settings.fileName());
}

void savePreferences(const MainWindow& window, QSettings& settings) {
    checkWritable(settings.fileName());
    const WindowLayout layout = window.presenter().layout();
    settings.setValue("version", version);
    settings.setValue("appearance", appearanceNames().at(static_cast<int>(currentAppearance())));
    settings.setValue("recentFiles", window.recentFiles().paths());
    settings.setValue("welcomed", window.welcomeStrip().dismissed());
    settings.setValue("layout/opened", window.docks().choices().keys(true));
    settings.setValue("layout/closed", window.docks().choices().keys(false));
    settings.setValue("layout/geometry", QString(layout.geometry.toBase64()));
    settings.setValue("layout/panels", QString(layout.panels.toBase64()));
    settings.setValue("layout/checksum", checksumOf(layout));
}

} // namespace lloyd
