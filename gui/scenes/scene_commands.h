#pragma once

#include "app/jobs/file_writer.h"
#include "app/scenes/scene.h"
#include "gui/scenes/scene_opener.h"
#include "gui/scenes/view_keeper.h"

#include <QObject>

class QMainWindow;

namespace lloyd {

class Commands;
class Document;
class PageTabs;

/// Opens and saves scenes, holds the lesson of the one that is shown, and asks before painted points or names of
/// clusters that are not saved would be lost.
class SceneCommands : public QObject {
    Q_OBJECT
public:
    SceneCommands(Commands& commands, PageContext& context, PageTabs& pages);
    ~SceneCommands() override;

    void openScene(const QString& path) { m_opener.open(path); }

    /// Opens a scene whose data needs no check. `path` is its file, if it has one.
    void showScene(const Scene& scene, const QString& path = {});

    /// The lesson of the scene that was opened last, with that scene's file and data. They stay until other data is
    /// opened, except for blobs of the same shape.
    const Lesson& lesson() const { return m_lesson; }
    const QString& lessonPath() const { return m_lessonPath; }
    const DataRecipe& lessonRecipe() const { return m_lessonRecipe; }
    void setLesson(const Lesson& lesson);
    void closeLesson();

    /// The lesson, or an empty one if its blobs have been changed, since it is then no longer about what is shown.
    Lesson lessonToSave() const { return m_lessonDataChanged ? Lesson() : m_lesson; }

    /// Gives a scene that is ready for `encodeScene`. Call it on the worker's thread.
    using Snapshot = std::function<Scene(Pacer&)>;

    /// The scene that is on screen now. There must be a run.
    Snapshot snapshot() const;

    /// Notes that the painted points and the names on screen are in a file.
    void markSaved();

Q_SIGNALS:
    /// A scene's file has been opened or saved.
    void sceneUsed(const QString& path);
    /// A scene or a lesson has been opened, and is now shown.
    void sceneOpened();
    /// The same for a scene that has a lesson. It comes just before the scene's view is restored.
    void lessonOpened();
    void lessonChanged();
    /// Other data is not opened, or not until what is on screen has been saved.
    void openingDeclined();

private:
    using Then = std::function<void()>;

    void addFileActions(Commands& commands);
    void sceneShown(const Scene& scene, const QString& path);
    void dataReplaced();

    /// Each calls `then` once the file is written. `save` asks for a name only if the scene has none.
    void save(const Then& then);
    void saveAs(const Then& then);
    void saveTo(const QString& path, const Then& then);

    bool hasUnsavedPoints() const;
    bool hasUnsavedNames() const;
    void askToSave(const Then& proceed);
    bool eventFilter(QObject* watched, QEvent* event) override;

    QMainWindow* m_window;
    Document* m_document;
    PageTabs* m_pages;
    QString m_path; ///< The scene's file. Empty for a bundled lesson and for unsaved work.
    std::vector<Stroke> m_savedStrokes;
    std::vector<ClusterStyles> m_savedStyles; ///< Of each level of a part that has any.
    bool m_leaving = false;                   ///< Whether the user has answered, and the window may close.
    Lesson m_lesson;
    QString m_lessonPath;
    DataRecipe m_lessonRecipe;
    bool m_lessonDataChanged = false;
    bool m_compareWanted = false;
    SceneOpener m_opener;
    ViewKeeper m_viewKeeper;
    FileWriter m_writer;
    Then m_whenSaved;
};

} // namespace lloyd
