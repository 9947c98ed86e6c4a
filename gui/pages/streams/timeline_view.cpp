#include "gui/pages/streams/timeline_view.h"

#include "app/io/number_text.h"
#include "app/streams/chrome_trace.h"
#include "compute/core/text.h"
#include "gui/pages/streams/timeline_plot.h"

#include <algorithm>
#include <numeric>

namespace lloyd {

TimelineView::TimelineView() : ResultPicker("Timeline", false) {}

void TimelineView::setOutcome(const StreamsOutcome& outcome) {
    m_outcome = outcome;
    choose(-1);
}

int TimelineView::indexAt(QPointF position) const {
    return m_outcome ? TimelinePlot(*m_outcome, rect(), theme()).spanAt(position) : -1;
}

std::vector<int> TimelineView::order() const {
    if (!m_outcome) return {};
    const std::vector<Span>& spans = m_outcome->spans;
    std::vector<int> indices(spans.size());
    std::iota(indices.begin(), indices.end(), 0);
    std::ranges::sort(indices, {}, [&](int index) { return std::pair(spans[index].lane, spans[index].begin); });
    return indices;
}

QString TimelineView::describe(int index) const {
    if (!m_outcome) return {};
    const Span& span = m_outcome->spans[index];
    const double length = span.end - span.begin;
    QString text = QString("%1, %2 of chunk %3: %4, from %5")
                       .arg(laneName(span.lane), QString::fromStdString(span.name), QString::number(span.chunk),
                            formatDuration(length), formatDuration(span.begin));
    if (span.lane == Span::defaultStreamLane) text.replace(" of chunk", " after chunk");
    const auto bytes = static_cast<double>(span.bytes);
    if (span.bytes > 0 && length > 0)
        text += QString::fromStdString(". " + byteSize(bytes) + " at " + byteSize(bytes / length * 1000) + "/s");
    return text;
}

void TimelineView::paint(QPainter& painter) const {
    if (m_outcome) TimelinePlot(*m_outcome, rect(), theme()).paint(painter, chosen(), reading());
}

} // namespace lloyd
