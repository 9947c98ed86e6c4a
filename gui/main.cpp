#include "app/document/document.h"
#include "app/jobs/exit_deadline.h"
#include "gui/shell/application.h"
#include "gui/shell/hosted_window.h"
#include "gui/shell/main_window.h"
#include "gui/shell/preferences.h"
#include "gui/shell/unattended_page.h"
#include "gui/shell/welcome_strip.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QScreen>
#include <QSettings>

#include <iostream>

namespace {

/// Returns the file to open, or empty. Ends the process after --help, --version or wrong usage.
QString fileArgument(const QCoreApplication& application) {
    QCommandLineParser parser;
    parser.setApplicationDescription("See clustering work on a table, an image or Gaussian blobs.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("FILE", "An image, a table, a scene or a folder of lessons to open.", "[FILE]");
    parser.process(application);
    if (parser.positionalArguments().size() > 1) parser.showHelp(2);
    return parser.positionalArguments().value(0);
}

/// Answers --help and --version without a QApplication, which would need a display.
void answerQuestions(int& argc, char** argv) {
    const auto asks = [](const char* word) { return QByteArrayList{"-h", "--help", "-v", "--version"}.contains(word); };
    if (argc != 2 || !asks(argv[1])) return;
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationVersion(LLOYD_VERSION);
    fileArgument(application);
}

/// For `isHosted`, see `HostedWindow`.
int runWindow(int& argc, char** argv, bool isHosted) try {
    const QApplication application(argc, argv);
    lloyd::setUpApplication();
    const QString file = isHosted ? QString() : fileArgument(application);

    std::optional<lloyd::ExitDeadline> deadline; // Declared first, to outlive the document.
    lloyd::Document document;
    lloyd::MainWindow window(document);
    QSettings settings("lloydscope", "window");
    const QString damage = lloyd::restorePreferences(window, settings);
    std::optional<lloyd::HostedWindow> hosted;
    if (isHosted) {
        hosted.emplace(window, document, lloyd::HostedWindow::readRequest()).followHost();
    } else {
        window.start(file);
        if (file.isEmpty()) window.welcomeStrip().greet();
    }
    if (!damage.isEmpty()) Q_EMIT document.noted(damage);
    // Wayland does not tell a program how much of the screen the desktop's own bars take.
    const bool fillsScreen = window.height() + 100 > window.screen()->availableSize().height();
    settings.contains("version") || !fillsScreen ? window.show() : window.showMaximized();
    const int status = QApplication::exec();
    try {
        lloyd::savePreferences(window, settings);
        settings.sync();
    } catch (const lloyd::Error& error) {
        qWarning("The settings were not saved. %s", error.what());
    }
    if (hosted) hosted->answer();
    deadline.emplace(status);
    return status;
} catch (const lloyd::Error& error) {
    std::cerr << error.what() << '\n';
    return 1;
}

int recordPage(int argc, char** argv) {
    QStringList arguments;
    for (int i = 2; i < argc; ++i) arguments << QString::fromLocal8Bit(argv[i]);
    int qtArgumentCount = 1; // Qt would take some file names for options of its own.
    const QApplication application(qtArgumentCount, argv);
    lloyd::setUpApplication();
    return lloyd::recordPageUnattended(arguments);
}

} // namespace

int main(int argc, char** argv) {
    if (argc > 1 && QByteArrayView(argv[1]) == "--record-page") lloyd::exitProcess(recordPage(argc, argv));
    answerQuestions(argc, argv);
    lloyd::exitProcess(runWindow(argc, argv, argc == 2 && QByteArrayView(argv[1]) == "--hosted"));
}
