#include "gui/methods/hdbscan/tree_chart.h"

#include "app/document/document.h"
#include "app/io/number_text.h"
#include "app/runs/cluster_colors.h"
#include "compute/methods/hdbscan/steps.h"
#include "compute/methods/hdbscan/tree_clusters.h"
#include "gui/methods/hdbscan/hdbscan_view.h"
#include "gui/paint/chart.h"
#include "gui/paint/figure_ratio.h"

#include <QBoxLayout>
#include <QMouseEvent>
#include <QPaintEngine>
#include <QToolButton>

namespace lloyd {
namespace {

using namespace hdbscan;

constexpr const char* levelKey = "cut_distance";

void paintTree(QPainter& painter, const TreePlot& tree, Document& document) {
    const Moment& moment = document.playback().moment();
    tree.paint(painter, *treeClustersAt(moment), moment.subject()->info,
               [&](int id) { return colorOfCluster(moment.run->colors, document.annotations().styles, id); });
}

} // namespace

TreeChart::TreeChart(Document& document)
    : SteeringChart("Condensed tree", "Each branch is a group, as wide as its size. Going down, it sheds points and "
                                      "splits. Drag to cut the tree at one level."),
      m_document(&document),
      m_automatic(new QToolButton) {
    m_automatic->setText("Auto");
    m_automatic->setAccessibleName("Automatic level");
    m_automatic->setToolTip("Drop the cut, and let HDBSCAN choose each cluster at its own level.");
    m_automatic->setCursor(Qt::ArrowCursor);
    connect(m_automatic, &QToolButton::clicked, this, [this] { setLevel(0); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 2, 10, 0);
    layout->addWidget(m_automatic, 0, Qt::AlignRight | Qt::AlignTop);

    const auto redraw = [this] {
        m_picture = {};
        refresh();
    };
    connect(&document.playback(), &Playback::frameChanged, this, redraw);
    connect(&document, &Document::annotationsChanged, this, redraw);
    connect(&document, &Document::activityChanged, this, &TreeChart::refresh);
    refresh();
}

QSize TreeChart::minimumSizeHint() const {
    return {240, 9 * fontMetrics().height()};
}

void TreeChart::refresh() {
    if (!m_document->activity()) m_asked.reset();
    m_automatic->setEnabled(level() > 0);
    setAccessibleDescription(reading());
    update();
}

double TreeChart::level() const {
    return m_asked.value_or(m_document->settings()[levelKey]);
}

void TreeChart::setLevel(double distance) {
    // The panel and the scene get a number that a person might type.
    m_asked = QString::number(distance, 'g', 4).toDouble();
    m_document->tune(levelKey, *m_asked);
    refresh();
}

QString TreeChart::reading() const {
    const Moment& moment = m_document->playback().moment();
    const TreeClusters* clusters = treeClustersAt(moment);
    if (!clusters || moment.frame()->step == &steps::measure) return {};
    const QString count = formatCount(clusters->count(), moment.frame()->step == &steps::grow ? "group" : "cluster");
    if (moment.frame()->step == &steps::choose)
        return count + (isInFigure(*this) ? " chosen" : " chosen · drag to cut");
    return count + " at " + formatNumber(distanceOf(clusters->cut.limit, moment.subject()->info), 4);
}

std::optional<TreePlot> TreeChart::plot(const Theme& theme) const {
    const TreeClusters* clusters = treeClustersAt(m_document->playback().moment());
    if (!clusters || clusters->sketch->outline.limbs.empty()) return {};
    return TreePlot(clusters->sketch->outline,
                    QRectF(rect()).adjusted(8, m_automatic->geometry().bottom() + 6, -14, -8), theme);
}

const QPixmap& TreeChart::treePicture(const TreePlot& tree) {
    if (m_picture.size() == size() * devicePixelRatioF()) return m_picture;
    m_picture = QPixmap(size() * devicePixelRatioF());
    m_picture.setDevicePixelRatio(devicePixelRatioF());
    m_picture.fill(Qt::transparent);
    QPainter painter(&m_picture);
    paintTree(painter, tree, *m_document);
    return m_picture;
}

void TreeChart::paintEvent(QPaintEvent*) {
    const Theme theme(palette(), font());
    QPainter painter(this);
    painter.fillRect(rect(), theme.paper);
    const Moment& moment = m_document->playback().moment();
    const TreeClusters* clusters = treeClustersAt(moment);
    if (!clusters) return;
    const Subject& subject = *moment.subject();
    paintChartHeading(painter, QRectF(12, 6, m_automatic->x() - 22, height()),
                      "Condensed tree: distance, " + subject.words.unit, reading(), theme);
    const std::optional<TreePlot> tree = plot(theme);
    if (!tree) return paintText(painter, rect().center(), Qt::AlignCenter, "There are no distances to draw.");

    if (painter.paintEngine()->type() == QPaintEngine::Raster)
        painter.drawPixmap(0, 0, treePicture(*tree));
    else // An SVG file gets shapes.
        paintTree(painter, *tree, *m_document);
    painter.setRenderHint(QPainter::Antialiasing);
    if (moment.frame()->step == &steps::grow)
        tree->paintLevel(painter, distanceOf(clusters->cut.limit, subject.info), false, false);
    else if (level() > 0)
        tree->paintLevel(painter, level(), true, hasFocus());
    if (hasFocus() && level() == 0) painter.fillRect(QRect(0, 0, 2, height()), theme.accent);
}

bool TreeChart::event(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) m_picture = {};
    return SteeringChart::event(event);
}

void TreeChart::steer(int direction, bool far) {
    const Theme theme(palette(), font());
    const double pixels = far ? 16 : 2;
    if (const std::optional<TreePlot> tree = plot(theme))
        setLevel(tree->distanceAt(level() > 0 ? tree->yOf(level()) - direction * pixels : height() / 2.0));
}

void TreeChart::mouseMoveEvent(QMouseEvent* event) {
    const Theme theme(palette(), font());
    if (const std::optional<TreePlot> tree = plot(theme); tree && (event->buttons() & Qt::LeftButton))
        setLevel(tree->distanceAt(event->position().y()));
}

} // namespace lloyd
