#include "gui/export/exporter.h"

#include "app/export/figure_files.h"
#include "app/export/gif_animation.h"
#include "app/export/iteration_table.h"
#include "app/export/svg_writer.h"
#include "app/formats/images/qt_images.h"
#include "app/io/output_file.h"
#include "gui/export/frame_folder.h"
#include "gui/export/snapshot.h"
#include "gui/views/canvas.h"
#include "gui/views/caption.h"

#include <QEasingCurve>

#include <algorithm>

namespace lloyd {
namespace {

using namespace std::chrono_literals;

qint64 writeWhole(const QString& path, const QByteArray& bytes, Pacer& pacer) {
    writeFile(path, bytes, pacer);
    return bytes.size();
}

} // namespace

Exporter::Exporter(Document& document, SideBySide& timeline)
    : m_document(&document),
      m_timeline(&timeline),
      m_lane(document.engine().worker(), Priority::Foreground, [this](const std::exception_ptr& failure) {
          if (!failure) return advance();
          cancel();
          m_document->engine().report(failure);
      }) {
    document.watch(*this);
    m_poll.setInterval(4ms);
    connect(&m_poll, &QTimer::timeout, this, &Exporter::advance);
    connect(&document.playback(), &Playback::runReplaced, this, &Exporter::abandon);
    connect(&timeline, &SideBySide::pinChanged, this, &Exporter::abandon);
    // A picture that could not be drawn would be missing from the file.
    for (const auto signal : {&Engine::failed, &Engine::deviceFailed})
        connect(&document.engine(), signal, this, &Exporter::abandon);
}

QString Exporter::caption(const Moment& moment) const {
    return captionOf(moment, m_document->finishing());
}

void Exporter::exportFigure(QWidget& view, const FigureStyle& style, const QString& suffix, const QString& path) {
    exportStill(view, style, path, [this, pixels = style.pixels, suffix] {
        return std::bind_front(encodeFigure, stage().record(), pixels, suffix);
    });
}

void Exporter::drawFigure(QWidget& view, const FigureStyle& style, const std::function<void(const QImage&)>& take) {
    const auto figure = std::make_shared<QImage>();
    const Shoot shoot = [this, figure, pixels = style.pixels](const Shot&) {
        return
            [figure, pixels, picture = stage().record()](Job& job) { *figure = rasterize(picture, pixels, job.pacer); };
    };
    start({.path = {},
           .view = &view,
           .shots = {{.position = m_timeline->position(), .style = style}},
           .shoot = shoot,
           .done = [figure, take] { take(*figure); }});
}

void Exporter::exportPng(QWidget& view, const QString& path) {
    exportStill(view, {}, path, [&view] { return std::bind_front(encodePng, snapshot(view)); });
}

void Exporter::exportSvg(QWidget& view, const QString& path) {
    exportStill(view, {}, path,
                [&view] { return std::bind_front(encodeSvg, recordView(view, view.size()), view.size()); });
}

void Exporter::exportStill(QWidget& view, const std::optional<FigureStyle>& style, const QString& path,
                           const std::function<Encode()>& paint) {
    const auto file = std::make_shared<QByteArray>();
    const Shoot shoot = [file, paint](const Shot&) {
        return [file, encode = paint()](Job& job) { *file = encode(job.pacer); };
    };
    start({path, &view, {{.position = m_timeline->position(), .style = style}}, shoot, [path, file](Pacer& pacer) {
               return writeWhole(path, *file, pacer);
           }});
}

void Exporter::exportGif(QWidget& view, const QString& path) {
    const Film film(view, 1);
    const auto gif = m_document->engine().worker().owner()(std::make_unique<GifAnimation>(film.size()));
    const Shoot shoot = [this, film, gif, backends = m_document->engine().backends()](const Shot& shot) {
        return [gif, backends, shot, picture = film.frame(caption(m_document->playback().moment()))](Job& job) {
            gif->add(picture, shot.delay, *backends->get(BackendChoice::Cpu), job.pacer);
        };
    };
    start({path, &view, animatedShots(), shoot,
           [path, gif](Pacer& pacer) { return writeWhole(path, gif->finish(), pacer); }});
}

void Exporter::exportFrames(QWidget& view, const QString& path) {
    const auto folder = m_document->engine().worker().owner()(std::make_unique<std::unique_ptr<FrameFolder>>());
    const Shoot shoot = [this, path, folder, film = Film(view, view.devicePixelRatioF())](const Shot&) {
        return [path, folder, picture = film.frame(caption(m_document->playback().moment()))](Job& job) {
            if (!*folder) *folder = std::make_unique<FrameFolder>(path);
            (*folder)->add(picture, job.pacer);
        };
    };
    std::vector<Shot> shots(m_timeline->lastPosition() + 1);
    for (int position = 0; Shot & shot : shots) shot.position = position++;
    start({path, &view, shots, shoot, [folder](Pacer&) { return (*folder)->commit(); }});
}

void Exporter::exportCsv(const QString& path) {
    start({.path = path,
           .finish = [path, frames = m_document->run()->frames, method = &m_document->run()->settings.method()](
                         Pacer& pacer) { return writeWhole(path, iterationTable(*method, frames), pacer); }});
}

std::vector<Exporter::Shot> Exporter::animatedShots() const {
    constexpr auto glideDelay = 50ms, lastDelay = 2500ms;
    const std::chrono::milliseconds step(m_timeline->current().stepMilliseconds());
    const int glideShots = std::clamp(static_cast<int>(step / glideDelay) - 1, 0, 7);
    const QEasingCurve easing(QEasingCurve::InOutQuad);
    std::vector<Shot> shots;
    for (int position = 0, last = m_timeline->lastPosition(); position <= last; ++position) {
        const int between = m_timeline->glidesInto(position) ? glideShots : 0;
        for (int i = 1; i <= between; ++i)
            shots.push_back({position, easing.valueForProgress(i / (between + 1.0)), glideDelay});
        shots.push_back({position, 1, position == last ? lastDelay : step - between * glideDelay});
    }
    return shots;
}

void Exporter::start(Script script) {
    cancel();
    Q_EMIT m_document->requested();
    try {
        if (const DataFile* file = fileOf(m_document->run()->subject->recipe); file && !script.path.isEmpty())
            refuseToOverwrite(script.path, {file->path});
    } catch (const Error&) {
        return m_document->engine().report(std::current_exception());
    }
    m_script = std::make_unique<Script>(std::move(script));
    m_taken = 0;
    m_positionBefore = m_timeline->position();
    m_poll.start();
    Q_EMIT activityChanged();
}

void Exporter::advance() {
    if (!m_script || m_lane.busy()) return;
    if (m_script->enough && m_script->enough()) m_taken = m_script->shots.size();
    if (m_taken == m_script->shots.size()) return finish();
    if (!atRest()) return;
    const Shot& shot = m_script->shots[m_taken];
    m_timeline->hold(shot.position, shot.glide);
    if (shot.style && !m_stage) m_stage = std::make_unique<FigureStage>(*m_script->view);
    if (shot.style) m_stage->setStyle(*shot.style);
    Work work = m_script->shoot(shot);
    if (!atRest()) return; // Painting has made the view ask for new pictures.
    ++m_taken;
    m_lane.start(std::move(work));
    Q_EMIT progressed(static_cast<double>(m_taken) / static_cast<double>(m_script->shots.size()));
}

void Exporter::finish() {
    m_stage.reset();
    m_lane.start([this, path = m_script->path, write = m_script->finish](Job& job) {
        job.reply([this, path, bytes = write ? write(job.pacer) : 0] {
            const std::function<void()> done = m_script->done;
            cancel();
            if (!path.isEmpty()) Q_EMIT exported(path, bytes);
            if (done) done();
        });
    });
}

bool Exporter::atRest() const {
    QList<Canvas*> canvases = m_script->view->findChildren<Canvas*>();
    if (auto* canvas = qobject_cast<Canvas*>(m_script->view)) canvases << canvas;
    if (m_timeline->current().recalling() || m_timeline->pinned().recalling()) return false;
    const Worker& worker = m_document->engine().worker();
    return (m_script->awaitsAllWork ? worker.idle() : !worker.drawing()) &&
           std::ranges::none_of(canvases, &Canvas::moving);
}

void Exporter::cancel() {
    if (!m_script) return;
    if (m_script->shots.size() > 1) m_timeline->hold(m_positionBefore);
    stop();
}

void Exporter::abandon() {
    if (!m_script || m_taken == m_script->shots.size()) return;
    const QString path = m_script->path;
    stop();
    Q_EMIT abandoned();
    if (!path.isEmpty())
        Q_EMIT m_document->noted(QString("\"%1\" was not written, because the view changed meanwhile.").arg(path));
}

void Exporter::stop() {
    m_poll.stop();
    m_lane.cancel();
    m_stage.reset();
    m_script.reset();
    Q_EMIT activityChanged();
}

std::optional<Activity> Exporter::activity() const {
    if (!m_script) return std::nullopt;
    const std::size_t count = m_script->shots.size();
    if (count <= 1) return Activity{"Exporting"};
    return Activity{QString("Exporting frame %1 of %2").arg(m_taken).arg(count),
                    static_cast<double>(m_taken) / static_cast<double>(count)};
}

} // namespace lloyd
