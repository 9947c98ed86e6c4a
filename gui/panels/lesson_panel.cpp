#include "gui/panels/lesson_panel.h"

#include "gui/paint/icons.h"
#include "gui/widgets/controls.h"

#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace lloyd {

LessonPanel::LessonPanel() : m_text(makeTextLabel("lesson")), m_warning(new QWidget) {
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    m_text->setTextFormat(Qt::RichText);
    auto* close = new QToolButton;
    close->setIcon(iconOf("x-lg"));
    close->setAutoRaise(true);
    close->setToolTip("Close the lesson");
    close->setAccessibleName(close->toolTip());
    connect(close, &QToolButton::clicked, this, [this] { setLesson({}); });

    QLabel* words = makeTextLabel("lesson warning");
    words->setText("The data has been changed, so what the lesson says may no longer hold.");
    auto* restart = new QPushButton("Restart Lesson");
    restart->setAccessibleName(restart->text());
    restart->setToolTip("Goes back to the lesson's own data and settings.");
    connect(restart, &QPushButton::clicked, this, &LessonPanel::restartWanted);
    auto* row = new QHBoxLayout(m_warning);
    row->setContentsMargins({});
    row->addWidget(words, 1);
    row->addWidget(restart);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 5, 4, 6);
    layout->addWidget(m_text, 0, 0);
    layout->addWidget(close, 0, 1, Qt::AlignTop);
    layout->addWidget(m_warning, 1, 0, 1, 2);
    layout->setColumnStretch(0, 1);
    hide();
}

void LessonPanel::setLesson(const Lesson& lesson) {
    m_lesson = lesson;
    QStringList lines;
    if (!lesson.title.isEmpty()) lines << "<big><b>" + lesson.title.toHtmlEscaped() + "</b></big>";
    if (!lesson.tryThis.isEmpty()) lines << "<b>Try:</b> " + lesson.tryThis.toHtmlEscaped();
    if (!lesson.notice.isEmpty()) lines << "<b>Notice:</b> " + lesson.notice.toHtmlEscaped();
    m_text->setText(lines.join("<br>"));
    setDataChanged(false);
    setVisible(!lines.isEmpty());
}

void LessonPanel::setDataChanged(bool changed) {
    m_warning->setVisible(changed);
}

} // namespace lloyd
