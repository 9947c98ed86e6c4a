#include "app/cli/page_output.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace lloyd::cli {

void writePage(Context& context, OutputFile& file, const QString& scenePath, const QString& dataPath) {
    for (const QString& path : {scenePath, dataPath})
        if (!path.isEmpty() && !QFileInfo(path).isFile())
            throw Error("--page reads \"" + path.toStdString() + "\" twice, so it must be a file and not a pipe.");
    context.begin("Recording the page");
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("QT_QPA_PLATFORM", "offscreen");
    environment.remove("QT_QPA_PLATFORMTHEME"); // GTK's theme ends the program where there is no display.
    QProcess recorder;
    recorder.setProcessEnvironment(environment);
    recorder.setStandardInputFile(QProcess::nullDevice());
    recorder.start(QCoreApplication::applicationDirPath() + "/lloydscope",
                   {"--record-page", scenePath, dataPath, context.onGpu() ? "cuda" : "cpu",
                    QString::number(context.options().threads)});
    if (!recorder.waitForStarted(-1))
        throw Error("--page needs the window's program, \"" + recorder.program().toStdString() +
                    "\", which could not be started.");
    try {
        do context.pacer().poll();
        while (recorder.state() == QProcess::Running && !recorder.waitForFinished(10));
        context.pacer().poll(); // Ctrl-C ends the recorder too, which is no failure of its own.
    } catch (const Cancelled&) {
        recorder.close();
        throw;
    }

    const QJsonObject answer = QJsonDocument::fromJson(recorder.readAllStandardOutput()).object();
    if (!answer.contains("page")) {
        const QString crash = "The recorder stopped. " + QString::fromLocal8Bit(recorder.readAllStandardError());
        throw Error("The page was not written. " + answer["error"].toString(crash.trimmed()).toStdString());
    }
    for (const char* key : {"contents", "omissions"})
        if (const QString note = answer[key].toString(); !note.isEmpty()) context.note({note.toStdString()});
    file.write(answer["page"].toString().toUtf8());
}

} // namespace lloyd::cli
