#include "gui/shell/main_window.h"

#include "app/document/document.h"
#include "compute/core/text.h"
#include "gui/export/export_menu.h"
#include "gui/export/exporter.h"
#include "gui/lessons/lesson_commands.h"
#include "gui/lessons/lesson_panel.h"
#include "gui/manual/manual_window.h"
#include "gui/pages/page_tabs.h"
#include "gui/pages/points/rows_area.h"
#include "gui/panels/activity_bar.h"
#include "gui/panels/data_panel.h"
#include "gui/panels/transport_bar.h"
#include "gui/scenes/scene_commands.h"
#include "gui/shell/close_guard.h"
#include "gui/shell/docks.h"
#include "gui/shell/edit_commands.h"
#include "gui/shell/incoming.h"
#include "gui/shell/page_list.h"
#include "gui/shell/presenter.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/standard_actions.h"
#include "gui/shell/tool_bar.h"
#include "gui/shell/welcome_strip.h"
#include "gui/shell/workspace_switcher.h"
#include "gui/tables/part_bar.h"
#include "gui/tables/table_commands.h"
#include "gui/views/canvas.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/message_bar.h"
#include "gui/widgets/plain_text.h"
#include "gui/widgets/scroll_panel.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QDropEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QSlider>
#include <QStatusBar>

