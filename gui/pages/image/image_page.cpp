#include "gui/pages/image/image_page.h"

#include "gui/pages/image/frame_bar.h"
#include "gui/pages/image/image_commands.h"
#include "gui/pages/image/output_bar.h"
#include "gui/pages/image/palette_strip.h"
#include "gui/views/image_view.h"
#include "gui/views/point_selector.h"
#include "gui/views/scatter_view.h"
#include "gui/widgets/commands.h"
#include "gui/widgets/controls.h"

#include <QMenu>
#include <QSplitter>

namespace lloyd {

ImagePage::ImagePage(PageContext& context)
    : Page(context, {.id = "image", .title = "&Image", .key = Qt::CTRL | Qt::Key_2, .takesOver = true}),
      m_image(new ImageView(document().playback(), context.display)),
      m_cloud(new ScatterView(document().playback(), context.display)),
      m_strip(new PaletteStrip(document().playback(), context.display)) {
    m_image->setAccessibleName("Image");
    m_cloud->setAccessibleName("Colour cloud");
    new PointSelector(*m_cloud, context.neighbors);

    auto* splitter = new QSplitter;
    splitter->addWidget(m_image);
    splitter->addWidget(m_cloud);
    splitter->setCollapsible(0, false);
    splitter->setSizes({6400, 3600}); // Only their ratio counts.
    makeStack(this)->addWidget(m_figure, 1);
    this->layout()->addWidget(new FrameBar(*m_image));
    QVBoxLayout* layout = makeStack(m_figure);
    layout->addWidget(splitter, 1);
    layout->addWidget(m_strip);
}

void ImagePage::addActions(Commands& commands) {
    const auto showActualPixels = [this] {
        Q_EMIT wanted();
        m_image->showActualPixels();
    };
    QMenu* menu = commands.viewMenu;
    QAction* next = menu->actions().at(menu->actions().indexOf(commands.action("Fit to Window")) + 1);
    menu->insertAction(next, commands.add(menu, "Actual Pi&xels", Qt::CTRL | Qt::Key_9, showActualPixels,
                                          [this] { return showsResults(); }));

    auto* output = new OutputBar(document(), context().display);
    auto* palette = new ImageCommands(commands, document(), context().display, *m_image, *output);
    layout()->addWidget(palette->makeSwatchBar());
    layout()->addWidget(output);
    connect(m_strip, &PaletteStrip::dropped, palette, &ImageCommands::merge);
    connect(commands.action("Pick a Colour to Lock"), &QAction::triggered, this, &Page::wanted);
}

Canvas* ImagePage::canvas() const {
    return m_cloud->hasFocus() ? static_cast<Canvas*>(m_cloud) : m_image;
}

std::map<QString, Canvas*> ImagePage::cameras() const {
    return {{"image", m_image}, {"cloud", m_cloud}};
}

void ImagePage::save(SceneView& view) const {
    view.divider = m_image->divider();
}

void ImagePage::restore(const SceneView& view) {
    if (view.divider) m_image->moveDivider(*view.divider - m_image->divider());
}

} // namespace lloyd
