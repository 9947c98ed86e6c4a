#pragma once

#include <QStringList>

namespace lloyd {

/// Records a scene's web page for `lloydscope-cli replay --page`, and returns the exit status. It needs a
/// `QApplication`, but opens no main window and reads no preferences. app/cli/page_output.cpp gives the arguments, and
/// reads the answer from standard output.
int recordPageUnattended(const QStringList& arguments);

} // namespace lloyd
