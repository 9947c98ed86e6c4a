#pragma once

#include "app/document/comparer.h"
#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "compute/open_backend.h"

namespace lloyd {

class Annotator;
struct WholeTable;

/// What one window has open: the requested recipe and settings, and the run that is shown.
///
/// The shown run stays until the next can be shown. If that fails or is cancelled first, the recipe and the settings
/// revert to the shown run's. With no run yet, the default blobs replace a file that did not open.
///
/// Opening a table, or changing the settings of a finished image or table, goes straight to the new run's end. If the
/// run is slow, its latest frame is shown as a preview meanwhile.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(BackendOpener open = openBackend);
    ~Document() override;

    Engine& engine() { return m_engine; }
    Playback& playback() { return m_playback; }
    const Comparer& comparer() const { return m_comparer; }

    const DataRecipe& recipe() const { return m_setup.recipe; }

    /// The requested settings, with a k that counts the centres which were added or removed by hand.
    RunSettings settings() const { return m_setup.editedSettings(); }

    /// The requested setup, with playback's current position.
    Setup setup() const;

    /// How an image's final palette becomes pixels. It changes no run.
    const FinishSettings& finishing() const { return m_finishing; }
    void setFinishing(const FinishSettings& finishing);

    /// The selection, and the names and colours of the shown run's clusters.
    const Annotations& annotations() const;
    const Annotator& annotator() const { return *m_annotator; }

    /// Whether clusters can be named and recoloured. That needs a finished run on a table.
    bool canName() const;

    /// Changes the annotations as one undo step, with a text such as "Select" or "Rename". Styles are left as they are
    /// unless `canName`.
    void annotate(const Annotations& annotations, const QString& stepText);

    // These two undo what `annotate` did. They run nothing, unless the styles are those of another setup's result.
    void restoreSelection(const RowSet& selection);
    void restoreStyles(const Setup& setup);

    /// Sets the `Run::budget` of later runs.
    void setHistoryBudget(std::size_t bytes) { m_historyBudget = bytes; }

    /// The run that is shown, or null until the first subject is ready.
    const Run* run() const { return m_run.get(); }

    /// Loads the data and runs on it. A new table starts from the command line's defaults and a suggested k, and the
    /// same table keeps what the user chose. Other data gets the settings that the last such data had.
    void open(DataRecipe recipe);

    /// Opens a scene's data and restores its settings, edits and position. `shown` is called once that frame is shown.
    void openSetup(const Setup& setup, const std::function<void()>& shown = {});

    /// Opens the default blobs, unless there is data or some is on its way.
    void showSomething();

    /// Reports why a file could not be opened.
    void refuse(const std::exception_ptr& failure);

    /// A guard is asked before data is opened. It calls `proceed`, at once or later, to allow that.
    using Guard = std::function<void(const DataRecipe& next, const std::function<void()>& proceed)>;
    void setGuard(Guard guard) { m_guard = std::move(guard); }

    /// Runs at once with these settings, even if they are the same as before. Only a change of backend keeps the edits.
    /// A k or an effort that differs from the present one is the user's own from then on.
    void runWith(const RunSettings& asked);

    /// Shows the result with one parameter changed, for a drag. A run that an earlier call began is left to finish, and
    /// the latest value is run after it, so results keep coming however fast the pointer moves.
    void tune(const std::string& key, double value);

    /// The settings with which to try another method on the open data: those it last had here, or else its defaults,
    /// with the present seed and number of clusters.
    RunSettings settingsWith(const Method& method) const;

    /// Switches to another setup of the open data, as undo does. It reuses the subject and any shared frames, and keeps
    /// the backend. A setup without styles gets the present ones, on the clusters that keep their rows.
    void restore(Setup setup);

    /// Restores an altered copy of `setup()` as one undo step. Its styles count only if it has another parent.
    void change(Setup setup, const QString& stepText);

    /// Pauses at the run's last frame. If the run is still growing, that frame is a preview until the run ends.
    void showResult();
    bool showsPreview() const;

    /// Stops loading and running, and shows the last frame of `draft`, which the caller may go on changing.
    void showDraft(const std::shared_ptr<Run>& draft);

    /// Starts the comparer. Playback is paused, since drawing would take cores from what is being timed.
    void compare();
    bool canCompare() const;

    /// Stops whatever `activity` could report.
    void cancel();
    std::optional<Activity> activity() const;

    /// Whether any task is writing a file.
    bool writing() const;

    /// Includes `task` in `activity` and `cancel` until the task is destroyed.
    void watch(Task& task);

Q_SIGNALS:
    /// The user asked for something new, so earlier messages are out of date.
    void requested();
    /// The recipe or the settings have changed.
    void setupChanged();
    /// Newly opened data is shown. It is not emitted if the new data keeps the painted strokes of the old.
    void dataReplaced();
    void annotationsChanged();
    /// `annotate` has changed the selection, the styles or both.
    void annotated(const QString& stepText, const lloyd::Setup& before);
    /// `change` is about to take effect.
    void changing(const QString& stepText);
    /// Work has begun or ended.
    void activityChanged();
    void failed(const QString& message);
    void noted(const QString& message);

private:
    RunSettings settingsFor(const DataRecipe& next) const;
    void request(const RunSettings& asked, bool tuned);
    void beginOpening(const Setup& setup, const std::function<void()>& shown, bool previews);
    void load(bool reusingContent);
    bool showsFinishedFile() const;
    bool showsEnd() const;
    void startRun(bool tuned = false);
    void showIfReady(const std::shared_ptr<Run>& run);
    void show(const std::shared_ptr<Run>& run);
    void showPreview();
    bool adoptAnnotations(const std::shared_ptr<Run>& run);
    void stopRun();
    void jobEnded(const std::exception_ptr& failure);
    void leaveGpu(const QString& cause);
    void takeSetupFromRun();

    Engine m_engine; // Declared first, so that it outlives all members that hold a subject.
    Playback m_playback{m_engine};
    Comparer m_comparer{m_engine};
    Setup m_setup;
    RunSettings m_beforeTable;                        ///< The settings of the last subject that was not a table.
    std::map<const Method*, RunSettings> m_lastTried; ///< The settings that each method last had on the open data.
    int m_lastK = 0;                                  ///< The k of the last method that took one.
    bool m_tuned = false;                             ///< Whether the latest run only tunes the one before.
    std::optional<RunSettings> m_nextTuning;
    FinishSettings m_finishing;
    std::unique_ptr<Annotator> m_annotator;    ///< Of the shown run. Those of an awaited run are in `m_setup`.
    std::shared_ptr<const WholeTable> m_whole; ///< The open table with no rows set aside, if it was loaded so.
    std::size_t m_historyBudget = Run::defaultBudget;
    bool m_awaited = false; ///< Whether the run of `m_setup` is yet to be shown.
    bool m_opening = false; ///< Whether that run is the first on newly opened data.
    std::function<void()> m_whenShown;
    bool m_whenShownWantsEnd = false; ///< Whether `m_whenShown` must wait past any preview.
    Guard m_guard;
    std::shared_ptr<const Subject> m_subject; ///< The subject that was loaded last.
    std::shared_ptr<Run> m_run;
    std::shared_ptr<Run> m_late;  ///< The run whose end is awaited, until it is shown or stopped.
    std::optional<int> m_preview; ///< The frame of `m_run` that was shown in place of its end.
    QTimer m_patience;
    std::vector<Task*> m_tasks;
    QTimer m_growth; ///< Tells playback once about a burst of new frames.
    Lane m_loading, m_running;
};

} // namespace lloyd
