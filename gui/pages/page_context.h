#pragma once

#include "app/document/document.h"
#include "app/explore/cluster_summaries.h"
#include "app/explore/neighbor_finder.h"
#include "app/jobs/file_writer.h"
#include "app/playback/side_by_side.h"
#include "gui/paint/display.h"

namespace lloyd {

/// The models that a window's pages share. The context must outlive the pages.
class PageContext : public QObject {
public:
    explicit PageContext(Document& shown);

    Document& document;
    DisplayModel display;
    SideBySide timeline{document.playback()};
    NeighborFinder neighbors{document.playback()};
    TableExplorer explorer{document.playback()};
    ClusterSummarizer summarizer{document.playback(), explorer};

    /// For exports that can take hours, such as a distance matrix. All other work goes first.
    FileWriter writer{document.engine(), Priority::Survey};
};

} // namespace lloyd
