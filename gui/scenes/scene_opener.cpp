#include "gui/scenes/scene_opener.h"

#include "app/document/document.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>

namespace lloyd {

SceneOpener::SceneOpener(QWidget& window, Document& document, Ready ready)
    : LaneTask(document.engine(), Priority::Foreground, std::bind_front(&Document::refuse, &document)),
      m_window(&window),
      m_document(&document),
      m_ready(std::move(ready)) {
    document.watch(*this);
    connect(&document, &Document::requested, this, &SceneOpener::cancel);
}

void SceneOpener::open(const QString& path) try {
    const Scene scene = readScene(path);
    const DataRecipe& recipe = scene.setup.recipe;
    fileOf(recipe) || std::holds_alternative<PastedImage>(recipe) ? check(scene, path) : m_ready(scene, path);
} catch (const std::exception&) {
    m_document->refuse(std::current_exception());
}

void SceneOpener::check(const Scene& scene, const QString& path) {
    startJob("Checking the scene’s data", [this, checked = scene, path](Job& job) mutable {
        const DataState state = checkData(checked, job.pacer);
        job.reply([this, state, checked, path] {
            state == DataState::AsSaved ? m_ready(checked, path) : ask(state, checked, path);
        });
    });
}

void SceneOpener::ask(DataState state, const Scene& scene, const QString& path) {
    m_document->showSomething();
    const bool changed = state == DataState::Changed;
    const QFileInfo data(fileOf(scene.setup.recipe)->path);
    const QString text = changed ? "“%1” in %2 is not the data that this scene was saved from."
                                 : "This scene’s data, “%1”, is no longer in %2.";
    auto* box = new QMessageBox(QMessageBox::Question, changed ? "The Data Has Changed" : "The Data Has Moved",
                                text.arg(data.fileName(), data.absolutePath()), QMessageBox::Cancel, m_window);
    box->setObjectName("scene data");
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setInformativeText(changed ? "The scene’s settings can be run on it afresh, without any edits by hand, names "
                                      "of clusters or choice of rows. The "
                                      "scene’s own file stays as it is."
                                    : "Show where it is now, and the scene opens as it was saved.");
    QPushButton* find = box->addButton(changed ? "&Find the Original…" : "&Find It…", QMessageBox::ActionRole);
    connect(find, &QPushButton::clicked, this, [this, scene, path] { locate(scene, path); });
    QPushButton* run = changed ? box->addButton("&Run on This Data", QMessageBox::AcceptRole) : nullptr;
    if (run) connect(run, &QPushButton::clicked, this, [this, scene] { m_ready(forChangedData(scene), {}); });
    box->setDefaultButton(run ? run : find);
    box->open();
}

void SceneOpener::locate(const Scene& scene, const QString& path) {
    auto* dialog = new QFileDialog(m_window, "Find the Scene’s Data", QFileInfo(path).absolutePath());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    connect(dialog, &QFileDialog::fileSelected, this, [this, moved = scene, path](const QString& data) mutable {
        fileOf(moved.setup.recipe)->path = data;
        check(moved, path);
    });
    dialog->open();
}

} // namespace lloyd
