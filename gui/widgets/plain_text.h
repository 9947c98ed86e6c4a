#pragma once

#include <QString>

namespace lloyd {

/// A tooltip that shows `text` as it is. Qt would take some texts for markup.
QString plainToolTip(const QString& text);

/// A window title that shows `text` as it is.
QString literalTitle(QString text);

} // namespace lloyd
