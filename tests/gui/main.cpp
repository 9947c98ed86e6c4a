#include "app/jobs/worker.h"
#include "gui/shell/application.h"
#include "tests/support/suites.h"

#include <QApplication>
#include <QStandardPaths>

namespace {

int runTests(int& argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QStandardPaths::setTestModeEnabled(true); // File dialogs save their state.
    const QApplication application(argc, argv);
    lloyd::setUpApplication();
    return lloyd::test::runSuites();
}

} // namespace

int main(int argc, char** argv) {
    lloyd::exitProcess(runTests(argc, argv));
}
