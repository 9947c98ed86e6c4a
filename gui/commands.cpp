#include "gui/commands.h"

#include "app/session/session.h"
#include "gui/dialogs.h"
#include "gui/incoming.h"
#include "gui/paint/icons.h"
#include "gui/panels/data_panel.h"
#include "gui/views/canvas.h"
#include "gui/views/view_tabs.h"

#include <QActionGroup>
#include <QClipboard>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMenuBar>

namespace lloyd {

Commands::Commands(QMainWindow& window, Session& session, DisplayModel& display, ViewTabs& views)
    : QObject(&window), m_window(&window), m_session(&session), m_display(&display), m_views(&views) {
    QMenuBar* bar = window.menuBar();
    addFileMenu(bar->addMenu("&File"));
    add(bar->addMenu("&Edit"), "&Paste Image", QKeySequence::Paste, [this] { paste(); });
    addViewMenu(bar->addMenu("&View"));
    addRunMenu(bar->addMenu("&Run"));
    QMenu* help = bar->addMenu("&Help");
    add(help, "&Mouse Controls", QKeySequence::HelpContents, [this] { showMouseControls(m_window); });
    add(help, "&About Lloydscope", {}, [this] { showAbout(m_window); });
}

void Commands::addFileMenu(QMenu* menu) {
    openImage = add(menu, "&Open Image…", QKeySequence::Open, [this] { chooseImage(m_window, *m_session); });
    QMenu* samples = menu->addMenu("Open &Sample");
    add(samples, "Blobs in &2-D", {}, [this] { m_session->open(defaultBlobs(2)); });
    add(samples, "Blobs in &3-D", {}, [this] { m_session->open(defaultBlobs(3)); });
    add(samples, "Coffee &Photo", {}, [this] { m_session->open(samplePhoto()); });
    menu->addSeparator();
    add(
        menu, "&Export Image…", Qt::CTRL | Qt::Key_E,
        [this] { chooseExportFile(m_window, *m_session, m_display->value()); },
        [this] { return m_session->canExport(); });
    menu->addSeparator();
    add(menu, "&Quit", Qt::CTRL | Qt::Key_Q, [this] { m_window->close(); });
}

void Commands::addViewMenu(QMenu* menu) {
    const Condition image = [this] { return m_session->run() && m_session->run()->data->image(); };
    const Condition blobs = [this] {
        return m_session->run() && std::holds_alternative<BlobRecipe>(m_session->run()->data->recipe);
    };
    const Condition flat = [this] { return m_session->run() && m_session->run()->data->info.columns <= 2; };

    add(menu, "&Points", Qt::CTRL | Qt::Key_1, [this] { m_views->setCurrentIndex(ViewTabs::PointsTab); });
    add(menu, "&Image", Qt::CTRL | Qt::Key_2, [this] { m_views->setCurrentIndex(ViewTabs::ImageTab); }, image);
    menu->addSeparator();
    QAction* zoomIn = add(menu, "&Zoom In", QKeySequence::ZoomIn, [this] { m_views->activeCanvas().zoom(1.5); });
    zoomIn->setShortcuts({QKeySequence::ZoomIn, Qt::CTRL | Qt::Key_Equal});
    add(menu, "Zoom &Out", QKeySequence::ZoomOut, [this] { m_views->activeCanvas().zoom(1 / 1.5); });
    add(menu, "&Fit to Window", Qt::CTRL | Qt::Key_0, [this] { m_views->activeCanvas().resetCamera(); });
    add(menu, "Actual Pi&xels", Qt::CTRL | Qt::Key_9, [this] { m_views->showActualPixels(); }, image);
    menu->addSeparator();
    addDisplayOption(menu, "Voronoi &Cells", Qt::Key_V, &Display::cells, flat);
    addDisplayOption(menu, "&Trails", Qt::Key_T, &Display::trails, [] { return true; });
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
    group->actions().first()->setChecked(true);
}

void Commands::addRunMenu(QMenu* menu) {
    runAgain = add(menu, "&Run", Qt::CTRL | Qt::Key_R, [this] { m_session->runWith(m_session->settings()); });
    runAgain->setToolTip("Runs again with the same settings.");
    newSeed = add(menu, "&Next Seed", Qt::Key_N, [this] {
        RunSettings settings = m_session->settings();
        ++settings.seed;
        m_session->runWith(settings);
    });
    newSeed->setToolTip("Runs from another start.");
    compare = add(
        menu, "C&ompare", Qt::CTRL | Qt::Key_M, [this] { m_session->compare(); },
        [this] { return m_session->canCompare(); });
    compare->setToolTip("Times the GPU, the CPU backend and cv::kmeans on this data, from this run's start.");
    cancel = add(
        menu, "&Cancel", Qt::Key_Escape, [this] { m_session->cancel(); },
        [this] { return m_session->activity().has_value(); });
    menu->addSeparator();
    addPlaybackActions(menu);
}

void Commands::addPlaybackActions(QMenu* menu) {
    Playback* playback = &m_session->playback();
    const Condition canRewind = [playback] { return playback->moment().index > 0; };
    const Condition canAdvance = [playback] { return playback->moment().index < playback->lastIndex(); };
    const auto addButton = [&](Glyph glyph, const QString& text, const QKeySequence& key,
                               const std::function<void()>& act, const Condition& enabled) {
        transport << add(menu, text, key, act, enabled);
        transport.last()->setIcon(iconOf(glyph));
        return transport.last();
    };
    addButton(Glyph::First, "Go to &Start", Qt::Key_Home, [playback] { playback->seek(0); }, canRewind);
    addButton(Glyph::Back, "Step &Back", Qt::Key_Left, [playback] { playback->step(-1); }, canRewind);
    QAction* play = addButton(Glyph::Play, "&Play", Qt::Key_Space,
                              [playback] { playback->playing() ? playback->pause() : playback->play(); }, {});
    addButton(Glyph::Forward, "Step &Forward", Qt::Key_Right, [playback] { playback->step(1); }, canAdvance);
    addButton(
        Glyph::Last, "Go to &End", Qt::Key_End, [playback] { playback->seek(playback->lastIndex()); }, canAdvance);
    connect(playback, &Playback::stateChanged, play, [play, playback] {
        play->setText(playback->playing() ? "&Pause" : "&Play");
        play->setIcon(iconOf(playback->playing() ? Glyph::Pause : Glyph::Play));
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
    action->setChecked(m_display->value().*option);
    track([action, applies] { action->setVisible(applies()); });
    displayOptions << action;
}

void Commands::track(const std::function<void()>& refresh) {
    connect(m_session, &Session::activityChanged, this, refresh);
    for (const auto signal : {&Playback::runChanged, &Playback::frameChanged, &Playback::stateChanged})
        connect(&m_session->playback(), signal, this, refresh);
    refresh();
}

void Commands::paste() {
    const QMimeData* mime = QGuiApplication::clipboard()->mimeData();
    if (const auto recipe = mime ? recipeFrom(*mime) : std::nullopt)
        m_session->open(*recipe);
    else
        Q_EMIT failed("There is no image on the clipboard. Copy an image, or an image file, and paste again.");
}

} // namespace lloyd
