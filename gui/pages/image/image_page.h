#pragma once

#include "gui/pages/page.h"

namespace lloyd {

class ImageView;
class PaletteStrip;
class ScatterView;

/// An image with its quantized form, beside the cloud of its colours and above its palette.
class ImagePage : public Page {
public:
    explicit ImagePage(PageContext& context);

    bool appliesTo(const Run* run) const override { return run && run->subject->image(); }
    bool showsResults() const override { return appliesTo(document().run()); }
    void addActions(Commands& commands) override;
    QWidget& figure() override { return *m_figure; }

    /// The cloud while it has the focus, and otherwise the image.
    Canvas* canvas() const override;
    std::map<QString, Canvas*> cameras() const override;
    void save(SceneView& view) const override;
    void restore(const SceneView& view) override;

private:
    ImageView* m_image;
    ScatterView* m_cloud;
    PaletteStrip* m_strip;
    QWidget* m_figure = new QWidget;
};

} // namespace lloyd
