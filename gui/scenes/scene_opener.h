#pragma once

#include "app/jobs/lane_task.h"
#include "app/scenes/scene_data.h"

class QWidget;

namespace lloyd {

class Document;

/// Reads a scene and has the worker check its data. Where that has moved or changed, it asks the user what to do.
class SceneOpener : public LaneTask {
    Q_OBJECT
public:
    /// Receives a scene that is ready to run. `path` is the scene's file, or empty if only its settings were kept.
    using Ready = std::function<void(const Scene& scene, const QString& path)>;

    SceneOpener(QWidget& window, Document& document, Ready ready);

    void open(const QString& path);

private:
    void check(const Scene& scene, const QString& path);
    void ask(DataState state, const Scene& scene, const QString& path);
    void locate(const Scene& scene, const QString& path);

    QWidget* m_window;
    Document* m_document;
    Ready m_ready;
};

} // namespace lloyd
