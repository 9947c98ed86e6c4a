#include "gui/views/pass_chart.h"

#include "app/export/iteration_table.h"
#include "app/io/number_text.h"
#include "app/playback/playback.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace lloyd {

PassChart::PassChart(const Playback& playback, Measure measure) : m_playback(&playback), m_measure(measure) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Expanding);
    switch (measure) {
    case Measure::Time:
        setAccessibleName("Time per iteration");
        setToolTip("How long each assignment took, with the update after it.");
        break;
    case Measure::Objective:
        nameObjective(playback.run() ? playback.run()->settings.method() : RunSettings().method());
        connect(&playback, &Playback::runReplaced, this,
                [this] { nameObjective(m_playback->run()->settings.method()); });
        break;
    case Measure::Moved:
        setAccessibleName("Changed cluster");
        setToolTip("How many points each assignment gave to another cluster.");
        break;
    }
    follow(playback);
}

void PassChart::nameObjective(const Method& method) {
    setAccessibleName(QString::fromStdString(method.objective.name));
    setToolTip(QString::fromStdString(method.objective.help));
    if (parentWidget()) setVisible(!method.objective.key.empty());
}

void PassChart::compareWith(const Playback& pinned) {
    m_pinned = &pinned;
    follow(pinned);
}

void PassChart::follow(const Playback& playback) {
    connect(&playback, &Playback::runChanged, this, qOverload<>(&QWidget::update));
    connect(&playback, &Playback::frameChanged, this, qOverload<>(&QWidget::update));
}

QSize PassChart::minimumSizeHint() const {
    return {160, 9 * fontMetrics().height() / 2};
}

QSize PassChart::sizeHint() const {
    return {240, 6 * fontMetrics().height()};
}

Chart PassChart::chart() const {
    return chartOf(m_playback->moment());
}

Chart PassChart::chartOf(const Moment& moment) const {
    if (!moment.subject()) return {};
    Chart chart;
    if (!moment.run->settings.method().iterates()) chart.axisName = "step";
    for (int index = 0; const Frame& frame : moment.run->frames) {
        const bool reached = index++ <= moment.index;
        // A step between two passes, such as an update, changes the objective too. Its point lies half-way.
        if (m_measure == Measure::Objective && (frame.assigns() || (frame.labelledBy && !chart.values.empty()))) {
            chart.course << QPointF(static_cast<double>(chart.values.size()) - (frame.assigns() ? 0 : 0.5),
                                    frame.objective);
            chart.reached += reached ? 1 : 0;
        }
        if (!frame.assigns()) continue;
        if (chart.values.empty()) chart.first = std::min(frame.iteration, 1); // A mixture measures its start too.
        chart.current += reached ? 1 : 0;
        const std::optional<std::uint64_t> changed = changedAt(moment.run->frames, index - 1);
        const double moved = changed ? static_cast<double>(*changed) : NAN;
        chart.values.push_back(m_measure == Measure::Time        ? frame.milliseconds
                               : m_measure == Measure::Objective ? frame.objective
                                                                 : moved);
    }
    const double value = chart.current >= 0 ? chart.values[chart.current] : 0;
    switch (m_measure) {
    case Measure::Time: {
        const bool brief = std::ranges::all_of(chart.values, [](double milliseconds) { return milliseconds < 1; });
        for (double& each : chart.values) each *= brief ? 1000 : 1;
        chart.title = brief ? "Time per iteration, µs" : "Time per iteration, ms";
        chart.style = Chart::Style::Bars;
        chart.reading = formatDuration(value);
        break;
    }
    case Measure::Objective:
        chart.title = accessibleName();
        if (moment.run->settings.method().objective.squaredUnits) chart.title += ", " + moment.subject()->squaredUnit();
        chart.reading = formatNumber(moment.frame() ? moment.frame()->objective : 0, 6);
        break;
    case Measure::Moved:
        chart.title = "Changed cluster";
        chart.style = Chart::Style::LogBars;
        chart.reading = std::isnan(value) ? "not counted" : formatCount(value, moment.subject()->words.item);
        break;
    }
    if (chart.current < 0 || !moment.frame()->labelledBy) chart.reading.clear();
    return chart;
}

void PassChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    Chart own = chart(), pinned;
    const auto keyOf = [](const Playback* playback) {
        return playback->run() ? playback->run()->settings.method().objective.key : "";
    };
    if (m_pinned && keyOf(m_pinned) == keyOf(m_playback)) { // Different objectives cannot share an axis.
        pinned = chartOf(m_pinned->moment());
        pinned.reading.prepend("pinned (dashed) ");
        own.reading.prepend("current ");
    }
    paintChart(painter, contentsRect(), own, Theme(palette(), font()), pinned);
}

} // namespace lloyd
