#include "gui/panels/convergence_panel.h"

#include "app/playback/playback.h"
#include "gui/views/pass_chart.h"
#include "gui/widgets/controls.h"

#include <QLabel>

namespace lloyd {

ConvergencePanel::ConvergencePanel(const Playback& playback) {
    auto* moved = new PassChart(playback, PassChart::Measure::Moved);
    QLabel* instead = makeTextLabel("no convergence");
    instead->setText("This method does not iterate. The same data and settings always give the same clusters.");
    instead->setAlignment(Qt::AlignTop);
    instead->setForegroundRole(QPalette::PlaceholderText);
    QVBoxLayout* column = makeColumn(this);
    column->addWidget(new PassChart(playback, PassChart::Measure::Objective));
    column->addWidget(moved);
    column->addWidget(instead);
    instead->hide();
    connect(&playback, &Playback::runReplaced, this, [&playback, moved, instead] {
        const bool iterates = playback.run()->settings.method().iterates();
        moved->setVisible(iterates);
        instead->setVisible(!iterates);
    });
}

} // namespace lloyd
