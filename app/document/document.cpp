#include "app/document/document.h"

#include "app/document/annotator.h"
#include "app/document/suggestion.h"
#include "app/io/number_text.h"
#include "app/render/color_plan.h"
#include "app/runs/cluster_names.h"
#include "app/subjects/whole_table.h"
#include "compute/methods/kmeans/kmeans.h"
#include "compute/methods/kmeans/quantize.h"

#include <algorithm>

namespace lloyd {
namespace {

using namespace std::chrono_literals;

/// How long to wait for a run's end before showing a preview, and how often to look for a frame to preview.
constexpr auto patience = 50ms, previewPoll = 3ms;

QString describe(const Progress& progress, int restarts) {
    const QString start =
        restarts > 1 ? QString("Start %1 of %2: ").arg(progress.start + 1).arg(restarts) : "Running: ";
    if (progress.stage)
        return start + QString(progress.stage).toLower() +
               (progress.iteration > 0 ? QString(", iteration %1").arg(progress.iteration) : "");
    switch (progress.phase) {
    case Phase::Iterations: return start + QString("iteration %1").arg(progress.iteration);
    case Phase::Download: return "Collecting the labels";
    case Phase::Distances: return "Measuring distances";
    default: return start + "seeding";
    }
}

/// `wanted`, with whatever it changes of a table's defaults marked as the user's own. `table` may be null.
RunSettings withOwnChoices(RunSettings wanted, const RunSettings& before, const Subject* table) {
    wanted.suggestedK = wanted.suggestedK && before.suggestedK && wanted.k() == before.k();
    if (&wanted.method() != &before.method()) return wanted;
    const std::vector<Parameter>& parameters = wanted.method().parameters;
    const auto hasEffortOf = [&](const RunSettings& other) {
        return std::ranges::all_of(parameters, [&](const Parameter& each) {
            return !each.effort || each.place == Parameter::Place::Hidden || wanted[each.key] == other[each.key];
        });
    };
    if (hasEffortOf(before) || (wanted.sizedEffort && table && hasEffortOf(wanted.sizedFor(table->info))))
        return wanted;
    wanted.sizedEffort = false;
    for (const Parameter& each : parameters)
        if (each.effort && each.place == Parameter::Place::Hidden) wanted.set(each.key, each.initial);
    return wanted;
}

/// Whether `subject` holds the data that `setup` runs on.
bool isContentOf(const Subject& subject, const Setup& setup) {
    return subject.recipe == setup.recipe && subject.hasUnitRows() == wantsUnitRows(setup.settings);
}

/// Returns null unless `subject` has the features of all of a table's rows.
std::shared_ptr<const WholeTable> wholeTableOf(const Subject& subject, const Worker::Owner& own) {
    const auto* file = std::get_if<TableFile>(&subject.recipe);
    if (!file || !file->setAside.empty() || file->clusteredMap) return nullptr;
    return own(
        std::make_unique<WholeTable>(WholeTable{*file, std::get<LoadedTable>(subject.content), subject.modified}));
}

/// Whether `run` differs from `before` by edits, so that ids stand for the same clusters in both.
bool goesOnFrom(const Run& run, const Run& before) {
    return static_cast<const Settings&>(run.settings) == before.settings &&
           !(run.edits.empty() && before.edits.empty());
}

/// Where only k is tuned, as by the cut of a dendrogram, the clusters of `before` keep their ids and so their colours.
std::vector<Argb> colorsKeptByCut(const Run& run, const Run& before) {
    if (run.settings.k() == before.settings.k() || before.colors.empty()) return {};
    return {before.colors.begin(), before.colors.begin() + std::min(before.settings.k(), distinctColors)};
}

void setColors(Run& run, std::vector<Argb> colors, Playback& playback) {
    if (std::exchange(run.colors, std::move(colors)) != run.colors && playback.run() == &run) playback.refresh();
}

} // namespace

Document::Document(BackendOpener open)
    : m_engine(std::move(open)),
      m_annotator(std::make_unique<Annotator>(m_engine)),
      m_loading(m_engine.worker(), Priority::Foreground, std::bind_front(&Document::jobEnded, this)),
      m_running(m_engine.worker(), Priority::Background, std::bind_front(&Document::jobEnded, this)) {
    m_growth.setSingleShot(true);
    connect(&m_growth, &QTimer::timeout, &m_playback, &Playback::catchUp);
    m_patience.setSingleShot(true);
    m_patience.setTimerType(Qt::PreciseTimer);
    connect(&m_patience, &QTimer::timeout, this, &Document::showPreview);
    connect(&m_engine, &Engine::failed, this, &Document::failed);
    connect(&m_engine, &Engine::deviceFailed, this, &Document::leaveGpu);
    connect(&m_comparer, &Comparer::changed, this, &Document::activityChanged);
    connect(&m_playback, &Playback::recallingChanged, this, &Document::activityChanged);
    connect(m_annotator.get(), &Annotator::changed, this, &Document::annotationsChanged);
    connect(m_annotator.get(), &Annotator::noted, this, &Document::noted);
}

Document::~Document() = default;

Setup Document::setup() const {
    const int position = showsPreview() ? Setup::atEnd : m_playback.moment().index;
    Setup current = m_awaited ? m_setup : Setup{m_setup.recipe, m_setup.settings, m_setup.edits, position, false};
    current.finishing = m_finishing;
    if (!m_awaited) {
        current.annotations = m_annotator->storedFor(m_run.get());
        current.parent = m_annotator->partOf();
    }
    return current;
}

void Document::setFinishing(const FinishSettings& finishing) {
    if (isImage(recipe()) && settings().image.ditherFit != ditherFitFor(finishing)) {
        // The palette is fitted to the dithering, so the run is made again.
        Setup refitted = setup();
        refitted.settings.image.ditherFit = ditherFitFor(finishing);
        refitted.finishing = finishing;
        refitted.position = Setup::atEnd;
        refitted.playing = false;
        return restore(std::move(refitted));
    }
    Q_EMIT requested();
    m_finishing = finishing;
    Q_EMIT setupChanged();
}

const Annotations& Document::annotations() const {
    return m_annotator->shown();
}

bool Document::canName() const {
    return !m_awaited && m_annotator->settled(m_run.get());
}

void Document::annotate(const Annotations& annotations, const QString& stepText) {
    const Setup before = setup();
    ClusterStyles styles = before.annotations.styles;
    if (canName() && annotations.styles != this->annotations().styles) {
        styles = annotations.styles;
        for (auto& [id, style] : styles) style.name = tidyName(style.name);
        styles = stylesByNumber(styles, *m_run->frames.back().shown);
    }
    if (annotations.selection != this->annotations().selection) restoreSelection(annotations.selection);
    if (styles != before.annotations.styles) m_annotator->setStyles(styles);
    if (setup().annotations != before.annotations) Q_EMIT annotated(stepText, before);
}

void Document::restoreSelection(const RowSet& selection) {
    if (!m_opening) m_setup.annotations.selection = selection;
    m_annotator->select(selection);
}

void Document::restoreStyles(const Setup& setup) {
    RunSettings settings = setup.settings;
    settings.backend = m_setup.settings.backend;
    const bool same = setup.recipe == recipe() && settings == m_setup.settings && setup.edits == m_setup.edits;
    if (same && !m_awaited) return m_annotator->setStyles(setup.annotations.styles);
    m_annotator->setStyles({}); // Otherwise they would be carried to a setup that has none.
    Setup whole = setup;
    whole.annotations.selection = this->setup().annotations.selection;
    restore(std::move(whole));
}

RunSettings Document::settingsFor(const DataRecipe& next) const {
    if (!isTable(next)) return isTable(recipe()) ? m_beforeTable : settings();
    const TableFile *open = std::get_if<TableFile>(&recipe()), &table = std::get<TableFile>(next);
    const Table* loaded = m_subject ? m_subject->tableFile() : nullptr;
    if (open && open->path == table.path &&
        (table.options.sheet == open->options.sheet || (loaded && table.options.sheet == loaded->sheet)))
        return settings();
    RunSettings fresh;
    fresh.sizedEffort = fresh.suggestedK = true;
    return fresh;
}

void Document::open(DataRecipe recipe) {
    RunSettings carried = settingsFor(recipe);
    if (isImage(recipe) && &carried.method() != &kMeans()) carried.setMethod(kMeans());
    if (!hasDirections(recipe)) carried.set("metric", 0);
    // A poor start is chosen to be watched on blobs, and would only spoil a palette.
    if (isImage(recipe) && !isImage(m_setup.recipe)) carried.set("init", static_cast<int>(Seeding::KMeansPlusPlus));
    Setup setup{std::move(recipe), carried};
    const TableFile *open = std::get_if<TableFile>(&m_setup.recipe), *table = std::get_if<TableFile>(&setup.recipe);
    if (open && table && open->path == table->path && showsFinishedFile()) { // The user has seen this table play.
        setup.position = Setup::atEnd;
        setup.playing = false;
    }
    setup.finishing = m_finishing;
    setup.finishing->recolored.clear(); // The recolouring and merging were for another image's palette.
    setup.finishing->merged.clear();
    setup.settings.image.nudges = setup.settings.image.keepsAccents = true;
    if (isImage(setup.recipe)) setup.settings.image.ditherFit = ditherFitFor(m_finishing);
    // Locked colours go to the next image as sRGB, and stay exact there. Black and white are the same in every gamut.
    std::vector<Argb>& locked = setup.settings.image.locked;
    if (m_subject && m_subject->image()) m_subject->image()->gamut.convertToSrgb(locked);
    setup.settings.image.form.srgb =
        std::ranges::any_of(locked, [](Argb color) { return color != 0xff000000 && color != 0xffffffff; });
    beginOpening(setup, {}, true);
}

void Document::openSetup(const Setup& setup, const std::function<void()>& shown) {
    beginOpening(setup, shown, false);
}

void Document::beginOpening(const Setup& setup, const std::function<void()>& shown, bool previews) {
    const auto proceed = [this, setup, shown, previews] {
        Q_EMIT requested();
        const BackendChoice backend = m_setup.settings.backend;
        const bool goesOn =
            !shown && !strokesOf(setup.recipe).empty() && strokesOf(setup.recipe) == strokesOf(recipe());
        if (!isTable(recipe())) m_beforeTable = settings();
        m_lastTried.clear();
        m_lastK = 0;
        m_setup = setup;
        m_opening = true;
        m_whenShownWantsEnd = !previews;
        m_setup.settings.backend = backend;
        m_whenShown = [this, goesOn, shown, finishing = setup.finishing] {
            m_finishing = finishing.value_or(m_finishing);
            m_playback.setInLesson(false);
            Q_EMIT setupChanged();
            if (!goesOn) Q_EMIT dataReplaced();
            if (shown) shown();
        };
        load(false);
        Q_EMIT setupChanged();
    };
    if (!m_guard) return proceed();
    m_guard(setup.recipe, proceed);
    Q_EMIT setupChanged(); // Controls revert to the shown setup while the guard asks.
}

void Document::showSomething() {
    if (!m_run && !m_loading.busy() && !m_running.busy()) open(defaultBlobs(2));
}

void Document::refuse(const std::exception_ptr& failure) {
    showSomething();
    Q_EMIT requested();
    m_engine.report(failure);
}

RunSettings Document::settingsWith(const Method& method) const {
    RunSettings next = settings();
    if (&method == &next.method()) return next;
    const int k = next.k() > 0 ? next.k() : m_lastK;
    const auto tried = m_lastTried.find(&method);
    static_cast<Settings&>(next) = tried == m_lastTried.end() ? Settings(method) : Settings(tried->second);
    next.seed = m_setup.settings.seed;
    next.sizedEffort = tried == m_lastTried.end() ? isTable(recipe()) : tried->second.sizedEffort;
    if (k > 0) next.setK(k);
    return next;
}

void Document::runWith(const RunSettings& asked) {
    request(asked, showsEnd() && asked.tunes(settings()));
}

void Document::tune(const std::string& key, double value) {
    RunSettings wanted = settings();
    wanted.set(key, value);
    if (m_tuned && m_running.busy())
        m_nextTuning = wanted;
    else if (wanted != settings() || !showsEnd())
        request(wanted, true);
}

bool Document::showsEnd() const {
    if (m_awaited) return m_setup.position == Setup::atEnd;
    return m_run && m_run->summary && m_playback.moment().index == m_playback.lastIndex();
}

void Document::request(const RunSettings& asked, bool tuned) {
    Q_EMIT requested();
    try {
        asked.check();
    } catch (const Error&) {
        m_engine.report(std::current_exception());
        Q_EMIT setupChanged();
        return;
    }
    const Setup current = setup();
    const RunSettings before = settings();
    const RunSettings wanted = withOwnChoices(asked, before, m_subject.get());
    const bool rescaled = wantsUnitRows(wanted) != wantsUnitRows(before);
    // A user who tunes a finished image or table wants the new result at once, without the animation.
    const bool tuning =
        tuned || (showsFinishedFile() && (wanted.k() != before.k() || wanted.image != before.image || rescaled) &&
                  &wanted.method() == &before.method());
    m_lastTried.insert_or_assign(&before.method(), before);
    if (before.k() > 0) m_lastK = before.k();
    const bool moving = std::exchange(m_setup.settings.backend, wanted.backend) != wanted.backend;
    const bool onlyMoving = moving && settings() == wanted;
    if (!onlyMoving)
        m_setup = {m_setup.recipe, wanted, {}, tuning ? Setup::atEnd : 0, !tuning};
    else if (showsPreview())
        m_setup = setup();
    m_setup.parent = current.parent;
    m_setup.annotations = current.annotations;
    if (!onlyMoving) m_setup.annotations.styles.clear(); // The annotator carries them by their rows.
    // Old scenes turn nudging off to keep their palette. Any change of settings turns it back on.
    if (!moving && wanted != before) m_setup.settings.image.nudges = true;
    // A scene's table was prepared for the other metric, so what the user left open is decided afresh.
    if (auto* file = std::get_if<TableFile>(&m_setup.recipe); file && rescaled && file->options.preparation)
        file->options = file->options.withoutDecisions();
    if (moving || rescaled || wanted.image.form != before.image.form || (!m_subject && !m_loading.busy()))
        load(true);
    else if (!m_loading.busy())
        startRun(tuned);
    Q_EMIT setupChanged();
}

bool Document::showsFinishedFile() const {
    if (isTable(recipe()) && m_awaited) return m_setup.position == Setup::atEnd;
    if (!m_run || !(m_run->subject->image() || isTable(recipe())) || m_run->subject->recipe != recipe()) return false;
    if (m_awaited || showsPreview()) return setup().position == Setup::atEnd;
    if (isTable(recipe())) return m_run->summary && m_playback.moment().index == m_playback.lastIndex();
    const Frame* frame = m_playback.moment().frame();
    return frame && isFinalPalette(*frame);
}

void Document::restore(Setup setup) {
    Q_EMIT requested();
    setup.settings.backend = m_setup.settings.backend;
    m_finishing = setup.finishing.value_or(m_finishing);
    m_setup = std::move(setup);
    m_whenShown = {};
    m_opening = false;
    if (m_loading.busy() || !m_subject || !isContentOf(*m_subject, m_setup) ||
        m_subject->form != m_setup.settings.image.form)
        load(true);
    else
        startRun();
    Q_EMIT setupChanged();
}

void Document::change(Setup setup, const QString& stepText) {
    if (setup.parent == this->setup().parent) setup.annotations.styles.clear();
    Q_EMIT changing(stepText);
    restore(std::move(setup));
}

void Document::showDraft(const std::shared_ptr<Run>& draft) {
    m_loading.cancel();
    stopRun();
    m_setup.position = static_cast<int>(draft->frames.size()) - 1;
    m_setup.playing = false;
    m_awaited = false; // A draft keeps the ids of the run that it copies, and so the annotations.
    show(draft);
    Q_EMIT activityChanged();
}

void Document::load(bool reusingContent) {
    m_comparer.cancel();
    if (m_awaited) stopRun(); // Otherwise the pending run would be shown under the new setup.
    m_awaited = true;
    const auto previous = reusingContent && m_subject && isContentOf(*m_subject, m_setup) ? m_subject : nullptr;
    const bool unit = wantsUnitRows(m_setup.settings);
    const auto whole = reusingContent && m_whole && m_whole->holds(recipe(), unit) ? m_whole : nullptr;
    // A result that is returned to keeps its k.
    const auto* table = std::get_if<TableFile>(&recipe());
    const bool returning =
        !m_setup.annotations.styles.empty() || (whole && table->setAside.empty() && !table->clusteredMap);
    m_loading.start([this, previous, whole, source = recipe(), unit, form = m_setup.settings.image.form,
                     choice = m_setup.settings.backend, backends = m_engine.backends(),
                     suggests = m_setup.settings.suggestedK && !previous && !returning,
                     own = m_engine.worker().owner()](Job& job) {
        Content content = previous ? previous->content
                          : whole  ? whole->contentFor(source, job.pacer)
                                   : makeContent(source, job.pacer, unit);
        auto subject = own(Subject::load(source, std::move(content), form, backends->get(choice), job.pacer));
        if (previous || whole) // The content is as old as before, whatever has become of the file.
            std::const_pointer_cast<Subject>(subject)->modified = previous ? previous->modified : whole->modified;
        const std::shared_ptr<const WholeTable> kept = whole ? whole : wholeTableOf(*subject, own);
        std::optional<SuggestedK> suggestion;
        if (suggests && subject->tableFile()) // The trial runs are too small to gain from a GPU.
            suggestion = suggestK(subject->dataset(), *backends->get(BackendChoice::Cpu), job.pacer, unit);
        job.reply([this, subject, suggestion, kept, known = whole && !previous] {
            m_loading.cancel(); // The lane is released, so that a later change of settings starts its own run.
            for (const QString& note : known ? QStringList() : subject->notes()) Q_EMIT noted(note);
            const DataFile* shown = run() ? fileOf(run()->subject->recipe) : nullptr;
            const bool newFile = suggestion && !(shown && shown->path == fileOf(subject->recipe)->path);
            m_subject = subject;
            m_whole = kept;
            if (suggestion && m_setup.settings.suggestedK)
                Q_EMIT noted(takeSuggestion(m_setup.settings, *suggestion, *subject, newFile));
            startRun();
            if (subject->tableFile()) Q_EMIT setupChanged();
        });
    });
    Q_EMIT activityChanged();
}

void Document::startRun(bool tuned) {
    stopRun();
    m_tuned = tuned;
    m_comparer.cancel();
    m_awaited = true;
    m_setup.settings = m_setup.settings.sizedFor(m_subject->info);
    const auto run = std::make_shared<Run>(
        Run{m_subject, m_setup.settings, {}, !m_subject->empty(), {}, m_setup.edits, m_historyBudget});
    if (m_run && m_run->subject == m_subject && m_run->settings == run->settings)
        run->frames = sharedFrames(*m_run, run->edits);
    const bool reuses = m_run && m_run->subject == m_subject && m_run->summary && !m_run->frames.empty() &&
                        &m_run->settings.method() == &run->settings.method();
    const bool keepsColors = m_run && !m_opening && goesOnFrom(*run, *m_run);
    if (keepsColors) run->colors = m_run->colors;
    if (run->growing)
        m_running.start([this, run, begun = *run, previous = reuses ? m_run->frames.back().shown : nullptr, keepsColors,
                         kept = tuned && reuses ? colorsKeptByCut(*run, *m_run) : std::vector<Argb>()](Job& job) {
            std::shared_ptr<const Clusters> result = begun.frames.empty() ? nullptr : begun.frames.back().shown;
            bool sketched = keepsColors;
            const FrameSink deliver = [&](Frame frame) {
                result = frame.shown;
                // The first centres decide the colours for as long as the result is not known.
                const bool sketches = frame.labelledBy && !result->centers.empty() && !std::exchange(sketched, true);
                job.reply([this, run, sketches, frame = std::move(frame)] {
                    if (sketches) setColors(*run, planColors(*frame.shown, run->subject->recipe), m_playback);
                    run->frames.push_back(frame);
                    thinHistory(*run, run == m_run ? m_playback.moment().index : 0);
                    showIfReady(run);
                });
            };
            const RunSummary summary = completeRun(begun, job.pacer, deliver, previous);
            const std::vector<Argb> colors =
                keepsColors ? begun.colors : planColors(*result, *begun.subject, job.pacer, kept);
            job.reply([this, run, summary, colors, sketched] {
                // Colours that the viewer has seen on the points stay.
                const bool seen =
                    sketched && run == m_run && m_playback.moment().frame()->labelledBy && !showsPreview();
                if (!seen) setColors(*run, colors, m_playback);
                run->summary = summary;
                for (const QString& note : textsOf(summary.notes)) Q_EMIT noted(note);
                showIfReady(run);
                if (run == m_run) m_annotator->settle();
            });
        });
    if (m_setup.position == Setup::atEnd && !tuned && !(m_whenShown && m_whenShownWantsEnd)) {
        m_late = run;
        m_patience.start(patience);
    }
    // A new subject is shown at once, during seeding, unless the run is to open paused or with edits.
    if (!run->growing || (m_setup.playing && m_setup.edits.empty() && (!m_run || m_run->subject != m_subject)))
        show(run);
    else
        showIfReady(run);
    Q_EMIT activityChanged();
}

void Document::showIfReady(const std::shared_ptr<Run>& run) {
    if (run != m_run) {
        if (run->summary || std::ssize(run->frames) > m_setup.position) show(run);
    } else if (run->frames.size() == 1 && !run->summary) {
        m_playback.show(run);
    } else if (run->summary && showsPreview()) {
        m_playback.catchUp();
        showResult();
    } else {
        m_growth.start();
    }
}

void Document::show(const std::shared_ptr<Run>& run) {
    const int last = std::max(0, static_cast<int>(run->frames.size()) - 1);
    const std::function<void()> whenShown = std::exchange(m_whenShown, {});
    const bool sameRows = !m_awaited || adoptAnnotations(run);
    m_run = run;
    m_late = nullptr;
    m_awaited = false;
    m_playback.show(run, std::min(m_setup.position, last), m_setup.playing);
    m_comparer.clear();
    takeSetupFromRun();
    Q_EMIT annotationsChanged();
    if (!sameRows) Q_EMIT dataReplaced();
    if (whenShown) whenShown();
}

bool Document::adoptAnnotations(const std::shared_ptr<Run>& run) {
    const bool marked = annotations() != Annotations() || m_setup.annotations != Annotations();
    if (m_annotator->adopt(run, m_setup, m_opening)) return true;
    if (marked) Q_EMIT noted("The file has changed since it was opened, so the selection and the names were dropped.");
    return false;
}

void Document::showPreview() {
    if (!m_late) return;
    if (m_late->frames.empty() || !m_late->frames.back().labelledBy) return m_patience.start(previewPoll);
    show(std::exchange(m_late, nullptr));
    showResult();
}

void Document::showResult() {
    const int last = m_playback.lastIndex();
    m_preview = m_run && m_run->growing && !m_run->summary ? std::optional(last) : std::nullopt;
    m_playback.seek(last);
}

bool Document::showsPreview() const {
    return m_preview == m_playback.moment().index && !m_playback.playing();
}

void Document::stopRun() {
    m_running.cancel();
    m_nextTuning.reset();
    m_late = nullptr;
    m_preview.reset();
    if (m_run && std::exchange(m_run->growing, false)) m_playback.catchUp();
}

void Document::jobEnded(const std::exception_ptr& failure) {
    m_engine.report(failure); // This comes first, so that `leaveGpu` sees the run as it was shown.
    const std::optional<RunSettings> next = m_running.busy() ? std::nullopt : m_nextTuning;
    if (!m_running.busy()) stopRun();
    if (!m_loading.busy() && !(m_awaited && m_running.busy() && isContentOf(*m_subject, m_setup))) takeSetupFromRun();
    if (next && *next != settings() && !m_loading.busy()) request(*next, true);
    Q_EMIT activityChanged();
}

void Document::leaveGpu(const QString& cause) {
    // The views' jobs can fail one after another for the same cause.
    if (m_setup.settings.backend == BackendChoice::Cpu) return;
    m_setup.settings.backend = BackendChoice::Cpu;
    if (!m_awaited) {
        m_setup = setup();
        m_setup.playing = m_playback.playing();
    }
    stopRun();
    load(true);
    Q_EMIT setupChanged();
    Q_EMIT noted(cause + " Going on with the CPU backend.");
}

void Document::takeSetupFromRun() {
    m_whenShown = {};
    m_opening = false;
    if (m_run) {
        m_setup = {m_run->subject->recipe, m_run->settings, m_run->edits};
        m_subject = m_run->subject;
        m_awaited = false;
    } else if (!m_setup.edits.empty() || recipe() != DataRecipe(defaultBlobs(2))) {
        const BackendChoice backend = m_setup.settings.backend;
        m_setup = {defaultBlobs(2), isTable(recipe()) ? m_beforeTable : m_setup.settings};
        m_setup.settings.backend = backend;
        load(false);
    }
    Q_EMIT setupChanged();
}

bool Document::canCompare() const {
    return m_run && m_run->summary && &m_run->settings.method() == &kMeans() && !activity();
}

void Document::compare() {
    if (!canCompare()) return;
    m_playback.pause();
    m_comparer.start(*m_run);
}

bool Document::writing() const {
    return std::ranges::any_of(m_tasks, &Task::writing);
}

void Document::watch(Task& task) {
    m_tasks.push_back(&task);
    connect(&task, &Task::activityChanged, this, &Document::activityChanged);
    connect(&task, &QObject::destroyed, this, [this, gone = &task] { std::erase(m_tasks, gone); });
}

void Document::cancel() {
    for (Task* task : m_tasks) task->cancel();
    if (m_playback.recalling()) m_playback.pause();
    m_playback.cancelRecall();
    m_loading.cancel();
    m_comparer.cancel();
    stopRun();
    takeSetupFromRun();
    Q_EMIT activityChanged();
}

std::optional<Activity> Document::activity() const {
    if (m_loading.busy()) {
        const Progress progress = m_loading.progress();
        if (progress.phase == Phase::Distances) return Activity{"Finding a k to suggest", progress.fraction};
        return Activity{(progress.phase == Phase::Upload ? "Uploading " : "Preparing ") + titleOf(recipe()),
                        progress.fraction};
    }
    if (m_running.busy()) {
        const Progress progress = m_running.progress();
        return Activity{describe(progress, static_cast<int>(m_setup.settings["restarts"])), progress.fraction};
    }
    if (m_playback.recalling()) return Activity{"Computing that step again"};
    if (m_comparer.busy()) return Activity{"Comparing: " + m_comparer.current().name};
    for (const Task* task : m_tasks)
        if (auto activity = task->activity()) return activity;
    return std::nullopt;
}

} // namespace lloyd
