#include "gui/pages/methods/method_tiles.h"

#include "app/io/number_text.h"
#include "compute/methods/registry.h"
#include "gui/paint/figure_ratio.h"
#include "gui/paint/marks.h"

#include <numeric>

namespace lloyd {
namespace {

constexpr double gap = 10, inset = 8;

QString nameOf(const MethodResult& result) {
    return QString::fromStdString(result.settings.method().name) + (result.settings["metric"] != 0 ? " by cosine" : "");
}

/// The main settings, with those that the method chose. k is left out, since the count of clusters tells it.
QString settingsText(const Settings& settings) {
    QStringList parts;
    for (const Parameter& parameter : settings.method().parameters) {
        const double value = settings[parameter.key];
        if (parameter.place != Parameter::Place::Main || parameter.key == "k" || parameter.key == "init") continue;
        const QString label = QString::fromStdString(parameter.label + ' ');
        if (parameter.type == Parameter::Type::Choice)
            parts << label + QString::fromStdString(parameter.choices[static_cast<std::size_t>(value)].label);
        else if (value != 0)
            parts << label + formatNumber(value, 4);
    }
    return parts.join("; ");
}

/// For a result that has a summary, as is the next function.
QString findingsOf(const MethodResult& result) {
    const double total = std::reduce(result.last.sizes.begin(), result.last.sizes.end(), result.last.noise);
    return formatCount(result.last.shown->count(), "cluster") +
           (result.last.noise > 0 ? ", " + formatShare(result.last.noise / total) + " noise" : QString());
}

QString timeOf(const RunSummary& summary) {
    return formatDuration(summary.timings.seeding + summary.timings.iterations);
}

QString agreementOf(const MethodResult& result) {
    return result.agreement ? "agreement " + QString::number(*result.agreement, 'f', 2).replace("-0.00", "0.00")
                            : QString();
}

} // namespace

MethodTiles::MethodTiles(const MethodSurvey& survey, PageContext& context)
    : ResultPicker("Methods"), m_survey(&survey), m_context(&context) {
    for (std::size_t index = 0; index < methods().size(); ++index)
        m_renderers.emplace_back(context.document.engine(), [this] { update(); });
    connect(&context.explorer, &TableExplorer::changed, this, qOverload<>(&QWidget::update));
    connect(&survey, &Survey::changed, this, [this] {
        if (m_survey->subject()) return;
        for (Renderer<PointsArtist>& renderer : m_renderers) renderer.setSubject(nullptr); // This frees the old data.
    });
}

QRectF MethodTiles::tileOf(int index) const {
    const auto count = static_cast<int>(m_renderers.size());
    const QRectF room = QRectF(rect()).adjusted(gap / 2, gap / 2, -gap / 2, -gap / 2);
    const auto sizeWith = [&](int across) {
        return QSizeF(room.width() / across, room.height() / std::ceil(1.0 * count / across));
    };
    const auto shorterSide = [&](int across) { return std::min(sizeWith(across).width(), sizeWith(across).height()); };
    int columns = 1;
    for (int across = 2; across <= count; ++across)
        if (shorterSide(across) > shorterSide(columns)) columns = across;
    const QSizeF size = sizeWith(columns);
    const auto [row, column] = std::div(index, columns);
    return QRectF(room.topLeft() + QPointF(column * size.width(), row * size.height()), size)
        .adjusted(gap / 2, gap / 2, -gap / 2, -gap / 2);
}

int MethodTiles::indexAt(QPointF position) const {
    for (const int index : order())
        if (tileOf(index).contains(position)) return index;
    return -1;
}

std::vector<int> MethodTiles::order() const {
    std::vector<int> indices(m_survey->results().size());
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

QString MethodTiles::describe(int index) const {
    const MethodResult& result = m_survey->results()[index];
    if (!result.summary) return nameOf(result) + ": " + (result.failure.isEmpty() ? "no result yet" : result.failure);
    return nameOf(result) + ": " + findingsOf(result) + " in " + timeOf(*result.summary) +
           (result.agreement ? ", " + agreementOf(result) : QString());
}

void MethodTiles::adoptSubject() const {
    const std::shared_ptr<const Subject>& subject = m_context->document.run()->subject;
    const TableLook& look = m_context->explorer.look();
    const auto tableSpace = look.subject == subject ? look.space : nullptr;
    for (Renderer<PointsArtist>& renderer : m_renderers) renderer.setSubject(subject);
    if (m_subject.lock() == subject && tableSpace == m_tableSpace) return;
    m_subject = subject;
    m_tableSpace = tableSpace;
    m_space = std::make_shared<const PlotSpace>(
        tableSpace ? tableSpace->after(subject->tableFile()->preparation.scaling) : leadingAxes(*subject));
}

void MethodTiles::paintPlot(QPainter& painter, int index, const QRectF& area) const {
    const Frame& frame = m_survey->results()[index].last;
    constexpr double shrink = 2; // A tile is a larger view scaled down, so that its markers are small.
    const QSize size = (shrink * area.size()).toSize();
    if (size.isEmpty()) return;
    const Viewport viewport{
        .size = size, .pixelRatio = pixelRatioOf(*this) / shrink, .projection = m_space->camera().projection(size)};
    Renderer<PointsArtist>& renderer = m_renderers[index];
    renderer.request({viewport, m_space, {frame.shown}, m_survey->results()[index].colors});
    const auto* picture = renderer.picture();
    if (!picture || picture->request.labelling.clusters != frame.shown) return;
    painter.save();
    painter.setClipRect(area);
    painter.translate(area.topLeft().toPoint());
    painter.scale(1 / shrink, 1 / shrink);
    paintLayer(painter, {picture->drawing, picture->request.viewport}, picture->request.viewport.projection);
    painter.restore();
}

void MethodTiles::paint(QPainter& painter) const {
    if (!m_survey->subject() || m_survey->subject()->empty()) return;
    adoptSubject();
    const Theme colors = theme();
    QFont bold = colors.font;
    bold.setBold(true);
    const double line = QFontMetricsF(bold).height();
    for (const int index : order()) {
        const MethodResult& result = m_survey->results()[index];
        const QRectF tile = tileOf(index), inner = tile.adjusted(inset, inset, -inset, -inset);
        const QRectF plot = inner.adjusted(0, 3 * line + 2, 0, -line - 2);
        painter.setPen(index == chosen() ? QPen(colors.accent, 2) : QPen(colors.grid, 1));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(tile, 6, 6);
        painter.setPen(colors.ink);
        painter.setFont(bold);
        paintText(painter, inner.topLeft(), Qt::AlignLeft | Qt::AlignTop, nameOf(result));
        painter.setFont(colors.smallFont);
        if (!result.summary) {
            painter.setPen(colors.mutedInk);
            const QString waiting = m_survey->busy() ? "Waiting…" : "Not run";
            painter.drawText(plot, Qt::AlignCenter | Qt::TextWordWrap,
                             result.failure.isEmpty() ? waiting : result.failure);
            continue;
        }
        paintText(painter, inner.topLeft() + QPointF(0, line + 2), Qt::AlignLeft | Qt::AlignTop, findingsOf(result));
        paintText(painter, inner.bottomLeft(), Qt::AlignLeft | Qt::AlignBottom, timeOf(*result.summary));
        paintText(painter, inner.bottomRight(), Qt::AlignRight | Qt::AlignBottom, agreementOf(result));
        painter.setPen(colors.mutedInk);
        paintText(
            painter, inner.topLeft() + QPointF(0, 2 * line), Qt::AlignLeft | Qt::AlignTop,
            QFontMetricsF(colors.smallFont)
                .elidedText(settingsText(result.summary->resolved(result.settings)), Qt::ElideRight, inner.width()));
        paintPlot(painter, index, plot);
    }
}

} // namespace lloyd
