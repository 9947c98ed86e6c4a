#include "gui/widgets/plain_text.h"

namespace lloyd {

QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre'>" + text.toHtmlEscaped() + "</p>";
}

QString literalTitle(QString text) {
    // Qt takes [*] for the place of a "modified" mark, and a doubled one for the text itself.
    return text.replace("[*]", "[*][*]");
}

} // namespace lloyd
