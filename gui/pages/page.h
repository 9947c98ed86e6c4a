#pragma once

#include "app/scenes/view.h"
#include "gui/pages/page_context.h"

#include <QKeySequence>
#include <QWidget>

namespace lloyd {

class Canvas;
class Commands;

/// One tab in the middle of the window. The tab, its entry in the View menu, the exports of its picture and its part of
/// a scene all come from this interface. The pages are listed in gui/shell/page_list.cpp.
class Page : public QWidget {
    Q_OBJECT
public:
    struct Info {
        QString id;    ///< Names the page in scenes, so it must never change.
        QString title; ///< With "&" before the mnemonic of its menu entry.
        QKeySequence key;
        QString toolTip = {};
        bool followsRun = true;  ///< Whether the page is about the shown run, and so has playback controls.
        bool drawsPoints = true; ///< Whether the View menu's options for scatter plots apply to its canvas.
        bool takesOver = false;  ///< Whether it becomes the current page as soon as it applies.
    };

    Page(PageContext& context, Info info) : m_context(&context), m_info(std::move(info)) {}

    const Info& info() const { return m_info; }

    /// Whether the page applies to this run, which is null before the first. If not, its tab is hidden.
    virtual bool appliesTo(const Run* /*run*/) const { return true; }

    /// Whether a result that is opened from another page should be shown here. The last page that says so is chosen.
    virtual bool showsResults() const { return false; }

    /// Adds the page's menu actions. It is called once, after the window has added its standard actions.
    virtual void addActions(Commands&) {}

    /// What an export of the view paints: the page without its controls.
    virtual QWidget& figure() { return *this; }

    /// The view that follows playback and takes the camera's keys, if the page has one just now.
    virtual Canvas* canvas() const { return nullptr; }

    /// The views whose cameras a scene stores, by their names there.
    virtual std::map<QString, Canvas*> cameras() const { return {}; }

    /// These write and read the page's other choices in a scene. Choices that do not suit the subject are ignored.
    virtual void save(SceneView&) const {}
    virtual void restore(const SceneView&) {}

    /// Starts the timing comparison that a lesson on this page asks for.
    virtual void compare() { document().compare(); }

Q_SIGNALS:
    /// One of the page's actions needs it to be the current page.
    void wanted();

    /// The page has asked the document to run one of its results.
    void resultOpened();

protected:
    PageContext& context() const { return *m_context; }
    Document& document() const { return m_context->document; }

private:
    PageContext* m_context;
    Info m_info;
};

} // namespace lloyd
