#include "gui/shell/main_window.h"

#include "app/document/document.h"
#include "compute/core/text.h"
#include "gui/export/export_menu.h"
#include "gui/export/exporter.h"
#include "gui/pages/page_tabs.h"
#include "gui/panels/activity_bar.h"
#include "gui/panels/cluster_table.h"
#include "gui/panels/clustering_panel.h"
#include "gui/panels/convergence_panel.h"
#include "gui/panels/data_panel.h"
#include "gui/panels/lesson_panel.h"
#include "gui/panels/palette_panel.h"
#include "gui/panels/timing_panel.h"
#include "gui/panels/transport_bar.h"
#include "gui/rows/selection_commands.h"
#include "gui/scenes/scene_commands.h"
#include "gui/shell/edit_commands.h"
#include "gui/shell/incoming.h"
#include "gui/shell/page_list.h"
#include "gui/shell/presenter.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/standard_actions.h"
#include "gui/tables/part_bar.h"
#include "gui/tables/table_commands.h"
#include "gui/views/canvas.h"
#include "gui/widgets/bounded_panel.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"
#include "gui/widgets/message_bar.h"
#include "gui/widgets/plain_text.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QComboBox>
#include <QDockWidget>
#include <QDropEvent>
#include <QFileInfo>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QPixmapCache>
#include <QPushButton>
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
    new EditCommands(*m_pages, document, *m_commands);
    addFileTools();
    auto* part = new PartBar(*m_commands, document);
    for (Page* page : m_pages->pages()) page->addActions(*m_commands);
    for (QMenu* menu : menuBar()->findChildren<QMenu*>()) menu->setToolTipsVisible(true);

    addCenter(*actions, part);
    addDocks();
    addStatusBar();
    addPresenter();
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
        switch (typeOfFile(file)) {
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
    auto* options = new QWidget;
    auto* row = new QHBoxLayout(options);
    row->setContentsMargins(0, 0, 6, 4);
    row->setSpacing(10);
    for (QAction* action : actions.displayOptions) addCheckBox(row, action);
    m_pages->setCornerWidget(options);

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
    layout->addWidget(m_scenes->lessonPanel());
    layout->addWidget(partBar);
    layout->addWidget(m_pages, 1);
    auto* transport = new TransportBar(m_document->playback(), actions.transport);
    layout->addWidget(transport);
    connect(m_pages, &QTabWidget::currentChanged, transport,
            [this, transport] { transport->setVisible(m_pages->page().info().followsRun); });
}

