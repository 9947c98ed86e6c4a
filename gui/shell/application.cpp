#include "gui/shell/application.h"

#include "gui/paint/theme.h"

#include <QApplication>
#include <QIcon>
#include <QPixmapCache>

namespace lloyd {

void setUpApplication() {
    QApplication::setApplicationName("lloydscope");
    QApplication::setApplicationDisplayName("Lloydscope");
    QApplication::setApplicationVersion(LLOYD_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/lloydscope.svg"));
    QApplication::setDesktopFileName("lloydscope"); // A Wayland desktop finds the icon by this name.
    applyAppearance(Appearance::System);
    // An item view adds a key to this cache for each swatch that it paints. Qt 6.4 never frees them (QTBUG-112200), and
    // Qt 6.12 not all.
    QPixmapCache::setCacheLimit(0);
}

} // namespace lloyd
