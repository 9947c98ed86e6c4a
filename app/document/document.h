#pragma once

#include "app/document/comparer.h"
#include "app/jobs/task.h"
#include "app/playback/playback.h"
#include "compute/open_backend.h"

namespace lloyd {

/// What one window works on: the data and settings asked for, and the run that is shown.
///
/// The run stays until its successor is there to be seen. If that fails or is cancelled first, the recipe and the
/// settings go back to the run's own. With no run yet, the default blobs stand in for a file that did not open.
///
/// Opening a table, or a change to a finished image or table, asks for the new run's end. If that is late, the latest
/// frame is shown as a preview.
class Document : public QObject {
    Q_OBJECT
public:
    explicit Document(BackendOpener open = openBackend);

    Engine& engine() { return m_engine; }
    Playback& playback() { return m_playback; }
    const Comparer& comparer() const { return m_comparer; }

    const DataRecipe& recipe() const { return m_setup.recipe; }

    /// k counts the centroids that were added or removed by hand.
    RunSettings settings() const { return m_setup.editedSettings(); }

    /// All that was asked for, with the position that playback has come to.
    Setup setup() const;

    /// How an image's final palette becomes pixels. It changes no run.
    const FinishSettings& finishing() const { return m_finishing; }
    void setFinishing(const FinishSettings& finishing);

    /// For runs from now on: see `Run::budget`.
    void setHistoryBudget(std::size_t bytes) { m_historyBudget = bytes; }

    /// Null until the first data set is ready.
    const Run* run() const { return m_run.get(); }

    /// Loads the data and runs on it. A new table starts from the command line's defaults and a suggested k, and the
    /// same table keeps what the user chose. Other data gets the settings that the last such data had.
    void open(DataRecipe recipe);

    /// The same with the settings, edits and position of a scene. `shown` is called once that can be seen.
    void openSetup(const Setup& setup, const std::function<void()>& shown = {});

    /// Opens the default blobs, unless there is data or some is on its way.
    void showSomething();

    /// Reports why a file could not be opened.
    void refuse(const std::exception_ptr& failure);

    /// Is asked before data is opened, and calls `proceed`, now or later, if it may be.
    using Guard = std::function<void(const DataRecipe& next, const std::function<void()>& proceed)>;
    void setGuard(Guard guard) { m_guard = std::move(guard); }

    /// Runs at once with these settings, even if they are the same as before. Only a change of backend keeps the edits.
    /// A k or an effort that differs from the present one is the user's own from then on.
    void runWith(const RunSettings& asked);

    /// Goes to another state of the same work, reusing the data and the frames that it shares with this one. The
    /// backend stays.
    void restore(Setup setup);

    /// Pauses at the run's last frame. Of a run that is still growing, that is a preview, which its end will replace.
    void showResult();
    bool showsPreview() const;

    /// Stops all work on runs, and shows the last frame of one that its caller is still changing.
    void showDraft(const std::shared_ptr<Run>& draft);

    /// Pauses playback too, since drawing would take cores from what is being timed.
    void compare();
    bool canCompare() const;

    /// Stops whatever `activity` could report.
    void cancel();
    std::optional<Activity> activity() const;

    /// Whether any task is writing a file.
    bool writing() const;

    /// Has `activity` and `cancel` cover `task` for as long as that lives.
    void watch(Task& task);

Q_SIGNALS:
    /// The user asked for something new, so earlier messages are out of date.
    void requested();
    /// The recipe or the settings have changed.
    void setupChanged();
    /// Data is shown that was opened, and does not go on with the painting that was there.
    void dataReplaced();
    /// Work has begun or ended.
    void activityChanged();
    void failed(const QString& message);
    void noted(const QString& message);

private:
    RunSettings settingsFor(const DataRecipe& next) const;
    void beginOpening(const Setup& setup, const std::function<void()>& shown, bool previews);
    void load(bool reusingContent);
    bool showsFinishedFile() const;
    void startRun();
    void showIfReady(const std::shared_ptr<Run>& run);
    void show(const std::shared_ptr<Run>& run);
    void showPreview();
    void stopRun();
    void jobEnded(const std::exception_ptr& failure);
    void leaveGpu(const QString& cause);
    void takeSetupFromRun();

    Engine m_engine; // First, so that it outlives all that holds data.
    Playback m_playback{m_engine};
    Comparer m_comparer{m_engine};
    Setup m_setup;
    RunSettings m_beforeTable; ///< Those of the last data that was no table's file.
    FinishSettings m_finishing;
    std::size_t m_historyBudget = Run::defaultBudget;
    bool m_awaited = false; ///< Whether the run of `m_setup` is yet to be shown.
    std::function<void()> m_whenShown;
    bool m_whenShownWantsEnd = false; ///< Whether a preview will not do for `m_whenShown`.
    Guard m_guard;
    std::shared_ptr<const Subject> m_subject; ///< The last that was loaded.
    std::shared_ptr<Run> m_run;
    std::shared_ptr<Run> m_late;  ///< The run whose end is awaited, until it is shown or stopped.
    std::optional<int> m_preview; ///< The frame of `m_run` that was shown in place of its end.
    QTimer m_patience;
    std::vector<Task*> m_tasks;
    QTimer m_growth; ///< Announces a burst of frames once.
    Lane m_loading, m_running;
};

} // namespace lloyd
