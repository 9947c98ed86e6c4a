#pragma once

#include "app/jobs/engine.h"
#include "app/scenes/course.h"

#include <QDialog>

class QLabel;
class QListWidget;

namespace lloyd {

/// The lessons of a course as numbered pictures. The worker makes those while the gallery is visible.
class LessonGallery : public QDialog {
    Q_OBJECT
public:
    /// Each of `buttons` gets a button, beside Close. `pictures` has those of the first lessons, and gains the others
    /// as they are made. It outlives the gallery, which deletes itself when it is closed.
    LessonGallery(QWidget& window, Engine& engine, const QList<QAction*>& buttons, QList<QIcon>& pictures);

    void setCourse(const Course& course);

    /// Shows the gallery, with the lesson at this place marked.
    void openAt(int place);

Q_SIGNALS:
    void chosen(int place);

private:
    void makePictures();
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

    Engine* m_engine;
    QList<QIcon>* m_pictures;
    QListWidget* m_list;
    QLabel* m_faults;
    QStringList m_paths;
    Lane m_lane;
};

} // namespace lloyd
