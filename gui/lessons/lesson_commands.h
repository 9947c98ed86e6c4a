#pragma once

#include "app/jobs/lane_task.h"
#include "app/scenes/course.h"
#include "gui/lessons/lesson_controls.h"

#include <QIcon>

namespace lloyd {

class LessonGallery;
class LessonPanel;
class PageContext;
class SceneCommands;

/// The Lessons menu. It holds the course, which is the built-in one until a folder is opened, and the place in it.
class LessonCommands : public LaneTask {
    Q_OBJECT
public:
    LessonCommands(Commands& commands, PageContext& context, PageTabs& pages, SceneCommands& scenes);

    /// Adds the lesson's panel to the window, which must have its central widget.
    LessonPanel* addPanel();

    /// Reads a folder's lessons on the worker, and shows them in the gallery.
    void openCourse(const QString& folder) { read(folder, true); }

Q_SIGNALS:
    /// A course has been opened from this folder.
    void courseOpened(const QString& folder);

private:
    void addCourseActions();
    void addShownLessonActions();
    void addTeachersActions();

    void read(const QString& folder, bool showsGallery);
    void setCourse(Course course);
    void chooseFolder();
    void showGallery();
    void goTo(int place);
    void showLesson();
    void writeLesson(bool edits);

    Classroom m_room;
    SceneCommands* m_scenes;
    Course m_course = builtInCourse();
    int m_place = -1; ///< Of the lesson that was last asked for, so that Next passes one that fails to open.
    QString m_folder; ///< Where the last course or lesson of the user's own was.
    LessonPanel* m_panel = nullptr;
    LessonGallery* m_gallery = nullptr; ///< Null unless it is open.
    QList<QIcon> m_pictures;            ///< Those that the gallery has made of the course.
};

} // namespace lloyd