namespace lloyd {
namespace {

/// A spin box keeps the arrows, Home, End and Undo for itself, so the view takes the focus once a value is entered or a
/// scene or a page is shown. Combo boxes and sliders would take those keys too where playback does not use them, so
/// clicking one leaves the focus where it is.
void returnFocusToView(const QWidget& window, const SceneCommands& scenes, PageTabs& pages) {
    QObject::connect(&scenes, &SceneCommands::sceneOpened, &pages, &PageTabs::focusView);
    QObject::connect(&pages, &QTabWidget::currentChanged, &pages, [&window, &pages] {
        if (pages.currentWidget()->isAncestorOf(window.focusWidget())) pages.focusView();
    });
    for (const QAbstractSpinBox* box : window.findChildren<QAbstractSpinBox*>())
        if (box->window() == &window)
            QObject::connect(box->findChild<QLineEdit*>(), &QLineEdit::returnPressed, &pages, &PageTabs::focusView);
    for (QWidget* control : window.findChildren<QWidget*>())
        if (qobject_cast<QComboBox*>(control) || qobject_cast<QSlider*>(control)) control->setFocusPolicy(Qt::TabFocus);
}

} // namespace

MainWindow::MainWindow(Document& document)
    : m_document(&document),
      m_context(new PageContext(document)),
      m_pages(new PageTabs(*m_context, makePages(*m_context))),
      m_commands(new Commands(*this)) {
    setLocale(QLocale::English); // Spin boxes write their numbers as all the other text does.
    setAcceptDrops(true);
    connect(&document, &Document::activityChanged, m_commands, &Commands::stateChanged);
    connect(&document, &Document::annotationsChanged, m_commands, &Commands::stateChanged);
    for (const auto signal : {&Playback::runChanged, &Playback::frameChanged, &Playback::stateChanged})
        connect(&document.playback(), signal, m_commands, &Commands::stateChanged);
    connect(&m_context->timeline, &SideBySide::timelineChanged, m_commands, &Commands::stateChanged);
    connect(m_pages, &QTabWidget::currentChanged, m_commands, &Commands::stateChanged);

    const auto* actions = new StandardActions(*m_commands, document, m_context->display, *m_pages);
    connect(actions, &StandardActions::fileChosen, this, &MainWindow::start);
    m_recentFiles = actions->recentFiles;
    m_edits = new EditCommands(*m_pages, document, *m_commands);
    addFileTools();
    connect(m_scenes, &SceneCommands::lessonOpened, m_edits, &EditCommands::resetTool);
    auto* part = new PartBar(*m_commands, document);
    for (Page* page : m_pages->pages()) page->addActions(*m_commands);

    addCenter(*actions, part);
    addStatusBar();
    addPresenter();
    addWorkspaces();
    setCentralWidget(new ScrollPanel(takeCentralWidget(), ScrollPanel::Kind::Middle));
    centralWidget()->setMinimumSize(QSize(16, 16) * fontMetrics().height());
    for (QMenu* menu : menuBar()->findChildren<QMenu*>()) menu->setToolTipsVisible(true);
    m_context->setParent(this); // Children are destroyed in order, and the context must outlive the others.

    const QSize frame(8, 40); // About what a window manager adds.
    resize(QSize(1440, 860).boundedTo(screen()->availableSize() - frame));
    m_pages->focusView();
    returnFocusToView(*this, *m_scenes, *m_pages);

    // A view cannot tell a new empty canvas from the old one with its strokes undone, so its camera is reset here.
    connect(&document, &Document::dataReplaced, m_pages, [this] {
        if (!m_document->run()->subject->empty()) return;
        for (Canvas* canvas : m_pages->findChildren<Canvas*>()) canvas->resetCamera();
    });
    connect(&document.playback(), &Playback::runReplaced, this,
            [this] { setWindowTitle(literalTitle(titleOf(m_document->run()->subject->recipe))); });
}

void MainWindow::start(const QString& path) {
    if (!path.isEmpty()) {
        const QString file = QFileInfo(path).absoluteFilePath();
        if (QFileInfo(file).isDir()) return m_lessons->openCourse(file);
        const FileType type = typeOfFile(file);
        // With nothing on show yet, the window need not wait for the data to know its workspace.
        if (!m_document->run() && type != FileType::Scene)
            m_workspaces->enter(type == FileType::Table ? Workspace::Explore : Workspace::Quantize);
        switch (type) {
        case FileType::Image: return m_document->open(ImageFile{{file}});
        case FileType::Table: return m_tables->preview({{file}});
        case FileType::Scene: return m_scenes->openScene(file);
        }
    }
    // k-means++ starts so near the answer on these blobs that there would be nothing to watch.
    RunSettings settings = m_document->settings();
    settings.set("init", static_cast<int>(Seeding::Random));
    m_document->open(defaultBlobs(2));
    m_document->runWith(settings);
}

void MainWindow::addCenter(const StandardActions& actions, QWidget* partBar) {
    m_welcome = new WelcomeStrip;
    m_displayOptions = new QWidget;
    m_displayOptions->setObjectName("display options");
    auto* row = new QHBoxLayout(m_displayOptions);
    row->setContentsMargins(10, 4, 6, 0);
    row->setSpacing(12);
    for (QAction* action : actions.displayOptions) addCheckBox(row, action);
    row->addStretch();

    auto* messages = new MessageBar("message");
    connect(m_document, &Document::requested, messages, &MessageBar::clear);
    connect(m_document, &Document::noted, messages, &MessageBar::showNote);
    connect(m_document, &Document::failed, messages, &MessageBar::showError);

    for (const FileWriter* writer : QList<const FileWriter*>{&m_tables->exporter(), &m_context->writer}) {
        connect(writer, &FileWriter::noted, messages, &MessageBar::showNote);
        connect(writer, &FileWriter::saved, this, &MainWindow::showExported);
    }

    setCentralWidget(new QWidget);
    QVBoxLayout* layout = makeStack(centralWidget());
    layout->addWidget(messages);
    layout->addWidget(m_welcome);
    layout->addWidget(partBar);
    layout->addWidget(m_pages, 1);
    layout->addWidget(m_displayOptions);
    auto* transport = new TransportBar(*m_document, actions.transport);
    layout->addWidget(transport);
    connect(m_pages, &QTabWidget::currentChanged, transport,
            [this, transport] { transport->setVisible(m_pages->page().info().followsRun); });
}

void MainWindow::addStatusBar() {
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(new ActivityBar(*m_document, m_commands->action("Cancel")));
    connect(m_document, &Document::requested, statusBar(), &QStatusBar::clearMessage);
    connect(m_commands, &Commands::exported, this, &MainWindow::showExported);
    connect(m_commands, &Commands::done, this, [this](const QString& message) { statusBar()->showMessage(message); });
}

void MainWindow::addFileTools() {
    m_scenes = new SceneCommands(*m_commands, *m_context, *m_pages);
    m_lessons = new LessonCommands(*m_commands, *m_context, *m_pages, *m_scenes);
    m_tables = new TableCommands(*this, *m_commands, *m_document);
    auto* exporter = new Exporter(*m_document, m_context->timeline);
    exporter->setParent(this);
    connect(exporter, &Exporter::exported, this, &MainWindow::showExported);
    addExportActions(*m_commands, *m_context, *m_pages, *exporter, [this] { return m_scenes->lessonToSave(); });

    connect(m_scenes, &SceneCommands::sceneUsed, m_recentFiles, &RecentFiles::add);
    connect(m_lessons, &LessonCommands::courseOpened, m_recentFiles, &RecentFiles::add);
    connect(m_recentFiles, &RecentFiles::chosen, this, &MainWindow::start);
    connect(&m_document->playback(), &Playback::runReplaced, this, [this] {
        if (const DataFile* file = fileOf(m_document->run()->subject->recipe); file && !file->verified)
            m_recentFiles->add(file->path);
    });
}

void MainWindow::addPresenter() {
    m_presenter = new Presenter(*this);
    LessonPanel* lesson = m_lessons->addPanel();
    connect(m_presenter, &Presenter::changed, lesson,
            [this, lesson] { lesson->setPresenting(m_presenter->presenting()); });
    QAction* present = m_commands->add(m_commands->viewMenu, "P&resent", {}, [this] {
        m_presenter->setPresenting(!m_presenter->presenting());
        m_pages->focusView();
    });
    present->setShortcuts({Qt::Key_F5, Qt::Key_F11});
    present->setToolTip("Fills the screen with the view, in large type. Esc leaves.");
    present->setCheckable(true);
    connect(m_presenter, &Presenter::changed, present,
            [this, present] { present->setChecked(m_presenter->presenting()); });
}

void MainWindow::addWorkspaces() {
    m_workspaces = new WorkspaceSwitcher(*m_commands, *m_document, *m_recentFiles);
    QAction* manual = m_commands->add(m_commands->helpMenu, "Ma&nual", Qt::SHIFT | Qt::Key_F1,
                                      [this] { showManual(*this, infoOf(m_workspaces->current()).manualPage); });
    m_commands->helpMenu->insertAction(m_commands->helpMenu->actions().first(), manual);
    m_docks = new Docks(*m_commands, *m_context, *m_presenter);
    addToolBar(m_toolBar = new ToolBar(*m_commands, m_workspaces->actions()));

    connect(m_workspaces, &WorkspaceSwitcher::changed, this, &MainWindow::showWorkspace);
    connect(m_workspaces, &WorkspaceSwitcher::fileChosen, this, &MainWindow::start);
    connect(&m_docks->dataPanel(), &DataPanel::sourceChosen, m_workspaces, &WorkspaceSwitcher::stayFor);
    connect(m_scenes, &SceneCommands::lessonOpened, this, [this] { m_workspaces->enter(Workspace::Learn); });
    connect(m_scenes, &SceneCommands::lessonChanged, this, &MainWindow::showDisplayOptions);
    connect(m_presenter, &Presenter::changed, this, &MainWindow::showDisplayOptions);
    connect(m_presenter, &Presenter::changed, this, [this] { m_toolBar->setHidden(m_presenter->presenting()); });
    connect(&m_document->playback(), &Playback::runReplaced, this, &MainWindow::showMenusForData);
    showWorkspace();
    showMenusForData();

    connect(m_welcome, &WelcomeStrip::lessonWanted, this, [this] { m_scenes->openScene(lessonPaths().first()); });
    connect(m_welcome, &WelcomeStrip::tableWanted, this, [this] { m_workspaces->offerData(Workspace::Explore); });
    connect(m_welcome, &WelcomeStrip::photoWanted, this, [this] { m_workspaces->offerData(Workspace::Quantize); });
    connect(m_scenes, &SceneCommands::sceneOpened, m_welcome, &QWidget::hide);
    connect(m_presenter, &Presenter::changed, m_welcome, &QWidget::hide);
    connect(m_document, &Document::dataReplaced, this, [this] {
        if (m_document->recipe() != DataRecipe(defaultBlobs(2))) m_welcome->hide();
    });
}

void MainWindow::showWorkspace() {
    const Workspace workspace = m_workspaces->current();
    m_toolBar->showToolsOf(workspace);
    m_docks->arrangeFor(workspace);
    m_pages->offer(infoOf(workspace).pages);
    m_pages->leaveUnofferedPage();
    m_pages->findChild<RowsArea*>()->setRowsWanted(workspace == Workspace::Explore);
    m_edits->setOffersTools(workspace == Workspace::Learn);
    showDisplayOptions();
}

void MainWindow::showDisplayOptions() {
    const bool lessonChooses = m_presenter->presenting() && m_scenes->lesson().controls;
    m_displayOptions->setVisible(m_workspaces->current() == Workspace::Learn && !lessonChooses);
}

/// A hidden menu's keys do nothing, but those of these menus need such data in any case.
void MainWindow::showMenusForData() {
    const Run* run = m_document->run();
    for (const QMenu* menu : {m_commands->selectMenu, m_commands->tableMenu})
        menu->menuAction()->setVisible(run && isTable(run->subject->recipe));
    m_commands->paletteMenu->menuAction()->setVisible(run && isImage(run->subject->recipe));
}

void MainWindow::showExported(const QString& path, qint64 bytes) {
    statusBar()->showMessage("Exported " + path + " (" + QString::fromStdString(byteSize(static_cast<double>(bytes))) +
                             ").");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_document->writing()) return;
    event->ignore();
    closeAfterWriting(*this, *m_document);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (!offersData(*event->mimeData())) return;
    event->setDropAction(Qt::CopyAction); // A move would have the source delete its file.
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    if (const QString path = localFile(*event->mimeData()); !path.isEmpty())
        start(path);
    else if (const auto image = imageFrom(*event->mimeData()))
        m_document->open(*image);
    else
        return;
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace lloyd
