#include "gui/shell/commands.h"

#include "app/document/document.h"
#include "app/subjects/samples.h"
#include "gui/pages/side_by_side/side_by_side_page.h"
#include "gui/pages/view_tabs.h"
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
#include <QMenuBar>

namespace lloyd {

Commands::Commands(QMainWindow& window, Document& document, DisplayModel& display, ViewTabs& views)
    : QObject(&window), m_window(&window), m_document(&document), m_display(&display), m_views(&views) {
    QMenuBar* bar = window.menuBar();
    addFileMenu(fileMenu = bar->addMenu("&File"));
    add(editMenu = bar->addMenu("&Edit"), "&Paste Image", QKeySequence::Paste, [this] { paste(); });
    addViewMenu(viewMenu = bar->addMenu("&View"));
    addRunMenu(runMenu = bar->addMenu("&Run"));
    addExploreMenu(exploreMenu = bar->addMenu("E&xplore"));
    tableMenu = bar->addMenu("&Table");
    paletteMenu = bar->addMenu("&Palette");
    QMenu* help = bar->addMenu("&Help");
    add(help, "&Keyboard Shortcuts", Qt::Key_F1, [this] { showShortcutSheet(*m_window); });
    add(help, "&Mouse Controls", {}, [this] { showMouseControls(m_window); });
    add(help, "&About Lloydscope", {}, [this] { showAbout(m_window); });
    for (QMenu* menu : bar->findChildren<QMenu*>()) menu->setToolTipsVisible(true);
}

void Commands::addFileMenu(QMenu* menu) {
    open = add(menu, "&Open…", {}, [this] {
        chooseOpenPath(m_window, *m_document, "Open", filterOfAllKinds(), std::bind_front(&Commands::fileChosen, this));
    });
    open->setShortcuts({QKeySequence::Open, Qt::CTRL | Qt::SHIFT | Qt::Key_O, Qt::CTRL | Qt::SHIFT | Qt::Key_T});
    open->setToolTip("Opens a table, an image or a scene.");
    menu->addMenu(recentFiles = new RecentFiles(menu));
    QMenu* samples = menu->addMenu("Open &Sample");
    add(samples, "Blobs in &2-D", {}, [this] { m_document->open(defaultBlobs(2)); });
    add(samples, "Blobs in &3-D", {}, [this] { m_document->open(defaultBlobs(3)); });
    add(samples, "Coffee &Photo", {}, [this] { m_document->open(samplePhoto()); });
    add(samples, "Penguin &Table", {}, [this] {
        Setup setup{sampleTable(), {}};
        setup.settings.k = 3; // It has three species.
        setup.settings.sizedEffort = true;
        m_document->openSetup(setup);
    });
    menu->addSeparator();
    exportMenu = menu->addMenu("E&xport");
    menu->addSeparator();
    add(menu, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { m_window->close(); });
}

void Commands::addViewMenu(QMenu* menu) {
    const Condition image = [this] { return m_document->run() && m_document->run()->subject->image(); };
    const Condition blobs = [this] {
        return m_document->run() && std::holds_alternative<BlobRecipe>(m_document->run()->subject->recipe);
    };
    const Condition flat = [this] { return m_document->run() && m_document->run()->subject->info.columns <= 2; };

    add(menu, "&Points", Qt::CTRL | Qt::Key_1, [this] { m_views->setCurrentIndex(ViewTabs::PointsTab); });
    add(menu, "&Image", Qt::CTRL | Qt::Key_2, [this] { m_views->setCurrentIndex(ViewTabs::ImageTab); }, image);
    add(menu, "Side b&y Side", Qt::CTRL | Qt::Key_3, [this] { m_views->setCurrentIndex(ViewTabs::SideBySideTab); });
    add(menu, "S&eeds", Qt::CTRL | Qt::Key_4, [this] { m_views->setCurrentIndex(ViewTabs::SeedsTab); });
    add(menu, "Choose &k", Qt::CTRL | Qt::Key_5, [this] { m_views->setCurrentIndex(ViewTabs::ChooseKTab); });
    add(
        menu, "Profile&s", Qt::CTRL | Qt::Key_6, [this] { m_views->setCurrentIndex(ViewTabs::ProfilesTab); },
        [this] { return m_views->isTabVisible(ViewTabs::ProfilesTab); });
    add(menu, "&Distances", Qt::CTRL | Qt::Key_7, [this] { m_views->setCurrentIndex(ViewTabs::DistancesTab); });
    add(menu, "Strea&ms", Qt::CTRL | Qt::Key_8, [this] { m_views->setCurrentIndex(ViewTabs::StreamsTab); });
    menu->addSeparator();
    addCameraActions(menu);
    add(menu, "Actual Pi&xels", Qt::CTRL | Qt::Key_9, [this] { m_views->showActualPixels(); }, image);
    menu->addSeparator();
    addDisplayOption(menu, "Voronoi &Cells", Qt::Key_V, &Display::cells, flat);
    displayOptions.last()->setToolTip("Shades the region that is nearer to each centroid than to any other.");
    addDisplayOption(menu, "&Trails", Qt::Key_T, &Display::trails, [] { return true; });
    displayOptions.last()->setToolTip("Draws the way that each centroid has come.");
    addDisplayOption(menu, "True &Blobs", Qt::Key_B, &Display::trueComponents, blobs);
    displayOptions.last()->setToolTip("Colours each point by the blob it was drawn from, and not by its cluster.");
    addDisplayOption(menu, "&Label Map", Qt::Key_L, &Display::labelMap, image);
    displayOptions.last()->setToolTip("Gives the clusters false colours that are easy to tell apart.");
    menu->addSeparator();

    panelsMenu = menu->addMenu("Pa&nels");
    QMenu* appearances = menu->addMenu("&Appearance");
    auto* group = new QActionGroup(this);
    for (const auto& choice :
         {std::pair{"&System", Appearance::System}, {"&Light", Appearance::Light}, {"&Dark", Appearance::Dark}})
        group->addAction(add(appearances, choice.first, {}, [choice] { applyAppearance(choice.second); }))
            ->setCheckable(true);
    connect(appearances, &QMenu::aboutToShow, this,
            [group] { group->actions().at(static_cast<int>(currentAppearance()))->setChecked(true); });
}

void Commands::addCameraActions(QMenu* menu) {
    const Condition hasCanvas = [this] { return m_views->showsPlayback(); };
    const Condition hasDivider = [this] { return qobject_cast<ImageView*>(&m_views->activeCanvas()) != nullptr; };
    QMenu* moves = menu->addMenu("Mo&ve");
    const auto addMove = [&](const QString& text, Qt::Key key, QPointF way) {
        add(moves, text, Qt::ALT | key, [this, way] { m_views->activeCanvas().nudge(30 * way); }, hasCanvas);
    };
    addMove("Pan or Orbit &Left", Qt::Key_Left, {-1, 0});
    addMove("Pan or Orbit &Right", Qt::Key_Right, {1, 0});
    addMove("Pan or Orbit &Up", Qt::Key_Up, {0, -1});
    addMove("Pan or Orbit &Down", Qt::Key_Down, {0, 1});
    const auto addDividerMove = [&](const QString& text, Qt::Key key, double distance) {
        const auto move = [this, distance] {
            if (auto* view = qobject_cast<ImageView*>(&m_views->activeCanvas())) view->moveDivider(distance);
        };
        add(moves, text, key, move, hasDivider);
    };
    addDividerMove("Divider L&eft", Qt::Key_Comma, -0.1);
    addDividerMove("Divider R&ight", Qt::Key_Period, 0.1);
    add(
        menu, "&Zoom In", {}, [this] { m_views->activeCanvas().zoom(1.5); }, hasCanvas)
        ->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    add(menu, "Zoom &Out", QKeySequence::ZoomOut, [this] { m_views->activeCanvas().zoom(1 / 1.5); }, hasCanvas);
    add(menu, "&Fit to Window", Qt::CTRL | Qt::Key_0, [this] { m_views->activeCanvas().resetCamera(); }, hasCanvas);
}

void Commands::addExploreMenu(QMenu* menu) {
    SideBySide* timeline = &m_views->timeline();
    const auto pinRun = [this, timeline] {
        timeline->pin();
        m_views->setCurrentIndex(ViewTabs::SideBySideTab);
    };
    QAction* pin = add(menu, "&Pin This Run", Qt::Key_P, pinRun, [timeline] { return timeline->canPin(); });
    pin->setToolTip("Keeps this run, so that the next one plays beside it.");
    m_views->sideBySide().offer(pin);
    add(
        menu, "&Unpin", Qt::SHIFT | Qt::Key_P, [timeline] { timeline->unpin(); },
        [timeline] { return timeline->hasPin(); });
    menu->addSeparator();
    add(menu, "Try 100 &Seeds", Qt::CTRL | Qt::Key_T, [this] {
        m_views->startSurvey(ViewTabs::SeedsTab);
    })->setToolTip("Runs from 100 random starts and 100 by k-means++, and shows how they end.");
    add(menu, "Try Each &k", Qt::CTRL | Qt::Key_K, [this] {
        m_views->startSurvey(ViewTabs::ChooseKTab);
    })->setToolTip("Runs for a range of k, and suggests one.");
}

void Commands::addRunMenu(QMenu* menu) {
    runAgain = add(menu, "&Run", Qt::CTRL | Qt::Key_R, [this] {
        Setup setup = m_document->setup();
        if (setup.edits.empty()) return m_document->runWith(setup.settings);
        if (!m_document->run() || m_document->run()->subject->recipe != setup.recipe)
            return; // It runs once it is loaded.
        setup.position = 0;
        setup.playing = true;
        m_document->restore(std::move(setup));
    });
    runAgain->setToolTip("Runs again with the same settings and edits.");
    newSeed = add(menu, "&Next Seed", Qt::Key_N, [this] {
        RunSettings settings = m_document->settings();
        ++settings.seed;
        m_document->runWith(settings);
    });
    newSeed->setToolTip("Runs from another start.");
    compare = add(
        menu, "C&ompare", Qt::CTRL | Qt::Key_M, [this] { m_document->compare(); },
        [this] { return m_document->canCompare(); });
    compare->setToolTip("Times the GPU, the CPU backend and cv::kmeans on this data, from this run's start.");
    cancel = add(
        menu, "&Cancel", Qt::Key_Escape, [this] { m_document->cancel(); },
        [this] { return m_document->activity().has_value(); });
    menu->addSeparator();
    addPlaybackActions(menu);
}

void Commands::addPlaybackActions(QMenu* menu) {
    Playback* playback = &m_document->playback();
    SideBySide* timeline = &m_views->timeline();
    const Condition canRewind = [timeline] { return timeline->position() > 0; };
    const Condition canAdvance = [timeline] { return timeline->position() < timeline->lastPosition(); };
    const auto addButton = [&](Glyph glyph, const QString& text, const QKeySequence& key,
                               const std::function<void()>& act, const Condition& enabled) {
        transport << add(menu, text, key, act, enabled);
        transport.last()->setIcon(iconOf(glyph));
        return transport.last();
    };
    addButton(Glyph::First, "Go to &Start", Qt::Key_Home, [playback] { playback->seek(0); }, canRewind);
    addButton(
        Glyph::Back, "Step &Back", {}, [timeline] { timeline->step(-1); }, canRewind)
        ->setShortcuts({Qt::Key_Left, Qt::Key_PageUp});
    QAction* play = addButton(Glyph::Play, "&Play", Qt::Key_Space, [timeline] { timeline->togglePlaying(); }, {});
    addButton(
        Glyph::Forward, "Step &Forward", {}, [timeline] { timeline->step(1); }, canAdvance)
        ->setShortcuts({Qt::Key_Right, Qt::Key_PageDown});
    addButton(
        Glyph::Last, "Go to &End", Qt::Key_End, [timeline] { timeline->hold(timeline->lastPosition()); }, canAdvance);
    track([play, timeline] {
        const QString text = timeline->playing() ? "&Pause" : "&Play";
        if (play->text() != text) play->setIcon(iconOf(timeline->playing() ? Glyph::Pause : Glyph::Play));
        play->setText(text);
    });
    add(
        menu, "F&aster", Qt::Key_BracketRight, [playback] { playback->setSpeed(playback->speed() * 2); },
        [playback] { return playback->speed() < Playback::speeds.back(); });
    add(
        menu, "S&lower", Qt::Key_BracketLeft, [playback] { playback->setSpeed(playback->speed() / 2); },
        [playback] { return playback->speed() > Playback::speeds.front(); });
}

QAction* Commands::add(QMenu* menu, const QString& text, const QKeySequence& key, const std::function<void()>& act,
                       const Condition& enabled) {
    QAction* action = menu->addAction(text, key, this, act);
    action->setObjectName(QString(text).remove('&').remove("…"));
    if (enabled) track([action, enabled] { action->setEnabled(enabled()); });
    return action;
}

void Commands::addDisplayOption(QMenu* menu, const QString& text, const QKeySequence& key, bool Display::* option,
                                const Condition& applies) {
    QAction* action = add(menu, text, key, [this, option] { m_display->set(option, !(m_display->value().*option)); });
    action->setCheckable(true);
    const auto showState = [this, action, option] { action->setChecked(m_display->value().*option); };
    connect(m_display, &DisplayModel::changed, action, showState);
    showState();
    track([this, action, option, applies] {
        const bool drawn = option == &Display::labelMap || m_views->currentIndex() != ViewTabs::DistancesTab;
        action->setVisible(applies() && drawn && m_views->showsPlayback());
    });
    displayOptions << action;
}

void Commands::track(const std::function<void()>& refresh) {
    connect(m_document, &Document::activityChanged, this, refresh);
    for (const auto signal : {&Playback::runChanged, &Playback::frameChanged, &Playback::stateChanged})
        connect(&m_document->playback(), signal, this, refresh);
    connect(&m_views->timeline(), &SideBySide::timelineChanged, this, refresh);
    connect(m_views, &QTabWidget::currentChanged, this, refresh);
    refresh();
}

void Commands::paste() {
    const QMimeData* mime = QGuiApplication::clipboard()->mimeData();
    if (const QString path = mime ? localFile(*mime) : QString(); !path.isEmpty())
        Q_EMIT fileChosen(path);
    else if (const auto image = mime ? imageFrom(*mime) : std::nullopt)
        m_document->open(*image);
    else
        Q_EMIT failed("There is no image on the clipboard. Copy an image, or an image file, and paste again.");
}

} // namespace lloyd
