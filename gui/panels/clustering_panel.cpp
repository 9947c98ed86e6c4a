#include "gui/panels/clustering_panel.h"

#include "app/document/document.h"
#include "compute/core/limits.h"
#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QToolButton>

namespace lloyd {

ClusteringPanel::ClusteringPanel(Document& document, const QList<QAction*>& buttons)
    : m_document(&document),
      m_form(makeForm(this)),
      m_seeding(new QComboBox),
      m_seed(makeSpinBox(0, 999'999'999)),
      m_backend(new QComboBox),
      m_more(new QToolButton),
      m_sizedEffort(new QCheckBox("Effort by the table's size")),
      m_restarts(makeSpinBox(1, 1000)),
      m_maxIterations(makeSpinBox(1, 10'000)),
      m_tolerance(makeDecimalBox(0, 1, 6, 0.0001)),
      m_refine(new QCheckBox("Improve every run")) {
    auto* k = new SliderBox("k", 1, maxClusters,
                            {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 14, 16, 20, 24, 32, 48, 64, 96, 128, 192, 256});
    m_k = k->spinBox();
    m_seeding->addItems({"k-means++", "Random"});
    m_backend->addItems({"GPU (CUDA)", "CPU"});
    m_more->setText("More");
    m_more->setToolTip("Shows the settings for restarts and for when to stop.");
    m_more->setCheckable(true);
    m_more->setAutoRaise(true);
    m_more->setIconSize({10, 10});
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    addField(m_form, "Clusters k", k, "How many clusters to find; for an image, how many colours.");
    addField(m_form, "Start", m_seeding, "k-means++ spreads the first centroids out. Random takes any k points.");
    addField(m_form, "Seed", m_seed, "The same seed gives the same start, and so the same result on any backend.");
    addField(m_form, "Backend", m_backend, "Where the work runs. It changes the time, and never the result.");
    m_form->addRow(m_more);
    m_sizedEffort->setToolTip("Chooses the starts, and improves the best one, for about a second or the time of a few "
                              "starts. This is what the command line does by default.");
    m_form->addRow(m_sizedEffort);
    addField(m_form, "Starts", m_restarts, "How many starts to run. The one with the lowest inertia is shown.");
    addField(m_form, "Iterations", m_maxIterations, "The most iterations that a start may take.");
    addField(m_form, "Tolerance", m_tolerance,
             "Stops once the centroids' summed squared shift is at most this share of the data's variance. "
             "With 0, a run goes on until no point changes cluster.");
    m_refine->setToolTip("Goes on by adding and removing centroids, as --refine does on the command line.");
    m_form->addRow(m_refine);
    auto* row = new QHBoxLayout;
    for (QAction* action : buttons) row->addWidget(makeButton(action));
    m_form->addRow(row);

    connectFields();
    connect(m_more, &QToolButton::toggled, this, &ClusteringPanel::showSettings);
    connect(&document, &Document::setupChanged, this, &ClusteringPanel::showSettings);
    connect(&document.engine(), &Engine::opened, this, &ClusteringPanel::showSettings);
    showSettings();
}

void ClusteringPanel::connectFields() {
    const auto bind = [this]<typename Box, typename Value>(Box* box, Value RunSettings::* setting) {
        connect(box, &Box::valueChanged, this,
                [this, box, setting] { edit([&](RunSettings& settings) { settings.*setting = box->value(); }); });
    };
    bind(m_k, &RunSettings::k);
    bind(m_seed, &RunSettings::seed);
    bind(m_restarts, &RunSettings::restarts);
    bind(m_maxIterations, &RunSettings::maxIterations);
    bind(m_tolerance, &RunSettings::tolerance);
    connect(m_refine, &QCheckBox::toggled, this,
            [this](bool on) { edit([&](RunSettings& settings) { settings.refine = on; }); });
    connect(m_sizedEffort, &QCheckBox::toggled, this, [this](bool on) {
        edit([&](RunSettings& settings) {
            settings = on ? settings : settings.withStarts(1);
            settings.sizedEffort = on;
        });
    });
    connect(m_seeding, &QComboBox::currentIndexChanged, this, [this](int index) {
        edit([&](RunSettings& settings) { settings.seeding = index == 0 ? Seeding::KMeansPlusPlus : Seeding::Random; });
    });
    connect(m_backend, &QComboBox::currentIndexChanged, this, [this](int index) {
        edit([&](RunSettings& settings) { settings.backend = index == 0 ? BackendChoice::Auto : BackendChoice::Cpu; });
    });
}

void ClusteringPanel::edit(const std::function<void(RunSettings&)>& change) {
    if (m_showing) return;
    RunSettings settings = m_document->settings();
    change(settings);
    m_document->runWith(settings);
}

void ClusteringPanel::showSettings() {
    const QScopedValueRollback showing(m_showing, true);
    const RunSettings settings = m_document->settings();
    showValue(m_k, settings.k);
    showValue(m_seed, static_cast<int>(std::min<std::uint64_t>(settings.seed, m_seed->maximum())));
    showValue(m_restarts, settings.restarts);
    showValue(m_maxIterations, settings.maxIterations);
    showValue(m_tolerance, settings.tolerance);
    m_sizedEffort->setChecked(settings.sizedEffort);
    m_refine->setChecked(settings.refine);
    m_seeding->setCurrentIndex(settings.seeding == Seeding::KMeansPlusPlus ? 0 : 1);
    m_backend->setCurrentIndex(settings.backend == BackendChoice::Cpu ? 1 : 0);

    m_form->setRowVisible(m_backend, m_document->engine().hasGpu());
    m_more->setArrowType(m_more->isChecked() ? Qt::DownArrow : Qt::RightArrow);
    m_form->setRowVisible(m_sizedEffort,
                          m_more->isChecked() && std::holds_alternative<TableFile>(m_document->recipe()));
    for (QWidget* field : QList<QWidget*>{m_restarts, m_maxIterations, m_tolerance, m_refine})
        m_form->setRowVisible(field, m_more->isChecked());
}

} // namespace lloyd
