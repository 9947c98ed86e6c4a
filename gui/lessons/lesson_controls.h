#pragma once

#include "app/scenes/scene.h"

#include <QWidget>

class QFormLayout;
class QVBoxLayout;

namespace lloyd {

class Commands;
class Document;
class PageTabs;

/// The parts of a window that a lesson's controls work on.
struct Classroom {
    Commands& commands;
    Document& document;
    PageTabs& pages;
};

/// A control that a lesson can show while it is presented.
struct ControlOffer {
    QString id; ///< Names it in scenes, so it must never change.
    QString label;
    bool applies; ///< Whether it has any use on the data that is open.
};

/// Every control, in the order in which they are shown.
std::vector<ControlOffer> controlOffers(const Classroom& room);

/// The lesson's own list, or the usual controls if it has none.
QStringList controlsOf(const Lesson& lesson);

/// Whether the lesson's controls alone can turn its own data into `now`.
bool invitesChange(const Lesson& lesson, const DataRecipe& own, const DataRecipe& now);

/// The controls with the given ids, which stand in for the window's panels while presenting. Unknown ids are passed
/// over. They take the font that `parent` has.
class LessonControls : public QWidget {
public:
    LessonControls(const Classroom& room, QStringList ids, QWidget* parent);

private:
    void addMethod();
    void addParameters();
    void addData();
    void addButtons();
    void addReadings();

    /// Calls `show` now and at each change of the setup. The controls ignore their own signals meanwhile.
    void follow(const std::function<void()>& show);
    void editSettings(const std::function<void(RunSettings&)>& change);
    void editBlobs(const std::function<void(BlobRecipe&)>& change);

    void leaveKeysToTheView();
    bool eventFilter(QObject* watched, QEvent* event) override;

    Classroom m_room;
    QStringList m_ids;
    QVBoxLayout* m_column;
    QFormLayout*
        m_form; ///< For the fields alone, since Qt 6.4 crashes on a form with both hidden rows and wrapped text.
    bool m_showing = false;
};

} // namespace lloyd
