#include "gui/shell/hosted_window.h"

#include "app/document/document.h"
#include "app/scenes/recipe_json.h"
#include "app/scenes/settings_json.h"
#include "app/tables/table_writer.h"
#include "gui/scenes/scene_commands.h"
#include "gui/shell/main_window.h"

#include <QDir>
#include <QEventLoop>
#include <QJsonDocument>
#include <QTimer>

#include <poll.h>
#include <unistd.h>

namespace lloyd {
namespace {

Scene sceneFrom(const JsonField& request) {
    request["data"]["kind"].require(request["data"]["kind"].is("table"), "a table");
    DataRecipe recipe = recipeFromJson(request["data"], QDir::current());
    DataFile& file = *fileOf(recipe);
    file.verified = QFileInfo(file.path).lastModified(); // Like a scene's data, it then stays out of the recent files.

    const bool given = request["settings"].present();
    Setup setup = Setup::atEndOf(std::move(recipe), given ? settingsFrom(request["settings"]) : RunSettings(),
                                 request["start"].numbers());
    setup.settings.sizedEffort = setup.settings.suggestedK = !given;
    return {.setup = std::move(setup), .view = viewFrom(request["view"])};
}

FileWriter::Writer answerFor(const Run& run, const RowSet& selection) {
    return [subject = run.subject, clusters = run.frames.back().shown, selection](OutputFile& file, Pacer& pacer) {
        const RowMap& rows = subject->tableFile()->rowMap;
        const Partition partition = clusters->partition(subject->points(), pacer);
        const auto read = [&](std::size_t first, std::size_t count, double* out) {
            for (std::size_t row = first; row < first + count; ++row) {
                *out++ = labelOf(row, partition, rows);
                *out++ = selection.contains(row) ? 1 : 0;
            }
        };
        writeTable(file, TableFormat::Npy, {rows.inputRows(), 2, read}, NumberType::Int32, pacer);
        return std::vector<std::string>();
    };
}

/// Whether nobody is left to read standard output.
bool hostIsGone() {
    pollfd output{STDOUT_FILENO, 0, 0};
    return poll(&output, 1, 0) > 0 && (output.revents & POLLERR) != 0;
}

void waitUntil(const std::function<bool()>& done) {
    QEventLoop loop;
    QTimer timer;
    timer.callOnTimeout([&] {
        if (done()) loop.quit();
    });
    timer.start(5);
    loop.exec();
}

} // namespace

HostedWindow::HostedWindow(MainWindow& window, Document& document, const QByteArray& request)
    : m_window(&window), m_document(&document) {
    const Scene scene = sceneFrom(JsonField(QJsonDocument::fromJson(request).object()));
    m_table = fileOf(scene.setup.recipe)->path;
    QObject::connect(&document, &Document::failed, &m_connections, [this](const QString& why) { m_failure = why; });
    QObject::connect(&document, &Document::dataReplaced, &m_connections, [this] {
        const DataFile* file = fileOf(m_document->recipe());
        m_shown |= file && file->path == m_table;
    });
    window.findChild<SceneCommands*>()->showScene(scene);
}

QByteArray HostedWindow::readRequest() {
    QFile input;
    // A buffer could swallow what follows the line.
    return input.open(STDIN_FILENO, QFile::ReadOnly | QFile::Unbuffered) ? input.readLine() : QByteArray();
}

void HostedWindow::followHost() {
    QSocketNotifier& input = m_input.emplace(STDIN_FILENO, QSocketNotifier::Read);
    QObject::connect(&input, &QSocketNotifier::activated, m_window, [&input, window = m_window] {
        input.setEnabled(false);
        window->close();
    });
}

void HostedWindow::answer(const QString& path) {
    Document& document = *m_document;
    waitUntil([&] { return hostIsGone() || !document.activity() || (document.run() && !document.run()->growing); });
    if (hostIsGone()) return;
    if (!m_shown && !m_failure.isEmpty()) throw Error(m_failure.toStdString());
    const Run* run = document.run();
    const DataFile* file = run ? fileOf(run->subject->recipe) : nullptr;
    if (!file || file->path != m_table || !run->summary) return;

    const FileWriter::Writer fill = answerFor(*run, document.annotations().selection);
    document.cancel();
    FileWriter writer(document.engine());
    bool saved = false;
    QObject::connect(&writer, &FileWriter::saved, [&] { saved = true; });
    writer.write(path, {}, fill);
    waitUntil([&] { return !writer.writing(); });
    if (!saved) throw Error(m_failure.toStdString());
}

} // namespace lloyd
