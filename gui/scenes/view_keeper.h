#pragma once

#include "app/scenes/view.h"

#include <QObject>

namespace lloyd {

class Canvas;
class PageContext;
class PageTabs;

/// Tells how the window shows its data, for a scene that is saved, and shows it so again for one that is opened.
class ViewKeeper : public QObject {
public:
    ViewKeeper(PageContext& context, PageTabs& pages);

    SceneView view() const;

    /// Call once the scene's data is on show. What does not suit that data is passed over.
    void restore(const SceneView& view);

private:
    /// The views that have a camera, by their names in a scene.
    std::map<QString, Canvas*> canvases() const;
    void placeCameras();

    PageContext* m_context;
    PageTabs* m_pages;
    /// New axes reset a camera, so these wait for any principal components to be found.
    std::map<QString, CameraPose> m_waitingCameras;
};

} // namespace lloyd
