#include "gui/pages/page_context.h"

namespace lloyd {
namespace {

/// Colours follow their clusters through a run. Names describe the result, so earlier frames show none.
Annotations annotationsAt(const Moment& moment, Annotations annotations) {
    if (moment.frame() && moment.frame()->shown != moment.run->frames.back().shown)
        for (auto& [id, style] : annotations.styles) style.name.clear();
    return annotations;
}

} // namespace

PageContext::PageContext(Document& shown) : document(shown) {
    for (Task* task : std::initializer_list<Task*>{&writer, &neighbors, &explorer}) document.watch(*task);
    connect(&neighbors, &NeighborFinder::changed, this,
            [this] { display.set(&Display::neighborhood, neighbors.found()); });
    connect(&explorer, &TableExplorer::changed, this,
            [this] { display.set(&Display::table, std::make_shared<TableLook>(explorer.look())); });
    connect(&explorer, &TableExplorer::changed, this, [this] {
        if (display.value().pictures != explorer.pictures()) display.set(&Display::pictures, explorer.pictures());
    });
    connect(&explorer, &TableExplorer::noted, &document, &Document::noted);
    const auto showAnnotations = [this] {
        const Annotations now = annotationsAt(document.playback().moment(), document.annotations());
        if (now != display.value().annotations) display.set(&Display::annotations, now);
    };
    connect(&document, &Document::annotationsChanged, this, showAnnotations);
    connect(&document.playback(), &Playback::frameChanged, this, showAnnotations);
    connect(&summarizer, &ClusterSummarizer::changed, this,
            [this] { display.set(&Display::summary, summarizer.summary()); });
}

} // namespace lloyd
