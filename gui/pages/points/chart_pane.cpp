#include "gui/pages/points/chart_pane.h"

#include "app/document/document.h"
#include "gui/methods/registry.h"

namespace lloyd {

ChartPane::ChartPane(Document& document, QWidget* parent) : QStackedWidget(parent), m_document(&document) {
    connect(&document.playback(), &Playback::runReplaced, this, &ChartPane::showRun);
}

void ChartPane::showRun() {
    const MethodView& view = methodViewOf(*m_document->run());
    const auto [entry, isNew] = m_charts.try_emplace(&view);
    QWidget*& chart = entry->second;
    if (isNew) chart = view.makeChart(*m_document);
    if (isNew && chart) addWidget(chart);
    if (chart) setCurrentWidget(chart);
    m_chart = chart;
}

} // namespace lloyd
