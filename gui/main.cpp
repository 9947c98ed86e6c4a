#include "app/session/session.h"
#include "gui/main_window.h"
#include "gui/preferences.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

namespace {

int runWindow(int& argc, char** argv) {
    const QApplication application(argc, argv);
    lloyd::setUpApplication();
    QCommandLineParser parser;
    parser.setApplicationDescription("See k-means work on an image, a table or Gaussian blobs.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "An image, a table or a scene to open.", "[FILE]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1) parser.showHelp(2);

    lloyd::Session session;
    lloyd::MainWindow window(session);
    QSettings settings("lloydscope", "window");
    lloyd::restorePreferences(window, settings);
    window.start(parser.positionalArguments().value(0));
    window.show();
    const int status = QApplication::exec();
    lloyd::savePreferences(window, settings);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    lloyd::exitProcess(runWindow(argc, argv));
}
