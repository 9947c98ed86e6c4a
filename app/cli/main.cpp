#include "app/cli/command_line.h"
#include "app/cli/interrupt.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <iostream>

namespace lloyd::cli {
namespace {

/// Runs the command, and returns a report whose `text` is ready to print.
Report outputOf(const Invocation& invocation) {
    if (!invocation.command) return {{}, invocation.answer};
    Context context(invocation.common);
    Report report = invocation.command->run(context);
    context.commitTrace("lloydscope-cli " + invocation.command->name());
    if (!invocation.common.json) return report;
    report.json["notes"] = jsonArray(context.notes());
    report.text = QJsonDocument(report.json).toJson(QJsonDocument::Compact).toStdString() + '\n';
    return report;
}

int fail(int status, const char* message, const char* advice = "") {
    std::cerr << "Error: " << message << advice << '\n';
    return status;
}

int run(int argc, char** argv) try {
    const Report report = outputOf(parseCommandLine(argc, argv));
    finishUninterrupted();
    if (!(std::cout << report.text << std::flush)) return fail(1, "Cannot write to standard output.");
    return report.partlyFailed ? 1 : 0;
} catch (const Cancelled&) {
    return 1;
} catch (const UsageError& error) {
    return fail(2, error.what(), "\nRun with --help for the usage.");
} catch (const DeviceError& error) {
    return fail(1, error.what(), "\nRun with --backend cpu to do without the GPU.");
} catch (const std::bad_alloc&) {
    return fail(1, "There is not enough memory.");
} catch (const std::exception& error) {
    return fail(1, error.what());
}

} // namespace
} // namespace lloyd::cli

int main(int argc, char** argv) {
    // Qt finds its image plugins through this object. It gets no arguments, since it would take some for its own.
    int qtArgumentCount = 1;
    const QCoreApplication application(qtArgumentCount, argv);
    lloyd::cli::catchInterrupts();
    const int status = lloyd::cli::run(argc, argv);
    lloyd::cli::endIfInterrupted();
    return status;
}