void MainWindow::addDocks() {
    const auto action = std::bind_front(&Commands::action, m_commands);
    const int panelWidth = fontMetrics().height() * 18;
    const auto addDock = [&](const QString& title, Qt::DockWidgetArea area, QWidget* panel) {
        auto* dock = new QDockWidget(title);
        dock->setObjectName(title);
        dock->setWidget(panel);
        panel->setMinimumWidth(panelWidth);
        dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
        // Only the title is bold.
        for (QWidget* widget : QList<QWidget*>{dock, panel}) {
            QFont weighted = widget->font();
            weighted.setBold(widget == dock);
            widget->setFont(weighted);
        }
        addDockWidget(area, dock);
        m_commands->panelsMenu->addAction(dock->toggleViewAction());
        return dock;
    };
    const auto snug = [](QWidget* panel) {
        panel->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        return panel;
    };
    // This panel is made before the Data panel, so that it gets `setupChanged` first and hides in time to make room.
    auto* imageSettings = new PalettePanel(*m_document, {action("Pick a Colour to Lock"), action("Unlock All")});
    QDockWidget* left =
        addDock("Data", Qt::LeftDockWidgetArea,
                snug(new DataPanel(*m_document, {{"Open…", action("Open")}, {"Export…", action("Export Image")}},
                                   {{"Open…", action("Open")},
                                    {"Columns…", action("Columns and Format")},
                                    {"Export…", action("Export Rows with Cluster")}})));
    auto* clustering = new QWidget;
    QVBoxLayout* settings = makeStack(clustering);
    settings->addWidget(new ClusteringPanel(*m_document, {action("Run"), action("Next Seed"), action("Improve")}));
    settings->addWidget(imageSettings);
    addDock("Clustering", Qt::LeftDockWidgetArea, snug(new BoundedPanel(clustering, *left->widget())));
    auto* clusters = new ClusterTable(*m_document, m_context->display, *m_commands);
    addDock("Clusters", Qt::LeftDockWidgetArea, clusters);
    auto* selection = m_pages->findChild<SelectionCommands*>();
    connect(clusters, &ClusterTable::clicked, selection, [selection](const QModelIndex& cell) {
        selection->selectLabel(cell.row(), QGuiApplication::keyboardModifiers());
    });
    connect(clusters, &ClusterTable::menuOpening, selection,
            [selection](QMenu* menu, int row) { selection->addLabelActions(*menu, row); });
    QDockWidget* right = addDock("Timing", Qt::RightDockWidgetArea, new TimingPanel(*m_document, action("Compare")));
    addDock("Convergence", Qt::RightDockWidgetArea, new ConvergencePanel(m_document->playback()));
    resizeDocks({left, right}, {panelWidth, panelWidth}, Qt::Horizontal);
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
    m_tables = new TableCommands(*this, *m_commands, *m_document);
    auto* exporter = new Exporter(*m_document, m_context->timeline);
    exporter->setParent(this);
    connect(exporter, &Exporter::exported, this, &MainWindow::showExported);
    addExportActions(*m_commands, *m_context, *m_pages, *exporter, [this] {
        return m_scenes->lessonPanel()->dataChanged() ? Lesson() : m_scenes->lessonPanel()->lesson();
    });

    connect(m_scenes, &SceneCommands::sceneUsed, m_recentFiles, &RecentFiles::add);
    connect(m_recentFiles, &RecentFiles::chosen, this, &MainWindow::start);
    connect(&m_document->playback(), &Playback::runReplaced, this, [this] {
        if (const DataFile* file = fileOf(m_document->run()->subject->recipe); file && !file->verified)
            m_recentFiles->add(file->path);
    });
}

void MainWindow::addPresenter() {
    m_presenter = new Presenter(*this);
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

void MainWindow::showExported(const QString& path, qint64 bytes) {
    statusBar()->showMessage("Exported " + path + " (" + QString::fromStdString(byteSize(static_cast<double>(bytes))) +
                             ").");
}

void MainWindow::closeEvent(QCloseEvent* event) {
    if (!m_document->writing()) return;
    event->ignore();
    auto* box = new QMessageBox(QMessageBox::Warning, "Export in Progress", "A file is still being written.",
                                QMessageBox::Cancel, this);
    box->setObjectName("unfinished export");
    box->setInformativeText("The window closes as soon as that is done. If you stop it, the file is not written.");
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(box->addButton("Stop and Close", QMessageBox::DestructiveRole), &QPushButton::clicked, this, [this] {
        m_document->cancel();
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
    connect(m_document, &Document::failed, box, &QDialog::reject); // The window stays open to show the error.
    connect(m_document, &Document::activityChanged, box, [this, box] {
        if (m_document->writing() || !box->isVisible()) return;
        box->reject();
        close();
    });
    box->open();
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

void setUpApplication() {
    QApplication::setApplicationName("lloydscope");
    QApplication::setApplicationDisplayName("Lloydscope");
    QApplication::setApplicationVersion(LLOYD_VERSION);
    QApplication::setWindowIcon(QIcon(":/icons/lloydscope.svg"));
    applyAppearance(Appearance::System);
    // An item view adds a key to this cache for each swatch that it paints. Qt 6.4 never frees them (QTBUG-112200), and
    // Qt 6.12 not all.
    QPixmapCache::setCacheLimit(0);
}

} // namespace lloyd
