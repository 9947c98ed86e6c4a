#pragma once

#include "app/scenes/view.h"

#include <QObject>

namespace lloyd {

class Canvas;
class PageContext;
class PageTabs;

/// Records how the window shows its subject when a scene is saved, and restores that when one is opened.
class ViewKeeper : public QObject {
public:
    ViewKeeper(PageContext& context, PageTabs& pages);

    SceneView view() const;

    /// Call once the scene's subject is shown. Choices that do not suit that subject are ignored.
    void restore(const SceneView& view);

    /// Puts the View menu's options and the cameras back to their defaults.
    void reset();

private:
    /// The views that have a camera, by their names in a scene.
    std::map<QString, Canvas*> canvases() const;
    void placeCameras();

    PageContext* m_context;
    PageTabs* m_pages;
    /// New axes reset a camera, so these poses wait until any principal components are found, or a map is whole.
    std::map<QString, CameraPose> m_waitingCameras;
};

} // namespace lloyd
