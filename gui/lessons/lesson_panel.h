#pragma once

#include "gui/lessons/lesson_controls.h"

#include <QFrame>

class QBoxLayout;
class QLabel;
class QPushButton;
class QToolButton;

namespace lloyd {

/// A lesson's title, what to try, what to notice once that is asked for, and the buttons that go through a course. It
/// is a strip above the window's middle. While presenting it is a column beside that, with the lesson's controls.
class LessonPanel : public QFrame {
    Q_OBJECT
public:
    /// Puts itself and the window's central widget into a new one. The Lessons menu must have its actions.
    explicit LessonPanel(const Classroom& room);

    /// An empty lesson hides the panel. `place` is such as "3 of 29", or empty outside a course.
    void setLesson(const Lesson& lesson, const QString& place);

    /// Shows or hides a warning that the data is no longer the lesson's own.
    void setDataChanged(bool changed);

    /// Call it once the window has its font for that.
    void setPresenting(bool presenting);

private:
    QWidget* makeText();
    QWidget* makeNavigation();
    void showNotice();
    void arrange();

    Classroom m_room;
    Lesson m_lesson;
    bool m_presenting = false;
    QWidget* m_middle;
    QBoxLayout *m_around = nullptr, *m_layout, *m_controlsPlace = nullptr;
    QLabel *m_title, *m_try, *m_notice;
    QPushButton *m_reveal = nullptr, *m_place = nullptr;
    QWidget* m_warning = nullptr;
    QToolButton *m_previous = nullptr, *m_next = nullptr;
    LessonControls* m_controls = nullptr;
};

} // namespace lloyd
