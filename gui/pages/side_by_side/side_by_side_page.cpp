#include "gui/pages/side_by_side/side_by_side_page.h"

#include "gui/views/caption.h"
#include "gui/views/image_view.h"
#include "gui/views/pass_chart.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QMenu>
#include <QPushButton>

namespace lloyd {

SideBySidePage::SideBySidePage(PageContext& context)
    : Page(context,
           {"side-by-side", "Side b&y Side", Qt::CTRL | Qt::Key_3, "A pinned run and the current one, step for step."}),
      m_timeline(context.timeline),
      m_sheets(new QStackedWidget),
      m_pinned(makeSide(m_timeline.pinned(), "Pinned")),
      m_current(makeSide(m_timeline.current(), "Current")) {
    makeStack(this)->addWidget(m_sheets);
    m_sheets->addWidget(makePaper());
    auto* grid = new QGridLayout;
    grid->setContentsMargins(0, 8, 0, 0);
    for (int column = 0; const Side& side : {m_pinned, m_current}) {
        grid->addWidget(side.heading, 0, column);
        grid->addWidget(side.position, 1, column);
        grid->addWidget(side.views, 2, column);
        grid->setColumnStretch(column++, 1);
    }
    grid->setHorizontalSpacing(6);
    grid->setRowStretch(2, 5);
    grid->setRowStretch(3, 2);
    auto* curves = new PassChart(m_timeline.current(), PassChart::Measure::Objective);
    curves->compareWith(m_timeline.pinned());
    curves->setContentsMargins(14, 6, 14, 6);
    grid->addWidget(curves, 3, 0, 1, 2);
    QWidget* pair = makePaper();
    static_cast<QBoxLayout*>(pair->layout())->addLayout(grid);
    m_sheets->addWidget(pair);

    for (int i = 0; i < m_pinned.views->count(); ++i) {
        auto* left = static_cast<Canvas*>(m_pinned.views->widget(i));
        auto* right = static_cast<Canvas*>(m_current.views->widget(i));
        connect(left, &Canvas::cameraChanged, right, [=] { right->follow(*left); });
        connect(right, &Canvas::cameraChanged, left, [=] { left->follow(*right); });
    }
    connect(&m_timeline, &SideBySide::pinChanged, this, &SideBySidePage::showRuns);
    connect(&document().playback(), &Playback::runReplaced, this, &SideBySidePage::showRuns);
}

void SideBySidePage::addActions(Commands& commands) {
    const auto pinRun = [this] {
        m_timeline.pin();
        Q_EMIT wanted();
    };
    QMenu* menu = commands.exploreMenu;
    QAction* pin = commands.add(menu, "&Pin This Run", Qt::Key_P, pinRun, [this] { return m_timeline.canPin(); });
    pin->setToolTip("Keeps this run, so that the next one plays beside it.");
    commands.add(
        menu, "&Unpin", Qt::SHIFT | Qt::Key_P, [this] { m_timeline.unpin(); }, [this] { return m_timeline.hasPin(); });
    menu->addSeparator();

    QLabel* hint = makeTextLabel("pin hint");
    hint->setText("Pin a run, then change the start, the seed or k.\nThe new run plays beside it, step for step.");
    hint->setAlignment(Qt::AlignCenter);
    auto* column = static_cast<QBoxLayout*>(m_sheets->widget(0)->layout());
    column->setSpacing(12);
    column->addStretch(1);
    column->addWidget(hint);
    column->addWidget(makeButton(pin), 0, Qt::AlignHCenter);
    column->addStretch(1);
}

Canvas& SideBySidePage::Side::canvas() const {
    return *static_cast<Canvas*>(views->currentWidget());
}

SideBySidePage::Side SideBySidePage::makeSide(const Playback& playback, const QString& name) {
    const Side side{makeTextLabel(name + " heading"), makeTextLabel(name + " position"), new QStackedWidget};
    QFont bold;
    bold.setBold(true);
    side.heading->setFont(bold);
    side.position->setForegroundRole(QPalette::PlaceholderText);
    for (QLabel* label : {side.heading, side.position}) label->setAlignment(Qt::AlignCenter);
    side.views->addWidget(new ScatterView(playback, context().display));
    auto* image = new ImageView(playback, context().display);
    image->moveDivider(-1); // Hides the original, so that the two results are compared.
    side.views->addWidget(image);
    side.views->widget(0)->setAccessibleName(name + " points");
    side.views->widget(1)->setAccessibleName(name + " image");
    for (const auto signal : {&Playback::runChanged, &Playback::frameChanged})
        connect(&playback, signal, this, [side, &playback] { side.position->setText(positionOf(playback.moment())); });
    return side;
}

void SideBySidePage::showRuns() {
    m_sheets->setCurrentIndex(m_timeline.hasPin() ? 1 : 0);
    if (!m_timeline.hasPin()) return;
    const Run &pinned = *m_timeline.pinned().run(), &current = *m_timeline.current().run();
    const QString difference = differences(pinned, current);
    m_pinned.heading->setText(difference.isEmpty() ? "Pinned" : "Pinned: " + difference);
    m_current.heading->setText(difference.isEmpty() ? "Current: now change a setting"
                                                    : "Current: " + differences(current, pinned));
    for (const Side& side : {m_pinned, m_current}) side.views->setCurrentIndex(current.subject->image() ? 1 : 0);
    // The current side keeps room for the editing tools, and equal scales need equal viewports.
    m_pinned.canvas().setContentsMargins(m_current.canvas().contentsMargins());
    m_pinned.canvas().follow(m_current.canvas());
}

void SideBySidePage::showEvent(QShowEvent*) {
    m_timeline.setOnShow(true);
}

void SideBySidePage::hideEvent(QHideEvent*) {
    m_timeline.setOnShow(false);
}

} // namespace lloyd
