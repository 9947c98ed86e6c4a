#include "gui/paint/legend.h"

#include "app/io/number_text.h"
#include "gui/paint/cluster_colors.h"
#include "gui/paint/marks.h"

namespace lloyd {
namespace {

constexpr int mostLines = 3;
constexpr double gap = 14, dotRoom = 13;

QString agreementText(double agreement) {
    return "ARI " + formatAgreement(agreement);
}

} // namespace

Legend::Legend(const Grouping& grouping, double width, const Theme& theme)
    : m_theme(theme), m_line(QFontMetricsF(theme.smallFont).height() + 2), m_width(width) {
    const QFontMetricsF metrics(theme.smallFont);
    const double room = width - metrics.horizontalAdvance(agreementText(-1)) - gap;
    const double roomForRest = metrics.horizontalAdvance("and 000 more");
    QPointF place(0, 4 + m_line / 2);
    const auto add = [&](const QString& text, int group) {
        m_entries.push_back({place, text, group});
        place.rx() += (group < 0 ? 0 : dotRoom) + metrics.horizontalAdvance(text) + gap;
    };
    add(metrics.elidedText(grouping.title, Qt::ElideRight, room / 3) + ':', -1);
    for (int group = 0, line = 1; group < grouping.names.size(); ++group) {
        const QString name = metrics.elidedText(grouping.names[group], Qt::ElideRight, room / 2);
        const double end = place.x() + dotRoom + metrics.horizontalAdvance(name);
        if (line == mostLines && end + gap + roomForRest > room) {
            add("and " + formatCount(static_cast<double>(grouping.names.size() - group)) + " more", -1);
            break;
        }
        if (end > room) place = {0, 4 + (line++ + 0.5) * m_line};
        add(name, group);
    }
}

int Legend::height() const {
    return qCeil(m_entries.back().place.y() + m_line / 2);
}

void Legend::paint(QPainter& painter, QPointF corner, std::optional<double> agreement) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_theme.smallFont);
    for (const Entry& entry : m_entries) {
        QPointF place = corner + entry.place;
        if (entry.group >= 0) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(QColor(clusterColor(entry.group)));
            painter.drawEllipse(place + QPointF(4.5, 0), 4.5, 4.5);
            place.rx() += dotRoom;
        }
        painter.setPen(entry.group < 0 ? m_theme.mutedInk : m_theme.ink);
        paintText(painter, place, Qt::AlignLeft | Qt::AlignVCenter, entry.text);
    }
    painter.setPen(m_theme.ink);
    if (agreement)
        paintText(painter, corner + QPointF(m_width, m_entries.front().place.y()), Qt::AlignRight | Qt::AlignVCenter,
                  agreementText(*agreement));
    painter.restore();
}

} // namespace lloyd
