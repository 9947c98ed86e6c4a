#include "gui/scenes/view_keeper.h"

#include "gui/pages/page_tabs.h"
#include "gui/views/canvas.h"

namespace lloyd {
namespace {

constexpr std::array<std::pair<const char*, bool Display::*>, 7> switches{{{"cells", &Display::cells},
                                                                           {"trails", &Display::trails},
                                                                           {"true_blobs", &Display::trueComponents},
                                                                           {"label_map", &Display::labelMap},
                                                                           {"formula", &Display::formula},
                                                                           {"lines", &Display::spokes},
                                                                           {"distances", &Display::pointDistances}}};

} // namespace

ViewKeeper::ViewKeeper(PageContext& context, PageTabs& pages) : m_context(&context), m_pages(&pages) {
    connect(&context.explorer, &TableExplorer::changed, this, &ViewKeeper::placeCameras);
    connect(&context.document, &Document::requested, this, [this] { m_waitingCameras.clear(); });
}

SceneView ViewKeeper::view() const {
    SceneView view{.page = m_pages->page().info().id};
    for (const Page* page : m_pages->pages())
        if (page->appliesTo(m_context->document.run())) page->save(view);
    for (const auto& [name, option] : switches) view.switches[name] = m_context->display.value().*option;
    view.cameras = m_waitingCameras;
    for (const auto& [name, canvas] : canvases()) view.cameras.emplace(name, canvas->pose());
    return view;
}

void ViewKeeper::restore(const SceneView& view) {
    for (const auto& [name, option] : switches)
        if (const auto found = view.switches.find(name); found != view.switches.end())
            m_context->display.set(option, found->second);
    for (Page* page : m_pages->pages()) {
        if (!page->appliesTo(m_context->document.run())) continue;
        page->restore(view);
        if (page->info().id == view.page) m_pages->setCurrentWidget(page);
    }
    m_waitingCameras = view.cameras;
    placeCameras();
}

void ViewKeeper::reset() {
    for (const auto& [name, option] : switches) m_context->display.set(option, Display().*option);
    for (const auto& [name, canvas] : canvases()) canvas->resetCamera();
}

std::map<QString, Canvas*> ViewKeeper::canvases() const {
    std::map<QString, Canvas*> all;
    for (const Page* page : m_pages->pages())
        if (page->appliesTo(m_context->document.run())) all.merge(page->cameras());
    return all;
}

void ViewKeeper::placeCameras() {
    if (m_context->explorer.awaitsAxes()) return;
    const std::map<QString, CameraPose> poses = std::exchange(m_waitingCameras, {});
    for (const auto& [name, canvas] : canvases())
        if (const auto found = poses.find(name); found != poses.end()) canvas->setPose(found->second);
}

} // namespace lloyd
