#pragma once

#include "app/scenes/scene.h"

#include <QFrame>

class QLabel;

namespace lloyd {

/// A strip with a scene's title, what to try and what to notice. Hidden while it has nothing to say.
class LessonPanel : public QFrame {
    Q_OBJECT
public:
    LessonPanel();

    const Lesson& lesson() const { return m_lesson; }
    void setLesson(const Lesson& lesson);

    /// Shows or hides a warning that the data is no longer the lesson's own. `setLesson` hides it too.
    void setDataChanged(bool changed);
    bool dataChanged() const { return !m_warning->isHidden(); }

Q_SIGNALS:
    void restartWanted();

private:
    Lesson m_lesson;
    QLabel* m_text;
    QWidget* m_warning;
};

} // namespace lloyd
