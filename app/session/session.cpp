#include "app/session/session.h"

#include "app/io/output_file.h"
#include "app/io/png_writer.h"
#include "app/session/image_picture.h"
#include "compute/kmeans/clustering.h"

namespace lloyd {
namespace {

QString describe(const Progress& progress, int restarts) {
    const QString start =
        restarts > 1 ? QString("Start %1 of %2: ").arg(progress.start + 1).arg(restarts) : "Running: ";
    switch (progress.phase) {
    case Phase::Iterations: return start + QString("iteration %1").arg(progress.iteration);
    case Phase::Download: return "Collecting the labels";
    default: return start + "seeding";
    }
}

} // namespace

Session::Session(BackendOpener open)
    : m_engine(std::move(open)),
      m_loading(m_engine.worker(), Priority::Foreground, std::bind_front(&Session::jobEnded, this)),
      m_running(m_engine.worker(), Priority::Background, std::bind_front(&Session::jobEnded, this)),
      m_exporting(m_engine.worker(), Priority::Foreground, std::bind_front(&Session::jobEnded, this)) {
    m_growth.setSingleShot(true);
    connect(&m_growth, &QTimer::timeout, &m_playback, &Playback::catchUp);
    connect(&m_engine, &Engine::failed, this, &Session::failed);
    connect(&m_engine, &Engine::deviceFailed, this, &Session::leaveGpu);
    connect(&m_comparer, &Comparer::changed, this, &Session::activityChanged);
}

void Session::open(DataRecipe recipe) {
    Q_EMIT requested();
    m_recipe = std::move(recipe);
    load(false);
    Q_EMIT setupChanged();
}

void Session::runWith(const RunSettings& settings) {
    Q_EMIT requested();
    try {
        checkOptions(settings.options());
    } catch (const Error&) {
        m_engine.report(std::current_exception());
        Q_EMIT setupChanged();
        return;
    }
    const bool moving = std::exchange(m_settings, settings).backend != settings.backend;
    if (moving || (!m_run && !m_loading.busy()))
        load(true);
    else if (!m_loading.busy())
        startRun(m_run->data);
    Q_EMIT setupChanged();
}

void Session::load(bool reusingContent) {
    m_comparer.cancel();
    const auto previous = reusingContent && m_run && m_run->data->recipe == m_recipe ? m_run->data : nullptr;
    m_loading.start([this, previous, recipe = m_recipe, choice = m_settings.backend, backends = m_engine.backends(),
                     own = m_engine.worker().owner()](Job& job) {
        Content content = previous ? previous->content : makeContent(recipe, job.pacer);
        auto data = own(std::make_unique<const Data>(recipe, std::move(content), backends->get(choice), job.pacer));
        job.reply([this, data] {
            m_loading.cancel(); // It is over, and a setting that changes from here on must start a run of its own.
            for (const QString& note : data->notes()) Q_EMIT noted(note);
            startRun(data);
        });
    });
    Q_EMIT activityChanged();
}

void Session::startRun(const std::shared_ptr<const Data>& data) {
    stopRun();
    m_comparer.cancel();
    const auto run = std::make_shared<Run>(Run{data, m_settings});
    m_running.start([this, run, data, settings = m_settings](Job& job) {
        const RunSummary summary = makeRun(*data, settings, job.pacer, [&](Frame frame) {
            job.reply([this, run, frame = std::move(frame)] { addFrame(run, frame); });
        });
        job.reply([this, run, summary] {
            run->summary = summary;
            for (const QString& note : summary.notes) Q_EMIT noted(note);
        });
    });
    if (!m_run || m_run->data != data) show(run);
    Q_EMIT activityChanged();
}

void Session::addFrame(const std::shared_ptr<Run>& run, const Frame& frame) {
    run->frames.push_back(frame);
    if (run->frames.size() == 1)
        show(run);
    else
        m_growth.start();
}

void Session::show(const std::shared_ptr<Run>& run) {
    m_run = run;
    m_playback.show(run);
    m_comparer.clear();
    if (!m_loading.busy()) takeSetupFromRun();
}

void Session::stopRun() {
    m_running.cancel();
    if (m_run && std::exchange(m_run->growing, false)) m_playback.catchUp();
}

void Session::jobEnded(const std::exception_ptr& failure) {
    if (!m_running.busy()) stopRun();
    m_engine.report(failure);
    if (!m_loading.busy() && (!m_running.busy() || m_run->data->recipe != m_recipe)) takeSetupFromRun();
    Q_EMIT activityChanged();
}

void Session::leaveGpu(const QString& cause) {
    // The views' jobs can fail one after another for the same cause.
    if (m_settings.backend == BackendChoice::Cpu) return;
    m_settings.backend = BackendChoice::Cpu;
    stopRun();
    load(true);
    Q_EMIT setupChanged();
    Q_EMIT noted(cause + " Going on with the CPU backend.");
}

void Session::takeSetupFromRun() {
    if (m_run) {
        m_recipe = m_run->data->recipe;
        m_settings = m_run->settings;
    } else if (!std::holds_alternative<BlobRecipe>(m_recipe)) {
        m_recipe = defaultBlobs(2);
        load(false);
    }
    Q_EMIT setupChanged();
}

bool Session::canCompare() const {
    return m_run && m_run->summary && !activity();
}

void Session::compare() {
    if (!canCompare()) return;
    m_playback.pause();
    m_comparer.start(*m_run);
}

bool Session::canExport() const {
    return m_playback.moment().frame() && m_run->data->image() && !m_exporting.busy();
}

void Session::exportFrame(const Moment& moment, std::vector<Argb> palette, const QString& path) {
    Q_EMIT requested();
    m_exporting.start([this, path, palette = std::move(palette), data = moment.run->data,
                       centroids = pixelCentroids(*moment.frame())](Job& job) {
        if (const auto* file = std::get_if<ImageFile>(&data->recipe)) refuseToOverwrite(path, {file->path});
        const Labels labels = labelPixels(*data, *centroids, job.pacer);
        const QByteArray bytes = encodeIndexedPng(data->image()->image.size(), labels, palette, job.pacer);
        job.pacer.poll();
        writeFile(path, bytes);
        job.reply([this, path, size = bytes.size()] { Q_EMIT exported(path, size); });
    });
    Q_EMIT activityChanged();
}

void Session::watch(Task& task) {
    m_tasks.push_back(&task);
    connect(&task, &Task::activityChanged, this, &Session::activityChanged);
    connect(&task, &QObject::destroyed, this, [this, gone = &task] { std::erase(m_tasks, gone); });
}

void Session::cancel() {
    for (Task* task : m_tasks) task->cancel();
    m_loading.cancel();
    m_exporting.cancel();
    m_comparer.cancel();
    stopRun();
    takeSetupFromRun();
    Q_EMIT activityChanged();
}

std::optional<Activity> Session::activity() const {
    if (m_exporting.busy()) return Activity{"Exporting", m_exporting.progress().fraction};
    if (m_loading.busy()) {
        const Progress progress = m_loading.progress();
        return Activity{(progress.phase == Phase::Upload ? "Uploading " : "Preparing ") + titleOf(m_recipe),
                        progress.fraction};
    }
    if (m_running.busy()) {
        const Progress progress = m_running.progress();
        return Activity{describe(progress, m_settings.restarts), progress.fraction};
    }
    if (m_comparer.busy()) return Activity{"Comparing: " + m_comparer.current().name};
    for (const Task* task : m_tasks)
        if (auto activity = task->activity()) return activity;
    return std::nullopt;
}

} // namespace lloyd
