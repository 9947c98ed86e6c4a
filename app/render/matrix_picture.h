#pragma once

#include "app/distances/cluster_order.h"
#include "app/distances/matrix_cells.h"
#include "app/distances/neighborhood.h"
#include "app/render/drawing.h"
#include "app/render/viewport.h"

namespace lloyd {

/// The colour of a cell that lies `share` of the way from the low end of the range to the high. Near is bright.
Argb heatColor(double share, Metric metric);

/// The cells behind a picture of a matrix in cluster order. A *place* is a position in that order.
struct MatrixPart {
    /// The rows at the places `first`, `first + step` and so on. Each stands for the places up to the next.
    struct Side {
        std::size_t first = 0, step = 1;
        std::vector<std::size_t> rows = {};
        std::vector<Argb> colors = {}; ///< The rows' own colours, for an image.

        /// Returns the index in `rows` for a place, or nothing if the place is outside this part.
        std::optional<std::size_t> indexAt(double place) const;
    };

    Side down, across;
    std::vector<double> cells; ///< Row-major.
    CellRange range;
    std::vector<std::size_t> starts; ///< As in `ClusterOrder`, like the next two.
    std::vector<int> runLabels;
    bool isDendrogram = false;
    std::vector<std::size_t> markedPlaces; ///< The places of the rows in `Request::marked`.

    double cell(std::size_t row, std::size_t column) const { return cells[row * across.rows.size() + column]; }
    double shareOf(double value) const { return (value - range.low) / (range.high - range.low); }
};

struct MatrixDrawing : Drawing {
    std::shared_ptr<const MatrixPart> part = {}; ///< Null for a subject with no points.
};

/// Draws heat maps of a subject's distance matrix for a `Renderer`. Where more than `MatrixCells::mostSide` rows are in
/// view it takes evenly spaced ones, and a pixel that covers several cells shows their mean.
class MatrixArtist {
public:
    struct Request {
        Viewport viewport; ///< Square, with a unit for each place.
        Metric metric = Metric::Euclidean;
        std::shared_ptr<const Clusters> labelledBy = {}; ///< Null leaves the rows in their own order.
        std::vector<Argb> palette = {};                  ///< The clusters' colours, for the view to use.
        std::shared_ptr<const Neighborhood> marked = {};

        bool overtakes(const Request& older) const { return metric != older.metric; }
        bool operator==(const Request&) const = default;
    };

    explicit MatrixArtist(std::shared_ptr<const Subject> subject) : m_subject(std::move(subject)) {}

    MatrixDrawing draw(const Request& request, Pacer& pacer);

private:
    MatrixPart::Side sideFor(double from, double to, std::size_t step, Pacer& pacer) const;

    std::shared_ptr<const Subject> m_subject;
    std::shared_ptr<const Clusters> m_orderedBy;
    ClusterOrder m_order;
    std::optional<MatrixCells> m_cells;
};

} // namespace lloyd
