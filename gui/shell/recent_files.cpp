#include "gui/shell/recent_files.h"

#include "gui/widgets/plain_text.h"

#include <QFileInfo>

namespace lloyd {

RecentFiles::RecentFiles(QWidget* parent) : QMenu("Open &Recent", parent) {
    setPaths({});
    connect(this, &QMenu::aboutToShow, this, &RecentFiles::fill);
}

void RecentFiles::setPaths(const QStringList& paths) {
    constexpr int most = 9; // Each has a digit for its key.
    m_paths.clear();
    for (const QString& path : paths)
        if (path.startsWith('/') && !m_paths.contains(path) && m_paths.size() < most) m_paths << path;
    menuAction()->setEnabled(!m_paths.isEmpty());
}

void RecentFiles::fill() {
    clear();
    for (int number = 1; const QString& path : std::as_const(m_paths)) {
        const QString name = QFileInfo(path).fileName().replace('&', "&&");
        QAction* action = addAction(QString("&%1  ").arg(number++) + name, this, [this, path] { Q_EMIT chosen(path); });
        action->setToolTip(plainToolTip(path));
    }
    addSeparator();
    addAction("&Clear List", this, [this] { setPaths({}); });
}

} // namespace lloyd
