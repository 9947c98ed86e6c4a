#include "gui/tables/preparation_bar.h"

#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QHBoxLayout>

#include <algorithm>

namespace lloyd {
namespace {

QCheckBox* makeBox(const QString& name, const QString& toolTip) {
    auto* box = new QCheckBox(name);
    box->setAccessibleName(name);
    box->setToolTip(toolTip);
    return box;
}

} // namespace

PreparationBar::PreparationBar(TableOptions& options)
    : m_options(&options),
      m_standardize(makeStandardizeBox("Standardize")),
      m_logs(makeBox(
          "Logarithms",
          "Takes the logarithm of each column with a long tail, whose few large values would decide the clusters.")),
      m_fillGaps(
          makeBox("Fill gaps",
                  "A row with at least half of its cells gets a cluster. Without this, a row with a gap is left out.")),
      m_asIs(
          makeBox("As is",
                  "Takes the numbers as they stand: no scaling, logarithms, metres, fill values or filling of gaps.")) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const auto add = [&](QCheckBox* box, const std::function<void(bool)>& apply) {
        row->addWidget(box);
        connect(box, &QCheckBox::toggled, this, [this, apply](bool on) {
            apply(on);
            Q_EMIT changed();
        });
    };
    add(m_standardize, [&options](bool on) { options.standardize = on; });
    add(m_logs, [&options](bool on) { on ? options.logs.reset() : void(options.logs.emplace()); });
    add(m_fillGaps, [&options](bool on) { options.fillsGaps = on; });
    add(m_asIs, [&options](bool on) {
        options.treatment = on ? Treatment::AsIs : Treatment::Automatic;
        options.standardize = options.fillsGaps = std::nullopt;
        options.logs.reset();
    });
    row->addStretch(1);
}

void PreparationBar::showPreparation(const Preparation& preparation) {
    const auto show = [](QCheckBox* box, bool on) {
        const QSignalBlocker quiet(box);
        box->setChecked(on);
    };
    const bool logs =
        std::ranges::any_of(preparation.codings, [](const Coding& coding) { return coding.logScale > 0; });
    show(m_standardize, m_options->standardize.value_or(preparation.unit == Preparation::Unit::ZScores));
    show(m_logs, logs);
    show(m_fillGaps, preparation.fillsGaps);
    show(m_asIs, m_options->treatment == Treatment::AsIs);
    m_logs->setEnabled(logs || m_options->logs);
}

} // namespace lloyd
