#include "gui/views/point_selector.h"

#include "app/explore/neighbor_finder.h"
#include "gui/views/scatter_view.h"

namespace lloyd {

PointSelector::PointSelector(ScatterView& view, NeighborFinder& neighbors)
    : QObject(&view), m_finder(view.playback().engine(), [this, &neighbors](const std::optional<FoundPoint>& point) {
          neighbors.select(point ? std::optional(point->row) : std::nullopt);
          m_finder.forget(); // Clicks are too rare to be worth keeping four bytes a row.
      }) {
    connect(&view, &Canvas::clicked, this, [this, &view](QPointF position) {
        const Run* run = view.playback().run();
        if (run && !run->subject->empty()) m_finder.find({run->subject, view.space(), view.viewport(), position});
    });
    connect(&view.playback(), &Playback::runReplaced, this, [this] { m_finder.forget(); });
}

} // namespace lloyd
