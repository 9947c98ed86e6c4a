#include "gui/shell/unattended_page.h"

#include "app/scenes/scene_data.h"
#include "compute/core/parallel.h"
#include "gui/export/exporter.h"
#include "gui/export/page_recording.h"
#include "gui/pages/page_tabs.h"
#include "gui/scenes/view_keeper.h"
#include "gui/shell/page_list.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <iostream>

namespace lloyd {
namespace {

/// The command line has already refused data that is missing, or that changed without the user's consent.
Scene sceneToRecord(const QString& path, const QString& dataPath) {
    Scene scene = readScene(path);
    if (DataFile* file = fileOf(scene.setup.recipe); file && !dataPath.isEmpty()) file->path = dataPath;
    Pacer pacer;
    if (checkData(scene, pacer) == DataState::Changed) scene = forChangedData(scene);
    scene.setup.playing = false;
    return scene;
}

OpenedBackend openCpuAlone(BackendChoice) {
    return {openBackend(BackendChoice::Cpu).backend, "The command line runs on the CPU."};
}

QJsonObject record(Scene scene, bool onGpu) {
    Document document(onGpu ? openBackend : openCpuAlone);
    PageContext context(document);
    PageTabs pages(context, makePages(context));
    ViewKeeper viewKeeper(context, pages);
    Exporter exporter(document, context.timeline);
    pages.resize(1280, 720);
    pages.show();
    // A page that does not follow the run would only start work that the recording has to wait for.
    for (const Page* page : pages.pages())
        if (page->info().id == scene.view.page && !page->canvas()) scene.view.page.clear();

    QJsonObject answer;
    const auto end = [&](const QJsonObject& outcome) {
        if (answer.isEmpty()) answer = outcome;
        QCoreApplication::exit();
    };
    const auto fail = [&](const QString& message) { end({{"error", message}}); };
    QObject::connect(&document, &Document::failed, &pages, fail);
    QObject::connect(
        &exporter, &Exporter::abandoned, &pages, [&] { fail("A picture could not be drawn."); }, Qt::QueuedConnection);

    QTimer untilReady;
    untilReady.callOnTimeout([&] {
        if (!document.engine().worker().idle() || document.activity()) return;
        untilReady.stop();
        if (!PageRecording::isPossible(context)) return fail("The scene has no run to record.");
        const PageRecording recording(context, pages, scene.lesson);
        recording.start(exporter, {}, [&, said = recording.statement()](const QByteArray& html, const QString& left) {
            end({{"contents", said}, {"omissions", left}, {"page", QString::fromUtf8(html)}});
        });
    });
    document.openSetup(scene.setup, [&] {
        viewKeeper.restore(scene.view);
        untilReady.start(10);
    });
    QCoreApplication::exec();
    return answer;
}

} // namespace

int recordPageUnattended(const QStringList& arguments) {
    QJsonObject answer;
    try {
        const ThreadLimit limit(arguments.value(3).toInt());
        answer = record(sceneToRecord(arguments.value(0), arguments.value(1)), arguments.value(2) == "cuda");
    } catch (const std::exception&) {
        answer = {{"error", messageOf(std::current_exception())}};
    }
    std::cout << QJsonDocument(answer).toJson().constData() << std::flush;
    return answer.contains("page") ? 0 : 1;
}

} // namespace lloyd
