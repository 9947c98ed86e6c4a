#include "gui/pages/streams/streams_page.h"

#include "app/io/number_text.h"
#include "app/streams/outcome_json.h"
#include "compute/streams/lab.h"
#include "gui/pages/streams/setup_bar.h"
#include "gui/pages/streams/timeline_view.h"
#include "gui/widgets/controls.h"

#include <QComboBox>
#include <QDir>
#include <QLabel>
#include <QPushButton>

#include <algorithm>

namespace lloyd {
namespace {

/// What sets a recording apart from the others of its job.
QString titleOf(const StreamsOutcome& recording) {
    const StreamsSetup& setup = recording.setup;
    QStringList parts{formatCount(setup.issuing.streams, "stream")};
    if (setup.chunks != StreamsSetup().chunks) parts << formatCount(setup.chunks, "chunk");
    if (!setup.pinned) parts << "pageable memory";
    if (setup.issuing.order == IssueOrder::StageByStage) parts << "stage by stage";
    if (setup.issuing.defaultStreamCall) parts << "with the default stream";
    return parts.join(", ") + ": " + formatDuration(recording.milliseconds());
}

} // namespace

StreamsPage::StreamsPage(PageContext& context)
    : Page(context, {.id = "streams",
                     .title = "Strea&ms",
                     .key = Qt::CTRL | Qt::Key_8,
                     .toolTip = "How copies and kernels overlap on a GPU, and what keeps them from it.",
                     .followsRun = false}),
      m_runner(document().engine()),
      m_setup(new SetupBar),
      m_recordedBar(new QWidget),
      m_figure(makePaper()),
      m_recorded(new QComboBox),
      m_liveRow(new QHBoxLayout),
      m_source(makeTextLabel("streams source")),
      m_figures(makeTextLabel("streams figures")),
      m_explanation(makeTextLabel("streams explanation")),
      m_check(makeTextLabel("streams check")),
      m_timeline(new TimelineView) {
    document().watch(m_runner);
    auto* recordedRow = new QHBoxLayout(m_recordedBar);
    recordedRow->setContentsMargins({});
    recordedRow->addWidget(new QLabel("There is no GPU here, so nothing is run."));
    recordedRow->addSpacing(14);
    addField(recordedRow, "Recordings", m_recorded,
             "All that were recorded for this job. The choices below lead to the nearest one.", 1);
    m_recorded->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_recorded->setMinimumContentsLength(12);
    m_recordedBar->hide();
    m_liveRow->addWidget(m_setup, 1);
    auto* controls = new QVBoxLayout;
    controls->setContentsMargins(14, 6, 6, 6);
    controls->setSpacing(5);
    controls->addWidget(m_recordedBar);
    controls->addLayout(m_liveRow);
    QVBoxLayout* column = makeStack(this);
    column->addLayout(controls);
    column->addWidget(m_figure, 1);

    QFont bold = font();
    bold.setBold(true);
    m_figures->setFont(bold);
    m_figure->layout()->setContentsMargins(0, 6, 0, 6);
    for (QLabel* label : {m_source, m_figures, m_explanation, m_check}) label->setContentsMargins(14, 2, 14, 0);
    for (QWidget* part : QList<QWidget*>{m_source, m_figures, m_timeline, m_explanation, m_check})
        m_figure->layout()->addWidget(part);
    m_timeline->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);

    connect(m_setup, &SetupBar::chosen, this, [this] { m_recordings.empty() ? measure() : showRecording(); });
    connect(m_recorded, &QComboBox::activated, this, [this] {
        m_setup->showSetup(m_recordings[m_recorded->currentData().toInt()].setup);
        showRecording();
    });
    connect(&m_runner, &StreamsRunner::measured, this, &StreamsPage::showOutcome);
    connect(&m_runner, &Task::activityChanged, this, &StreamsPage::showProgress);
    connect(&document().engine(), &Engine::opened, this, [this] {
        if (isVisible()) begin();
    });
}

const std::optional<StreamsOutcome>& StreamsPage::outcome() const {
    return m_timeline->outcome();
}

void StreamsPage::offer(QAction* action) {
    QPushButton* button = makeButton(action);
    button->setText("Again");
    m_liveRow->addWidget(button, 0, Qt::AlignTop);
    button->setVisible(button->isEnabled());
    connect(action, &QAction::enabledChanged, button, &QWidget::setVisible);
}

void StreamsPage::showEvent(QShowEvent*) {
    begin();
}

void StreamsPage::begin() {
    const Engine& engine = document().engine();
    if (outcome() || m_runner.activity()) return;
    if (engine.hasGpu())
        measure();
    else if (!engine.whyNoGpu().isEmpty())
        loadRecordings();
}

void StreamsPage::measure() {
    document().playback().pause(); // Playback would delay the host as it issues the work.
    m_runner.start(m_setup->setup());
}

void StreamsPage::loadRecordings() {
    for (const QFileInfo& file : QDir(":/traces").entryInfoList(QDir::Files, QDir::Name))
        m_recordings.push_back(readOutcome(file.filePath()));
    std::vector<StreamsSetup> setups(m_recordings.size());
    std::ranges::transform(m_recordings, setups.begin(), &StreamsOutcome::setup);
    m_setup->limitTo(setups);
    m_recordedBar->setToolTip(document().engine().whyNoGpu());
    m_recordedBar->show();
}

void StreamsPage::showRecording() {
    m_recorded->clear();
    for (int index = 0; index < std::ssize(m_recordings); ++index) {
        const StreamsOutcome& recording = m_recordings[index];
        if (recording.setup.job != m_setup->setup().job) continue;
        m_recorded->addItem(titleOf(recording), index);
        if (recording.setup != m_setup->setup()) continue;
        m_recorded->setCurrentIndex(m_recorded->count() - 1);
        showOutcome(recording);
    }
}

void StreamsPage::showOutcome(const StreamsOutcome& outcome) {
    m_timeline->setOutcome(outcome);
    m_figures->setText(QString("%1, against %2 on one stream: %3× the speed, with %4% overlapped.")
                           .arg(formatDuration(outcome.milliseconds()), formatDuration(outcome.oneStreamMilliseconds),
                                QString::number(outcome.speedup(), 'f', 2),
                                QString::number(qRound(100 * outcome.overlappedShare()))));
    m_explanation->setText(QString::fromStdString(outcome.explanation()));
    const QString checked = m_recordings.empty() ? "✓ Checked: the result is the CPU's, to the bit."
                                                 : "✓ Checked when recorded: the result was the CPU's, to the bit.";
    m_check->setText(outcome.matchesCpu ? checked : "✗ The GPU's result differs from the CPU's.");
    showProgress();
    Q_EMIT outcomeChanged();
}

void StreamsPage::showProgress() {
    const std::optional<StreamsOutcome>& shown = outcome();
    if (!shown) return m_source->setText(m_runner.activity() ? "Measuring…" : "Nothing has been measured.");
    // After a run that failed or was cancelled, the controls go back to what is drawn.
    if (!m_runner.activity()) m_setup->showSetup(shown->setup);
    m_source->setText((m_recordings.empty() ? "Measured on " : "Recorded on ") +
                      QString::fromStdString(shown->device + ". " + describe(shown->setup.job) + '.'));
}

} // namespace lloyd
