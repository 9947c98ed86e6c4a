#include "gui/pages/points/row_card.h"

#include "app/explore/table_explorer.h"
#include "app/io/number_text.h"
#include "app/subjects/row_pictures.h"
#include "app/tables/table_words.h"
#include "gui/paint/cluster_colors.h"
#include "gui/views/scatter_view.h"

#include <QMouseEvent>

#include <algorithm>
#include <set>

namespace lloyd {
namespace {

constexpr int pictureSide = 112;

QString clusterWords(int number, int id, const ClusterStyles& styles) {
    const auto style = styles.find(id);
    const bool named = style != styles.end() && !style->second.name.isEmpty();
    return "cluster " + QString::number(number) +
           (named ? ": " + oneLine(style->second.name.toStdString()) : QString());
}

} // namespace

std::vector<QImage> CenterPictureArtist::draw(const Request& request, Pacer& pacer) const {
    return request.pictures->ofClusters(*subject, request.clusters->partition(subject->points(), pacer), pacer);
}

RowCard::RowCard(ScatterView& view, const DisplayModel& display)
    : QWidget(&view),
      m_view(&view),
      m_display(&display),
      m_finder(view.playback().engine(), std::bind_front(&RowCard::showPoint, this)),
      m_thumbnails(view.playback().engine(), [this] { update(); }),
      m_centerPictures(view.playback().engine(), [this] { update(); }, Priority::Foreground) {
    setObjectName("row card");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    view.setMouseTracking(true);
    view.installEventFilter(this);
    connect(&view, &Canvas::cameraChanged, this, &RowCard::dismiss);
    connect(&view.playback(), &Playback::frameChanged, this, &RowCard::search);
    connect(&view.playback(), &Playback::runReplaced, this, [this] {
        m_finder.forget();
        m_centerPictures.setSubject(m_view->playback().run()->subject);
        showPoint({});
    });
}

bool RowCard::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) resize(m_view->size());
    if (event->type() == QEvent::Leave || event->type() == QEvent::MouseButtonPress) dismiss();
    if (event->type() != QEvent::MouseMove) return false;
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    if (mouse.buttons() == Qt::NoButton && m_view->viewportRect().contains(mouse.position().toPoint())) {
        m_pointer = mouse.position() - m_view->viewportRect().topLeft();
        search();
    } else {
        dismiss();
    }
    return false;
}

void RowCard::search() {
    const Moment& moment = m_view->playback().moment();
    if (!m_pointer || !moment.subject() || !moment.subject()->tableFile()) return;
    if (m_display->value().pictures && moment.frame() && moment.frame()->labelledBy)
        if (const std::optional<ClusterLabel> label = m_view->labels().at(*m_pointer)) return showCluster(*label);
    PointQuery query{moment.run->subject, m_view->space(), m_view->viewport(), *m_pointer};
    if (moment.frame()) query.labelledBy = moment.frame()->labelledBy;
    m_finder.find(std::move(query));
}

void RowCard::dismiss() {
    m_pointer.reset();
    m_finder.cancel();
    showPoint({});
}

std::vector<std::size_t> RowCard::plottedColumns(const Table& table) const {
    std::vector<std::size_t> columns;
    for (const PlotAxis& axis : m_view->space()->axes)
        if (axis.table) columns.push_back(table.codingOf(axis.first).column);
    if (const auto colored = m_display->value().table->coloredColumn()) columns.push_back(*colored);
    return columns;
}

std::vector<std::size_t> RowCard::listedColumns(const Table& table) const {
    const int lineHeight = QFontMetrics(Theme(palette(), font()).smallFont).height();
    const RowPictures* pictures = m_display->value().pictures.get();
    const int lines = std::clamp((height() - (pictures ? pictureSide : 0)) / lineHeight - 4, 1, 24);
    const auto room = static_cast<std::size_t>(lines);
    const std::vector<std::size_t> plotted = plottedColumns(table);
    std::set<std::size_t> listed(plotted.begin(), plotted.end());
    // Text columns identify a row, so they are listed in preference to further numbers.
    for (const bool numbers : {false, true})
        for (std::size_t column = 0; column < table.columns.size() && listed.size() < room; ++column)
            if ((numbers || table.columns[column].kind != ColumnKind::Number) &&
                !(pictures && pictures->isPixel(column)))
                listed.insert(column);
    return {listed.begin(), listed.end()};
}

void RowCard::showPoint(const std::optional<FoundPoint>& point) {
    if (std::exchange(m_point, point) == point && !m_cluster) return;
    m_cluster.reset();
    m_heading.clear();
    m_lines.clear();
    if (point) {
        const Table& table = *m_view->playback().moment().subject()->tableFile();
        const std::size_t inputRow = table.rowMap.inputRow(point->row);
        m_heading = "Row " + formatCount(static_cast<double>(inputRow + 1));
        if (point->cluster)
            m_heading += " · " + (*point->cluster < 0 ? "noise"
                                                      : clusterWords(*point->cluster, point->clusterId,
                                                                     m_display->value().annotations.styles));
        const std::vector<std::string> cells = table.cells->row(inputRow).cells;
        const std::vector<std::size_t> plotted = plottedColumns(table);
        for (const std::size_t column : listedColumns(table))
            m_lines.push_back(
                {columnTitle(table.columns, column), oneLine(cells[column]), std::ranges::count(plotted, column) > 0});
        const RowPictures* pictures = m_display->value().pictures.get();
        if (const std::size_t rest = table.columns.size() - m_lines.size();
            rest > 0 && !(pictures && pictures->averages()))
            m_lines.push_back({"and " + formatCount(static_cast<double>(rest)) + " more", {}});
    }
    describe();
}

