#include "gui/panels/lesson_panel.h"

#include "gui/paint/icons.h"
#include "gui/panels/controls.h"

#include <QLabel>
#include <QToolButton>

namespace lloyd {

LessonPanel::LessonPanel() : m_text(makeTextLabel("lesson")) {
    setFrameShape(StyledPanel);
    setBackgroundRole(QPalette::AlternateBase);
    setAutoFillBackground(true);
    m_text->setTextFormat(Qt::RichText);
    auto* close = new QToolButton;
    close->setIcon(iconOf(Glyph::Close));
    close->setAutoRaise(true);
    close->setToolTip("Close the lesson");
    close->setAccessibleName(close->toolTip());
    connect(close, &QToolButton::clicked, this, [this] { setLesson({}); });
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 5, 4, 6);
    layout->addWidget(m_text, 1);
    layout->addWidget(close, 0, Qt::AlignTop);
    hide();
}

void LessonPanel::setLesson(const Lesson& lesson) {
    m_lesson = lesson;
    QStringList lines;
    if (!lesson.title.isEmpty()) lines << "<big><b>" + lesson.title.toHtmlEscaped() + "</b></big>";
    if (!lesson.tryThis.isEmpty()) lines << "<b>Try:</b> " + lesson.tryThis.toHtmlEscaped();
    if (!lesson.notice.isEmpty()) lines << "<b>Notice:</b> " + lesson.notice.toHtmlEscaped();
    m_text->setText(lines.join("<br>"));
    setVisible(!lines.isEmpty());
}

} // namespace lloyd
