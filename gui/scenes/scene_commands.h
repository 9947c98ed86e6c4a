#pragma once

#include "app/jobs/file_writer.h"
#include "app/scenes/scene.h"
#include "gui/scenes/scene_opener.h"
#include "gui/scenes/view_keeper.h"

#include <QObject>

class QMainWindow;

namespace lloyd {

class Commands;
class LessonPanel;
class Document;
class PageTabs;

/// Opens and saves scenes, offers the lessons, and asks before painted points or names of clusters that are not saved
/// would be lost.
class SceneCommands : public QObject {
    Q_OBJECT
public:
    SceneCommands(Commands& commands, PageContext& context, PageTabs& pages);
    ~SceneCommands() override;

    /// The lesson's strip, which the window lays out.
    LessonPanel* lessonPanel() const { return m_lessonPanel; }

    void openScene(const QString& path) { m_opener.open(path); }

Q_SIGNALS:
    /// A scene's file has been opened or saved.
    void sceneUsed(const QString& path);
    /// A scene or a lesson has been opened, and is now shown.
    void sceneOpened();

private:
    using Then = std::function<void()>;

    void addFileActions(Commands& commands);
    void addLessonMenu(Commands& commands);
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
    LessonPanel* m_lessonPanel;
    QString m_path; ///< The scene's file. Empty for a bundled lesson and for unsaved work.
    std::vector<Stroke> m_savedStrokes;
    std::vector<ClusterStyles> m_savedStyles; ///< Of each level of a part that has any.
    bool m_leaving = false;                   ///< Whether the user has answered, and the window may close.
    QString m_lessonPath;
    DataRecipe m_lessonRecipe; ///< The lesson stays for as long as the data has the same shape.
    bool m_compareWanted = false;
    SceneOpener m_opener;
    ViewKeeper m_viewKeeper;
    FileWriter m_writer;
    Then m_whenSaved;
};

} // namespace lloyd
