#pragma once

#include "app/explore/streams_runner.h"
#include "gui/pages/page.h"

class QComboBox;
class QHBoxLayout;
class QLabel;

namespace lloyd {

class SetupBar;
class TimelineView;

/// The Streams page: an experiment's setup, its timeline and an explanation. It measures when it is first shown and at
/// each change. Without a GPU it shows recorded traces.
class StreamsPage : public Page {
    Q_OBJECT
public:
    explicit StreamsPage(PageContext& context);

    void addActions(Commands& commands) override;
    QWidget& figure() override { return *m_figure; }

    /// The experiment that is on show.
    const std::optional<StreamsOutcome>& outcome() const;

Q_SIGNALS:
    void outcomeChanged();

private:
    /// Adds a button for `action`, which is visible only where there is a GPU.
    void offer(QAction* action);

    /// Runs the experiment, which needs a GPU.
    void measure();

    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent*) override { m_runner.forgetInputs(); }
    void begin();
    void loadRecordings();
    void showRecording();
    void showOutcome(const StreamsOutcome& outcome);
    void showProgress();

    StreamsRunner m_runner;
    std::vector<StreamsOutcome> m_recordings; ///< Empty where there is a GPU.
    SetupBar* m_setup;
    QWidget *m_recordedBar, *m_figure;
    QComboBox* m_recorded;
    QHBoxLayout* m_liveRow;
    QLabel *m_source, *m_figures, *m_explanation, *m_check;
    TimelineView* m_timeline;
};

} // namespace lloyd
