#pragma once

#include "app/jobs/file_writer.h"
#include "gui/lessons/lesson_controls.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;
class QListWidget;
class QPlainTextEdit;

namespace lloyd {

class SceneCommands;

/// Asks for a lesson's words and controls, and saves them with the scene. It stays open until the file is written, so
/// that no text is lost.
class LessonDialog : public QDialog {
    Q_OBJECT
public:
    /// With `edits` it starts from the lesson that is shown, and otherwise from nothing. A new file is offered in
    /// `folder`, which may be empty.
    LessonDialog(const Classroom& room, SceneCommands& scenes, bool edits, QString folder);

Q_SIGNALS:
    void saved(const QString& path);

private:
    enum class Opening { AsSaved, Paused, Playing, AtThisStep };

    void fillControls(const QStringList& ticked);
    Lesson lesson() const;
    Opening opening() const;
    void save();
    void write(const QString& path);

    Classroom m_room;
    SceneCommands* m_scenes;
    QString m_folder;
    QString m_original; ///< The path of the lesson that is edited, or empty.
    bool m_compares = false;
    QLineEdit* m_title;
    QPlainTextEdit *m_try, *m_notice;
    QListWidget* m_controls;
    QComboBox* m_opening;
    QCheckBox* m_keepData;
    FileWriter m_writer;
};

} // namespace lloyd
