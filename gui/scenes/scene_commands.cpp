#include "gui/scenes/scene_commands.h"

#include "app/document/annotator.h"
#include "app/document/document.h"
#include "app/io/output_file.h"
#include "app/scenes/scene_data.h"
#include "compute/cluster/prediction.h"
#include "compute/methods/kmeans/kmeans.h"
#include "gui/pages/page_tabs.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/dialogs.h"

#include <QCloseEvent>
#include <QFileInfo>
#include <QMainWindow>
#include <QMenu>
#include <QMessageBox>
#include <QStatusBar>

namespace lloyd {
namespace {

std::optional<Shape> shapeOf(const DataRecipe& recipe) {
    const BlobRecipe* blobs = blobsOf(recipe);
    return blobs ? std::optional(blobs->shape) : std::nullopt;
}

std::vector<ClusterStyles> stylesIn(const Setup& setup) {
    std::vector<ClusterStyles> all;
    for (const Setup* level = &setup; level; level = level->parent.get())
        if (!level->annotations.styles.empty()) all.push_back(level->annotations.styles);
    return all;
}

} // namespace

SceneCommands::SceneCommands(Commands& commands, PageContext& context, PageTabs& pages)
    : QObject(&commands),
      m_window(&commands.window()),
      m_document(&context.document),
      m_pages(&pages),
      m_opener(*m_window, *m_document, std::bind_front(&SceneCommands::showScene, this)),
      m_viewKeeper(context, pages),
      m_writer(m_document->engine()) {
    Document& document = context.document;
    document.watch(m_writer);
    connect(&m_writer, &FileWriter::saved, this, [this] { std::exchange(m_whenSaved, {})(); });
    addFileActions(commands);
    m_window->installEventFilter(this);
    document.setGuard([this](const DataRecipe& next, const Then& proceed) {
        const bool losesPoints = hasUnsavedPoints() && strokesOf(next) != strokesOf(m_document->recipe());
        losesPoints || hasUnsavedNames() ? askToSave(proceed) : proceed();
    });
    connect(&document, &Document::dataReplaced, this, &SceneCommands::dataReplaced);
    connect(&document, &Document::requested, this, [this] { m_compareWanted = m_leaving = false; });
    connect(&document, &Document::annotated, this, [this] { m_leaving = false; });
    connect(&document, &Document::activityChanged, this, [this] {
        if (!m_document->canCompare() || !std::exchange(m_compareWanted, false)) return;
        m_document->playback().seek(m_document->playback().lastIndex());
        m_pages->page().compare();
    });
}

SceneCommands::~SceneCommands() {
    m_document->setGuard({});
}

void SceneCommands::addFileActions(Commands& commands) {
    QMenu* menu = commands.fileMenu;
    const auto canSave = [this] { return m_document->run() && !m_writer.writing(); };
    QAction* canvas =
        commands.add(menu, "&New Empty Canvas", QKeySequence::New, [this] { m_document->open(Painting()); });
    const QList<QAction*> saving{
        commands.add(
            menu, "Sa&ve Scene", QKeySequence::Save, [this] { save({}); }, canSave),
        commands.add(menu, "Save Scene &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, [this] { saveAs({}); }, canSave)};
    const QList<QAction*> entries = menu->actions();
    menu->insertAction(entries[0], canvas);
    QAction* endOfOpening = *std::ranges::find_if(entries, &QAction::isSeparator);
    menu->insertSeparator(endOfOpening);
    menu->insertActions(endOfOpening, saving);
}

void SceneCommands::showScene(const Scene& scene, const QString& path) {
    m_document->openSetup(scene.setup, [this, scene, path] { sceneShown(scene, path); });
}

void SceneCommands::sceneShown(const Scene& scene, const QString& path) {
    m_path = path.startsWith(':') ? QString() : path;
    m_savedStrokes = strokesOf(scene.setup.recipe);
    m_savedStyles = stylesIn(scene.setup);
    m_lessonPath = path;
    m_lessonRecipe = scene.setup.recipe;
    m_lesson = scene.lesson;
    m_lessonDataChanged = false;
    m_compareWanted = scene.lesson.compare;
    if (m_lesson != Lesson()) {
        m_viewKeeper.reset(); // True Blobs, left on by the lesson before, would give this one away.
        m_document->playback().setInLesson(true);
        Q_EMIT lessonOpened();
    }
    m_viewKeeper.restore(scene.view);
    Q_EMIT lessonChanged();
    if (!m_path.isEmpty()) Q_EMIT sceneUsed(m_path);
    Q_EMIT sceneOpened();
}

void SceneCommands::dataReplaced() {
    m_path.clear();
    m_savedStrokes.clear();
    m_savedStyles.clear();
    const std::optional<Shape> shape = shapeOf(m_lessonRecipe);
    if (!shape || shape != shapeOf(m_document->recipe())) closeLesson();
    m_lessonDataChanged = m_lessonRecipe != m_document->recipe();
}

void SceneCommands::setLesson(const Lesson& lesson) {
    m_lesson = lesson;
    Q_EMIT lessonChanged();
}

void SceneCommands::closeLesson() {
    if (m_lesson != Lesson()) m_path.clear(); // Saving there would take the lesson out of its file.
    m_lesson = {};
    m_lessonPath.clear();
    Q_EMIT lessonChanged();
}

void SceneCommands::save(const Then& then) {
    m_path.isEmpty() ? saveAs(then) : saveTo(m_path, then);
}

void SceneCommands::saveAs(const Then& then) {
    m_document->playback().pause();
    chooseSavePath(m_window, *m_document, {"Save Scene", "Scenes (*.lloyd)", "", "lloyd", {}, {"json"}},
                   [this, then](const QString& path) { saveTo(path, then); });
}

void SceneCommands::saveTo(const QString& path, const Then& then) {
    const Snapshot scene = snapshot();
    Q_EMIT m_document->requested();
    m_whenSaved = [this, path, then, recipe = m_document->recipe(), styles = stylesIn(m_document->setup())] {
        if (recipe == m_document->recipe()) m_path = path;
        m_savedStrokes = strokesOf(recipe);
        m_savedStyles = styles;
        m_window->statusBar()->showMessage("Saved " + path + '.');
        Q_EMIT sceneUsed(path);
        if (then) then();
    };
    const DataFile* file = fileOf(m_document->recipe());
    m_writer.write(path, {file ? file->path : QString()}, [scene, path](OutputFile& output, Pacer& pacer) {
        output.write(encodeScene(scene(pacer), path, pacer));
        return std::vector<std::string>();
    });
}

SceneCommands::Snapshot SceneCommands::snapshot() const {
    Scene scene{m_document->setup(), lessonToSave(), m_viewKeeper.view()};
    const Run& run = *m_document->run();
    const bool shown = run.subject->recipe == scene.setup.recipe;
    if (shown && run.summary && run.settings == scene.setup.settings && run.edits == scene.setup.edits) {
        static_cast<Settings&>(scene.setup.settings) = run.summary->resolved(scene.setup.settings);
        scene.model = modelOf(*run.frames.back().shown, run.subject->info);
        if (const Table* table = run.subject->tableFile()) scene.columns = ModelColumns::of(*table);
    }
    const DataFile* file = fileOf(scene.setup.recipe);
    const QString input = file ? file->path : QString();
    const QDateTime loaded = shown ? run.subject->modified : QDateTime();
    const auto subject =
        shown && run.subject->hasUnitRows() == wantsUnitRows(scene.setup.settings) ? run.subject : nullptr;
    return [scene, input, loaded, subject](Pacer& pacer) {
        if (loaded.isValid() && QFileInfo(input).lastModified() != loaded)
            throw Error("The scene was not saved, since \"" + input.toStdString() +
                        "\" has changed or moved since it was opened. Open it again first.");
        Scene complete = scene;
        DataRecipe& recipe = complete.setup.recipe;
        recipe = withDecisions(recipe, subject ? subject->content
                                               : makeContent(recipe, pacer, wantsUnitRows(scene.setup.settings)));
        changeParents(complete.setup, [&](Setup& parent) {
            if (std::get<TableFile>(parent.recipe).options.preparation) return;
            parent.recipe =
                withDecisions(parent.recipe, makeContent(parent.recipe, pacer, wantsUnitRows(parent.settings)));
        });
        return complete;
    };
}

void SceneCommands::markSaved() {
    m_savedStrokes = strokesOf(m_document->recipe());
    m_savedStyles = stylesIn(m_document->setup());
}

bool SceneCommands::hasUnsavedPoints() const {
    const std::vector<Stroke>& strokes = strokesOf(m_document->recipe());
    return m_document->run() && !strokes.empty() && strokes != m_savedStrokes;
}

bool SceneCommands::hasUnsavedNames() const {
    const std::vector<ClusterStyles> styles = stylesIn(m_document->setup());
    if (!styles.empty()) return styles != m_savedStyles;
    return m_document->annotator().hasWaitingStyles();
}

void SceneCommands::askToSave(const Then& proceed) {
    const bool points = hasUnsavedPoints();
    auto* box = new QMessageBox(QMessageBox::Warning, points ? "Unsaved Points" : "Unsaved Names",
                                points ? "Save the painted points as a scene?"
                                       : "Save the names and colours of the clusters as a scene?",
                                QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, m_window);
    box->setObjectName("unsaved points");
    box->setInformativeText(
        points ? "A scene keeps the points, the settings and your edits. Without one, the points will be lost."
               : "A scene keeps them, with the settings and the selection. Without one, they will be lost.");
    box->setDefaultButton(QMessageBox::Save);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box, &QMessageBox::finished, this, [this, proceed](int answer) {
        if (answer == QMessageBox::Discard) return proceed();
        Q_EMIT openingDeclined();
        // What a class has painted must not replace the teacher's lesson.
        if (answer == QMessageBox::Save) m_lesson == Lesson() ? save(proceed) : saveAs(proceed);
    });
    box->open();
}

bool SceneCommands::eventFilter(QObject*, QEvent* event) {
    if (event->type() != QEvent::Close || m_leaving || !(hasUnsavedPoints() || hasUnsavedNames())) return false;
    event->ignore();
    askToSave([this] {
        m_leaving = true;
        m_window->close();
    });
    return true;
}

} // namespace lloyd
