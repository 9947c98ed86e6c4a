#pragma once

#include <QString>

class QWidget;

namespace lloyd {

/// Opens the manual in a window of its own, at a file in docs/. If it is open already, it only comes to the front.
void showManual(QWidget& parent, const QString& page);

} // namespace lloyd
