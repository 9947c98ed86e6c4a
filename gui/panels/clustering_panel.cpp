#include "gui/panels/clustering_panel.h"

#include "app/document/document.h"
#include "compute/methods/registry.h"
#include "gui/paint/icons.h"
#include "gui/panels/palette_fields.h"
#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QScopedValueRollback>
#include <QToolButton>

namespace lloyd {

ClusteringPanel::ClusteringPanel(Document& document, const QList<QAction*>& lockActions)
    : m_document(&document),
      m_form(makeForm(this)),
      m_method(new QComboBox),
      m_seed(makeSpinBox(0, 999'999'999)),
      m_backend(new QComboBox),
      m_more(new QToolButton),
      m_sizedEffort(new QCheckBox("Effort by the table's size")) {
    for (const Method* method : methods()) m_method->addItem(QString::fromStdString(method->name));
    m_backend->addItems({"GPU (CUDA)", "CPU"});
    m_more->setText("More");
    m_more->setToolTip("Shows the settings for how a run starts, restarts and stops.");
    m_more->setCheckable(true);
    m_more->setAutoRaise(true);
    m_more->setIconSize({12, 12});
    m_more->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    addField(m_form, "Method", m_method, "How the clusters are found.");
    addParameters(Group::Main);
    new PaletteFields(document, m_form, lockActions);
    m_startRow = m_form->rowCount();
    addParameters(Group::Start);
    addField(m_form, "Seed", m_seed, "The same seed gives the same start, and so the same result on any backend.");
    addField(m_form, "Backend", m_backend, "Where the work runs. It changes the time, and never the result.");
    m_moreRow = m_form->rowCount();
    m_form->addRow(m_more);
    m_sizedEffort->setToolTip("Chooses the starts, and improves the best one, for about a second or the time of a few "
                              "starts. This is what the command line does by default.");
    m_form->addRow(m_sizedEffort);
    addParameters(Group::More);

    connectFields();
    connect(m_more, &QToolButton::toggled, this, &ClusteringPanel::showSettings);
    connect(&document, &Document::setupChanged, this, &ClusteringPanel::showSettings);
    connect(&document.engine(), &Engine::opened, this, &ClusteringPanel::showSettings);
    showSettings();
}

void ClusteringPanel::setBrief(bool brief) {
    if (std::exchange(m_brief, brief) == brief) return;
    m_form->setRowVisible(m_more, true); // A new row counts as visible.
    delete m_form->takeRow(m_more).fieldItem;
    m_form->insertRow(brief ? m_startRow : m_moreRow, m_more);
    showSettings();
}

ClusteringPanel::Group ClusteringPanel::groupOf(const Parameter& parameter) {
    if (parameter.place == Parameter::Place::Main) return parameter.key == "init" ? Group::Start : Group::Main;
    return parameter.place == Parameter::Place::More ? Group::More : Group::Hidden;
}

void ClusteringPanel::addParameters(Group group) {
    for (const Method* method : methods())
        for (const Parameter& parameter : method->parameters)
            if (groupOf(parameter) == group)
                m_controls.push_back(addControl(m_form, parameter, [this, &parameter](double value) {
                    edit([&](RunSettings& settings) { settings.set(parameter.key, value); });
                }));
}

void ClusteringPanel::connectFields() {
    connect(m_method, &QComboBox::currentIndexChanged, this, [this](int index) {
        edit([&](RunSettings& settings) { settings = m_document->settingsWith(*methods()[index]); });
    });
    connect(m_seed, &QSpinBox::valueChanged, this,
            [this](int seed) { edit([&](RunSettings& settings) { settings.seed = seed; }); });
    connect(m_sizedEffort, &QCheckBox::toggled, this, [this](bool on) {
        edit([&](RunSettings& settings) {
            settings.sizedEffort = on;
            for (const Parameter& parameter : settings.method().parameters)
                if (parameter.effort && !on) settings.set(parameter.key, parameter.initial);
        });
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
    const Method& method = settings.method();
    m_method->setCurrentIndex(static_cast<int>(std::ranges::find(methods(), &method) - methods().begin()));
    showValue(m_seed, static_cast<int>(std::min<std::uint64_t>(settings.seed, m_seed->maximum())));
    m_sizedEffort->setChecked(settings.sizedEffort);
    m_backend->setCurrentIndex(settings.backend == BackendChoice::Cpu ? 1 : 0);
    const bool more = m_more->isChecked(), start = more || !m_brief, hasGpu = m_document->engine().hasGpu();
    m_more->setIcon(iconOf(more ? "chevron-down" : "chevron-right"));

    m_form->setRowVisible(m_method, methods().size() > 1 && !isImage(m_document->recipe()));
    m_form->setRowVisible(m_seed, start && method.iterates()); // The other methods make no random choice.
    // An image's own settings leave no room for it on a small screen.
    m_form->setRowVisible(m_backend, hasGpu && (more || (start && !isImage(m_document->recipe()))));
    m_form->setRowVisible(m_more, (m_brief && hasGpu) || std::ranges::count(method.parameters, Parameter::Place::More,
                                                                            &Parameter::place) > 0);
    m_form->setRowVisible(m_sizedEffort, more && isTable(m_document->recipe()) &&
                                             std::ranges::any_of(method.parameters, &Parameter::effort));
    for (const auto& [parameter, field, show] : m_controls) {
        const bool applies = method.parameter(parameter->key) == parameter &&
                             (parameter->key != "metric" || hasDirections(m_document->recipe()));
        if (applies) show(settings[parameter->key]);
        const Group group = groupOf(*parameter);
        m_form->setRowVisible(field, applies && (group == Group::Main || (group == Group::Start ? start : more)));
    }
}

} // namespace lloyd
