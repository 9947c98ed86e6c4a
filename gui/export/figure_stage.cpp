#include "gui/export/figure_stage.h"

#include "gui/export/snapshot.h"
#include "gui/paint/figure_ratio.h"
#include "gui/paint/palettes.h"
#include "gui/views/canvas.h"
#include "gui/widgets/controls.h"

#include <QApplication>
#include <QLabel>
#include <QSplitter>

namespace lloyd {
namespace {

/// A splitter would lay out any child that it is given.
QWidget* hostFor(const QWidget& view) {
    QWidget* host = view.parentWidget();
    while (qobject_cast<QSplitter*>(host)) host = host->parentWidget();
    return host;
}

/// Unlike `QSplitter::replaceWidget`, this never takes `old` out of its window, which would change the order of Tab.
void replace(QWidget& old, QWidget& fresh) {
    if (auto* splitter = qobject_cast<QSplitter*>(old.parentWidget()))
        splitter->insertWidget(splitter->indexOf(&old), &fresh);
    else
        delete old.parentWidget()->layout()->replaceWidget(&old, &fresh);
    fresh.show();
}

} // namespace

FigureStage::FigureStage(QWidget& view)
    : m_view(&view), m_sheet(new QWidget(hostFor(view))), m_caption(makeTextLabel("figure caption")) {
    constexpr int farAway = -100'000;
    m_sheet->move(farAway, farAway);
    takeView();
    QObject::connect(view.window(), &QObject::destroyed, m_sheet, [this] { m_sheet = nullptr; });

    const QList<Canvas*> canvases = m_sheet->findChildren<Canvas*>();
    for (Canvas* canvas : canvases) {
        m_undo.emplace_back([canvas, forTools = canvas->contentsMargins()] { canvas->setContentsMargins(forTools); });
        canvas->setContentsMargins({});
    }
    const auto holdsPlot = [&](const auto* row) {
        return std::ranges::any_of(canvases, [row](Canvas* canvas) { return row->indexOf(canvas) >= 0; });
    };
    for (QSplitter* splitter : m_sheet->findChildren<QSplitter*>())
        if (splitter->orientation() == Qt::Horizontal && holdsPlot(splitter)) m_splitRows << splitter;
    for (QHBoxLayout* layout : m_sheet->findChildren<QHBoxLayout*>())
        if (holdsPlot(layout)) m_boxRows << layout;
    m_undo.emplace_back([this] { turnRows(Qt::Horizontal); });
}

FigureStage::~FigureStage() {
    if (!m_sheet) return;
    for (; !m_undo.empty(); m_undo.pop_back()) m_undo.back()();
    delete m_sheet;
}

void FigureStage::takeView() {
    if (QWidget* focused = m_view->window()->focusWidget(); m_view->isAncestorOf(focused))
        m_undo.emplace_back([focused] { focused->setFocus(); });
    auto* splitter = qobject_cast<QSplitter*>(m_view->parentWidget());
    const QByteArray shares = splitter ? splitter->saveState() : QByteArray();
    auto* standIn = new QLabel(m_sheet);
    standIn->setPixmap(m_view->grab());
    standIn->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    replace(*m_view, *standIn);

    auto* column = new QVBoxLayout(m_sheet);
    column->setContentsMargins(6, 6, 6, 6);
    column->addWidget(m_view, 1);
    column->addWidget(m_caption);
    m_caption->setAlignment(Qt::AlignCenter);
    m_view->show();
    m_sheet->show();
    if (splitter) splitter->restoreState(shares);
    m_undo.emplace_back([this, standIn, splitter, shares] {
        replace(*standIn, *m_view);
        delete standIn;
        if (splitter) splitter->restoreState(shares);
    });
}

void FigureStage::turnRows(Qt::Orientation orientation) {
    for (QSplitter* splitter : m_splitRows) splitter->setOrientation(orientation);
    for (QBoxLayout* layout : m_boxRows)
        layout->setDirection(orientation == Qt::Vertical ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
}

void FigureStage::setStyle(const FigureStyle& style) {
    QPalette palette = paletteOf(style.appearance);
    palette.setColor(QPalette::Window, palette.color(QPalette::Base));
    m_sheet->setPalette(palette);

    constexpr double typeSize = 15, pointsPerInch = 72;
    QFont font = QApplication::font();
    font.setPointSizeF(typeSize * pointsPerInch / m_sheet->logicalDpiY());
    font.setHintingPreference(QFont::PreferNoHinting); // Hinted text would not keep its width when it is scaled.
    m_sheet->setFont(font);

    setFigureRatio(*m_sheet, style.pixelRatio);
    m_caption->setText(style.caption);
    m_caption->setVisible(!style.caption.isEmpty());
    m_size = style.logicalSize();
    turnRows(m_size.height() > m_size.width() ? Qt::Vertical : Qt::Horizontal);
    m_sheet->resize(QRectF(QPointF(), m_size).toAlignedRect().size());
    // Each round of requests reaches the layouts one level further up.
    for (int round = 0; round < 4; ++round) QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

VectorPicture FigureStage::record() const {
    return recordView(*m_sheet, m_size);
}

} // namespace lloyd
