#pragma once

#include <QString>

namespace lloyd {

/// Rewrites the table reader's advice, which names command-line options, to name the preview's controls instead.
QString inWindowWords(QString message);

} // namespace lloyd
