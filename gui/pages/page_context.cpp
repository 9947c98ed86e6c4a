#include "gui/pages/page_context.h"

namespace lloyd {

PageContext::PageContext(Document& shown) : document(shown) {
    for (Task* task : std::initializer_list<Task*>{&writer, &neighbors, &explorer}) document.watch(*task);
    connect(&neighbors, &NeighborFinder::changed, this,
            [this] { display.set(&Display::neighborhood, neighbors.found()); });
    connect(&explorer, &TableExplorer::changed, this,
            [this] { display.set(&Display::table, std::make_shared<TableLook>(explorer.look())); });
    connect(&document, &Document::annotationsChanged, this,
            [this] { display.set(&Display::annotations, document.annotations()); });
    connect(&summarizer, &ClusterSummarizer::changed, this,
            [this] { display.set(&Display::summary, summarizer.summary()); });
}

} // namespace lloyd