void RowCard::showCluster(const ClusterLabel& label) {
    m_finder.cancel();
    m_point.reset();
    m_cluster = label;
    const std::shared_ptr<const RowPictures>& pictures = m_display->value().pictures;
    m_centerPictures.request({pictures, m_view->playback().moment().frame()->labelledBy});
    m_heading = clusterWords(label.number, label.id, m_display->value().annotations.styles).replace(0, 1, 'C');
    m_lines = {{pictures->averages() ? "The mean of its rows" : "Its most typical row", {}}};
    describe();
}

void RowCard::describe() {
    QString description = m_heading;
    for (const Line& line : m_lines) description += '\n' + line.name + '\t' + line.value;
    setAccessibleDescription(description);
    update();
}

QImage RowCard::picture() {
    const Moment& moment = m_view->playback().moment();
    if (m_point)
        return m_thumbnails.of(m_display->value().pictures,
                               moment.subject()->tableFile()->rowMap.inputRow(m_point->row));
    const auto* made = m_centerPictures.picture();
    if (!m_cluster || !made || !moment.frame() || made->request.clusters != moment.frame()->labelledBy) return {};
    const std::vector<int>& ids = made->request.clusters->ids;
    const auto found = std::ranges::find(ids, m_cluster->id);
    return found == ids.end() ? QImage() : made->drawing[found - ids.begin()];
}

void RowCard::paintEvent(QPaintEvent*) {
    if (!m_point && !m_cluster) return;
    constexpr double padding = 8, gap = 12, clearance = 14;
    const Theme theme(palette(), font());
    QFont bold = theme.smallFont;
    bold.setBold(true);
    const QFontMetricsF metrics(bold);
    const double line = metrics.height(), widest = std::max(width() / 4.0, 80.0);
    double nameWidth = 0, valueWidth = 0;
    for (const Line& each : m_lines) {
        const QFontMetricsF own(each.plotted ? bold : theme.smallFont);
        nameWidth = std::max(nameWidth, std::min(own.horizontalAdvance(each.name) + 1, widest));
        valueWidth = std::max(valueWidth, std::min(own.horizontalAdvance(each.value) + 1, widest));
    }
    const QPointF point = (m_point ? m_view->viewport().projection.map(m_point->place) : m_cluster->position) +
                          m_view->viewportRect().topLeft();
    const QImage shown = picture();
    // A square of pixels is sure to come, so the card keeps room for it and does not jump.
    const bool pictured = !shown.isNull() || (m_display->value().pictures && m_display->value().pictures->averages());
    const double side = pictured ? pictureSide : 0;
    QRectF card(
        0, 0, std::max({nameWidth + gap + valueWidth, metrics.horizontalAdvance(m_heading) + line, side}) + 2 * padding,
        static_cast<double>(m_lines.size() + 1) * line + 2 * padding + (pictured ? side + 4 : 0));
    const bool fitsRight = point.x() + clearance + card.width() < m_view->contentsRect().right() - clearance;
    card.moveLeft(std::max(fitsRight ? point.x() + clearance : point.x() - clearance - card.width(), 2.0));
    card.moveTop(std::max(std::min(point.y() - line, height() - card.height() - 2), 2.0));

    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme.rule);
    painter.setBrush(withOpacity(theme.paper, 0.95));
    painter.drawRoundedRect(card, 5, 5);
    painter.setPen(QPen(theme.ink, 2));
    painter.setBrush(Qt::NoBrush);
    if (m_point) painter.drawEllipse(point, 7, 7);
    paintThumbnail(painter, {card.left() + padding, card.bottom() - padding - side, card.width() - 2 * padding, side},
                   shown);

    QPointF place = card.topLeft() + QPointF(padding, padding - 2);
    painter.setFont(bold);
    paintText(painter, place, Qt::AlignLeft | Qt::AlignTop, m_heading);
    std::optional<int> id;
    if (m_cluster) id = m_cluster->id;
    if (m_point && m_point->cluster) id = m_point->clusterId;
    if (id && !m_display->value().table->coloredColumn()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(
            QColor(colorOfCluster(m_view->playback().run()->colors, m_display->value().annotations.styles, *id)));
        painter.drawEllipse(place + QPointF(metrics.horizontalAdvance(m_heading) + 0.65 * line, line / 2), 4.5, 4.5);
    }
    place.ry() += 3;
    for (const Line& each : m_lines) {
        place.ry() += line;
        painter.setFont(each.plotted ? bold : theme.smallFont);
        const auto write = [&](const QString& text, double indent, const QColor& color) {
            painter.setPen(color);
            paintText(painter, place + QPointF(indent, 0), Qt::AlignLeft | Qt::AlignTop,
                      QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, widest));
        };
        write(each.name, 0, theme.mutedInk);
        write(each.value, nameWidth + gap, theme.ink);
    }
}

} // namespace lloyd
