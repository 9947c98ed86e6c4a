#include "gui/lessons/lesson_panel.h"

#include "gui/pages/page_tabs.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QAction>
#include <QEvent>
#include <QLabel>
#include <QMainWindow>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <QToolButton>

namespace lloyd {
namespace {

/// As tall as its wrapped text, up to a few lines, so that a long lesson scrolls and does not grow the window.
class TextArea : public QScrollArea {
public:
    explicit TextArea(QWidget* text) {
        setObjectName("lesson text");
        setWidget(text);
        text->setAutoFillBackground(false);
        text->setMinimumWidth(1);
        viewport()->setAutoFillBackground(false);
        setWidgetResizable(true);
        setFrameShape(NoFrame);
        setFocusPolicy(Qt::NoFocus);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    QSize minimumSizeHint() const override { return {1, fontMetrics().height()}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override {
        return std::min(widget()->heightForWidth(width), 9 * fontMetrics().height());
    }

private:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) updateGeometry();
        return QScrollArea::eventFilter(watched, event);
    }
};

QString paragraph(const QString& heading, const QString& text) {
    return "<p style='white-space:pre-wrap'><b>" + heading + ":</b> " + text.toHtmlEscaped() + "</p>";
}

} // namespace

LessonPanel::LessonPanel(const Classroom& room)
    : m_room(room),
      m_middle(room.commands.window().takeCentralWidget()),
      m_layout(new QBoxLayout(QBoxLayout::LeftToRight, this)),
      m_title(makeTextLabel("lesson")),
      m_try(makeTextLabel("lesson try")),
      m_notice(makeTextLabel("lesson notice")) {
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    m_layout->addWidget(new TextArea(makeText()), 1);
    m_layout->addWidget(makeNavigation(), 0, Qt::AlignTop);

    auto* center = new QWidget;
    m_around = makeStack(center);
    m_around->addWidget(this);
    m_around->addWidget(m_middle, 1);
    room.commands.window().setCentralWidget(center);
    setLesson({}, {});
}

QWidget* LessonPanel::makeText() {
    for (QLabel* label : {m_title, m_try, m_notice}) label->setTextFormat(Qt::RichText);
    QAction* reveal = m_room.commands.action("Show What to Notice");
    m_reveal = makeButton(reveal);
    m_reveal->setFocusPolicy(Qt::TabFocus);
    connect(reveal, &QAction::toggled, this, &LessonPanel::showNotice);

    m_warning = new QWidget;
    QLabel* words = makeTextLabel("lesson warning");
    words->setText("The data has been changed, so what the lesson says may no longer hold.");
    QVBoxLayout* warning = makeStack(m_warning);
    warning->addWidget(words);
    warning->addWidget(makeButton(m_room.commands.action("Restart Lesson")), 0, Qt::AlignLeft);

    auto* text = new QWidget;
    QVBoxLayout* column = makeStack(text);
    column->addWidget(m_title);
    column->addWidget(m_try);
    column->addLayout(m_controlsPlace = new QVBoxLayout);
    column->addWidget(m_reveal, 0, Qt::AlignLeft);
    column->addWidget(m_notice);
    column->addWidget(m_warning);
    column->addStretch(1);
    return text;
}

QWidget* LessonPanel::makeNavigation() {
    auto* navigation = new QWidget;
    auto* row = new QHBoxLayout(navigation);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto add = [&](const QString& name) {
        QToolButton* button = makeToolButton(m_room.commands.action(name));
        button->setToolButtonStyle(Qt::ToolButtonIconOnly);
        button->setAutoRaise(true);
        row->addWidget(button, 1);
        return button;
    };
    m_previous = add("Previous Lesson");
    m_place = makeButton(m_room.commands.action("Lesson Gallery"));
    m_place->setFlat(true);
    m_place->setFocusPolicy(Qt::TabFocus);
    row->addWidget(m_place, 1);
    m_next = add("Next Lesson");
    row->addStretch();
    row->setStretchFactor(add("Close Lesson"), 0);
    return navigation;
}

void LessonPanel::setLesson(const Lesson& lesson, const QString& place) {
    m_lesson = lesson;
    m_title->setText("<big><b>" + lesson.title.toHtmlEscaped() + "</b></big>");
    m_title->setVisible(!lesson.title.isEmpty());
    m_try->setText(paragraph("Try", lesson.tryThis));
    m_try->setVisible(!lesson.tryThis.isEmpty());
    m_place->setText(place);
    for (QWidget* step : QList<QWidget*>{m_previous, m_place, m_next}) step->setVisible(!place.isEmpty());
    setDataChanged(false);
    showNotice();
    setVisible(lesson != Lesson());
    arrange();
}

void LessonPanel::setDataChanged(bool changed) {
    m_warning->setVisible(changed);
}

void LessonPanel::setPresenting(bool presenting) {
    m_presenting = presenting;
    arrange();
}

void LessonPanel::showNotice() {
    const bool exists = !m_lesson.notice.isEmpty(), asked = m_room.commands.action("Show What to Notice")->isChecked();
    if (m_reveal->hasFocus()) m_room.pages.focusView();
    m_notice->setText(exists && asked ? paragraph("Notice", m_lesson.notice) : QString());
    m_notice->setVisible(exists && asked);
    m_reveal->setVisible(exists && !asked);
}

void LessonPanel::arrange() {
    const bool beside = m_presenting && !isHidden();
    const int line = fontMetrics().height();
    if (m_controls) {
        m_controls->hide();
        m_controls->deleteLater(); // One of them may be the cause of this call.
    }
    m_controls = beside ? new LessonControls(m_room, controlsOf(m_lesson), this) : nullptr;
    if (m_controls) m_controlsPlace->addWidget(m_controls);
    m_around->setDirection(beside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_layout->setDirection(beside ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    m_layout->setContentsMargins(beside ? QMargins(14, 10, 10, 8) : QMargins(10, 5, 4, 6));
    m_title->parentWidget()->layout()->setSpacing(beside ? line / 2 : 2);
    for (QToolButton* step : {m_previous, m_next})
        step->setToolButtonStyle(beside ? Qt::ToolButtonTextOnly : Qt::ToolButtonIconOnly);
    setMinimumWidth(beside ? 17 * line : 0);
    setMaximumWidth(beside ? 17 * line : QWIDGETSIZE_MAX);
    // A page that is too wide is squeezed, so that the lesson is never scrolled out of view.
    m_middle->setMinimumSize(beside ? QSize(1, 1) : QSize(0, 0));
    // A lesson that lists its controls shows no others.
    m_room.pages.tabBar()->setVisible(!beside || !m_lesson.controls);
}

} // namespace lloyd
