#pragma once

#include "app/scene/scene.h"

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

private:
    Lesson m_lesson;
    QLabel* m_text;
};

} // namespace lloyd
