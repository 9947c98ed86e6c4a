#pragma once

#include <QStringList>

class QWidget;

namespace lloyd::test {

/// Names each widget on show in this window that is cut off, too small for its text, or needs scrolling to be seen.
QStringList clippedIn(const QWidget& window);

} // namespace lloyd::test
