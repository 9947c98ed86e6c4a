#include "gui/shell/standard_actions.h"

#include "app/document/document.h"
#include "app/subjects/samples.h"
#include "gui/pages/page_tabs.h"
#include "gui/paint/icons.h"
#include "gui/shell/incoming.h"
#include "gui/shell/recent_files.h"
#include "gui/shell/shortcut_sheet.h"
#include "gui/views/image_view.h"
#include "gui/widgets/dialogs.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenu>

namespace lloyd {

StandardActions::StandardActions(Commands& commands, Document& document, DisplayModel& display, PageTabs& pages)
    : QObject(&commands), m_commands(commands), m_document(&document), m_display(&display), m_pages(&pages) {
    QMainWindow* window = &commands.window();
    addFileMenu(commands.fileMenu);
    m_commands.add(commands.editMenu, "&Paste Image", QKeySequence::Paste, [this] { paste(); })
        ->setToolTip("Opens the image, or the file, that is on the clipboard.");
    addViewMenu(commands.viewMenu);
    addRunMenu(commands.runMenu);
    m_commands.add(commands.helpMenu, "&Keyboard Shortcuts", Qt::Key_F1, [window] { showShortcutSheet(*window); });
    m_commands.add(commands.helpMenu, "&Mouse Controls", {}, [window] { showMouseControls(window); });
    m_commands.add(commands.helpMenu, "&About Lloydscope", {}, [window] { showAbout(window); });
}

void StandardActions::addFileMenu(QMenu* menu) {
    QAction* open = m_commands.add(menu, "&Open…", {}, [this] {
        chooseOpenPath(&m_commands.window(), *m_document, "Open", filterOfAllKinds(),
                       std::bind_front(&StandardActions::fileChosen, this));
    });
    open->setShortcuts({QKeySequence::Open, Qt::CTRL | Qt::SHIFT | Qt::Key_O, Qt::CTRL | Qt::SHIFT | Qt::Key_T});
    open->setToolTip("Opens a table, an image or a scene.");
    menu->addMenu(recentFiles = new RecentFiles(menu));
    QMenu* samples = menu->addMenu("Open &Sample");
    m_commands.add(samples, "Blobs in &2-D", {}, [this] { m_document->open(defaultBlobs(2)); });
    m_commands.add(samples, "Blobs in &3-D", {}, [this] { m_document->open(defaultBlobs(3)); });
    m_commands.add(samples, "Coffee &Photo", {}, [this] { m_document->open(samplePhoto()); });
    m_commands.add(samples, "Penguin &Table", {}, [this] {
        Setup setup{sampleTable(), {}};
        setup.settings.setK(3); // The penguins are of three species.
        setup.settings.sizedEffort = true;
        m_document->openSetup(setup);
    });
    menu->addSeparator();
    menu->addMenu(m_commands.exportMenu);
    menu->addSeparator();
    m_commands.add(menu, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { m_commands.window().close(); });
}

void StandardActions::addViewMenu(QMenu* menu) {
    const Commands::Condition image = [this] { return m_document->run() && m_document->run()->subject->image(); };
    const Commands::Condition blobs = [this] {
        return m_document->run() && std::holds_alternative<BlobRecipe>(m_document->run()->subject->recipe);
    };
    const Commands::Condition flat = [this] {
        return m_document->run() && m_document->run()->subject->info.columns <= 2 &&
               !m_document->run()->subject->hasUnitRows();
    };

    const Commands::Condition centers = [this] {
        const TableLook* look = m_display->value().table.get();
        const bool onMap = look && look->space && look->space->embedding;
        return m_document->run() && m_document->run()->settings.method().hasCenters && !onMap;
    };

    for (Page* page : m_pages->pages())
        m_commands.add(
            menu, page->info().title, page->info().key, [this, page] { m_pages->setCurrentWidget(page); },
            [this, page] { return page->appliesTo(m_document->run()); });
    menu->addSeparator();
    addCameraActions(menu);
    menu->addSeparator();
    addDisplayOption(menu, "Voronoi &Cells", Qt::Key_V, &Display::cells,
                     [this, flat] { return flat() && m_document->run()->settings.method().id == "kmeans"; });
    displayOptions.last()->setToolTip("Shades the region that is nearer to each centroid than to any other.");
    addDisplayOption(menu, "&Trails", Qt::Key_T, &Display::trails, centers);
    displayOptions.last()->setToolTip("Draws the way that each centroid has come.");
    addDisplayOption(menu, "True &Blobs", Qt::Key_B, &Display::trueComponents, blobs);
    displayOptions.last()->setToolTip(
        "Colours each point by the blob it was drawn from. A blob takes the colour of the cluster that finds it.");
    addDisplayOption(menu, "&Label Map", Qt::Key_L, &Display::labelMap, image);
    displayOptions.last()->setToolTip("Gives the clusters false colours that are easy to tell apart.");
    QMenu* guides = menu->addMenu("&Guides");
    addDisplayOption(guides, "&Formula", Qt::Key_F, &Display::formula, [] { return true; });
    displayOptions.last()->setToolTip("Shows the method's objective as a formula, with its value at each step.");
    addDisplayOption(guides, "&Lines", Qt::Key_O, &Display::spokes, centers);
    displayOptions.last()->setToolTip("Joins each point to the centre of its cluster.");
    addDisplayOption(guides, "Point &Distances", Qt::Key_D, &Display::pointDistances, centers);
    displayOptions.last()->setToolTip("Measures from one point to every centre. Click a point to choose it.");
    menu->addSeparator();

    menu->addMenu(m_commands.panelsMenu);
    QMenu* appearances = menu->addMenu("&Appearance");
    auto* group = new QActionGroup(this);
    for (const auto& choice :
         {std::pair{"&System", Appearance::System}, {"&Light", Appearance::Light}, {"&Dark", Appearance::Dark}})
        group->addAction(m_commands.add(appearances, choice.first, {}, [choice] { applyAppearance(choice.second); }))
            ->setCheckable(true);
    connect(appearances, &QMenu::aboutToShow, this,
            [group] { group->actions().at(static_cast<int>(currentAppearance()))->setChecked(true); });
}

void StandardActions::addCameraActions(QMenu* menu) {
    const Commands::Condition hasCanvas = [this] { return m_pages->page().canvas() != nullptr; };
    const Commands::Condition hasDivider = [this] {
        return qobject_cast<ImageView*>(m_pages->page().canvas()) != nullptr;
    };
    QMenu* moves = menu->addMenu("Mo&ve");
    const auto addMove = [&](const QString& text, Qt::Key key, QPointF way) {
        m_commands.add(
            moves, text, Qt::ALT | key, [this, way] { m_pages->page().canvas()->nudge(30 * way); }, hasCanvas);
    };
    addMove("Pan or Orbit &Left", Qt::Key_Left, {-1, 0});
    addMove("Pan or Orbit &Right", Qt::Key_Right, {1, 0});
    addMove("Pan or Orbit &Up", Qt::Key_Up, {0, -1});
    addMove("Pan or Orbit &Down", Qt::Key_Down, {0, 1});
    const auto addDividerMove = [&](const QString& text, Qt::Key key, double distance) {
        const auto move = [this, distance] {
            if (auto* view = qobject_cast<ImageView*>(m_pages->page().canvas())) view->moveDivider(distance);
        };
        m_commands.add(moves, text, key, move, hasDivider);
    };
    addDividerMove("Divider L&eft", Qt::Key_Comma, -0.1);
    addDividerMove("Divider R&ight", Qt::Key_Period, 0.1);
    m_commands.add(
                  menu, "&Zoom In", {}, [this] { m_pages->page().canvas()->zoom(1.5); }, hasCanvas)
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    m_commands.add(
        menu, "Zoom &Out", QKeySequence::ZoomOut, [this] { m_pages->page().canvas()->zoom(1 / 1.5); }, hasCanvas);
    m_commands.add(
        menu, "&Fit to Window", Qt::CTRL | Qt::Key_0, [this] { m_pages->page().canvas()->resetCamera(); }, hasCanvas);
}

void StandardActions::addRunMenu(QMenu* menu) {
    QAction* runAgain = m_commands.add(menu, "&Run", Qt::CTRL | Qt::Key_R, [this] {
        Setup setup = m_document->setup();
        if (setup.edits.empty()) return m_document->runWith(setup.settings);
        if (!m_document->run() || m_document->run()->subject->recipe != setup.recipe)
            return; // The run starts anyway once the subject is loaded.
        setup.position = 0;
        setup.playing = true;
        m_document->restore(std::move(setup));
    });
    runAgain->setToolTip("Runs again with the same settings and edits.");
    QAction* newSeed = m_commands.add(
        menu, "&Next Seed", Qt::Key_N,
        [this] {
            RunSettings settings = m_document->settings();
            ++settings.seed;
            m_document->runWith(settings);
        },
        [this] { return m_document->settings().method().iterates(); });
    newSeed->setToolTip("Runs from another start.");
    QAction* compare = m_commands.add(
        menu, "C&ompare", Qt::CTRL | Qt::Key_M, [this] { m_document->compare(); },
        [this] { return m_document->canCompare(); });
    compare->setToolTip("Times the GPU, the CPU backend and cv::kmeans on this data, from this run's start.");
    m_commands.add(
        menu, "&Cancel", Qt::Key_Escape, [this] { m_document->cancel(); },
        [this] { return m_document->activity().has_value(); });
    menu->addSeparator();
    addPlaybackActions(menu);
}

void StandardActions::addPlaybackActions(QMenu* menu) {
    Playback* playback = &m_document->playback();
    SideBySide* timeline = &m_pages->timeline();
    const Commands::Condition canRewind = [timeline] { return timeline->position() > 0; };
    const Commands::Condition canAdvance = [timeline] { return timeline->position() < timeline->lastPosition(); };
    const auto addButton = [&](const QString& icon, const QString& text, const QKeySequence& key,
                               const std::function<void()>& act, const Commands::Condition& enabled) {
        transport << m_commands.add(menu, text, key, act, enabled);
        transport.last()->setIcon(iconOf(icon));
        return transport.last();
    };
    addButton("chevron-bar-left", "Go to &Start", Qt::Key_Home, [playback] { playback->seek(0); }, canRewind);
    addButton(
        "chevron-left", "Step &Back", {}, [timeline] { timeline->step(-1); }, canRewind)
        ->setShortcuts({Qt::Key_Left, Qt::Key_PageUp});
    QAction* play = addButton("play-fill", "&Play", Qt::Key_Space, [timeline] { timeline->togglePlaying(); }, {});
    addButton(
        "chevron-right", "Step &Forward", {}, [timeline] { timeline->step(1); }, canAdvance)
        ->setShortcuts({Qt::Key_Right, Qt::Key_PageDown});
    addButton(
        "chevron-bar-right", "Go to &End", Qt::Key_End, [timeline] { timeline->hold(timeline->lastPosition()); },
        canAdvance);
    m_commands.track([play, timeline] {
        const QString text = timeline->playing() ? "&Pause" : "&Play";
        if (play->text() != text) play->setIcon(iconOf(timeline->playing() ? "pause-fill" : "play-fill"));
        play->setText(text);
    });
    m_commands.add(
        menu, "F&aster", Qt::Key_BracketRight, [playback] { playback->setSpeed(playback->speed() * 2); },
        [playback] { return playback->speed() < Playback::speeds.back(); });
    m_commands.add(
        menu, "S&lower", Qt::Key_BracketLeft, [playback] { playback->setSpeed(playback->speed() / 2); },
        [playback] { return playback->speed() > Playback::speeds.front(); });
}

void StandardActions::addDisplayOption(QMenu* menu, const QString& text, const QKeySequence& key,
                                       bool Display::* option, const Commands::Condition& applies) {
    QAction* action =
        m_commands.add(menu, text, key, [this, option] { m_display->set(option, !(m_display->value().*option)); });
    action->setCheckable(true);
    const auto showState = [this, action, option] { action->setChecked(m_display->value().*option); };
    connect(m_display, &DisplayModel::changed, action, showState);
    showState();
    m_commands.track([this, action, option, applies] {
        const bool drawn = option == &Display::labelMap || m_pages->page().info().drawsPoints;
        action->setVisible(applies() && drawn && m_pages->page().canvas() != nullptr);
    });
    displayOptions << action;
}

void StandardActions::paste() {
    const QMimeData* mime = QGuiApplication::clipboard()->mimeData();
    if (const QString path = mime ? localFile(*mime) : QString(); !path.isEmpty())
        Q_EMIT fileChosen(path);
    else if (const auto image = mime ? imageFrom(*mime) : std::nullopt)
        m_document->open(*image);
    else
        Q_EMIT m_document->failed(
            "There is no image on the clipboard. Copy an image, or an image file, and paste again.");
}

} // namespace lloyd
