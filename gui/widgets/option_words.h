#pragma once

#include <QString>

namespace lloyd {

/// The table reader's advice names options of the command line. This has it name the preview's controls.
QString inWindowWords(QString message);

} // namespace lloyd
