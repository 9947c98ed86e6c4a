#pragma once

#include "app/quantize/settings.h"
#include "app/runs/annotations.h"

#include <QObject>

#include <memory>

namespace lloyd {

struct ClusterSummary;
struct Neighborhood;
class RowPictures;
struct TableLook;

/// How a run is shown. None of it changes the run.
struct Display {
    bool cells = true;
    bool trails = true;
    bool trueComponents = false; ///< Colours blobs' points by the blob they were drawn from.
    bool labelMap = false;       ///< Gives an image's clusters false colours that are easy to tell apart.
    bool formula = false;        ///< Shows the objective as a formula, with its value.
    bool spokes = false;         ///< Joins the points to their clusters' centres.
    bool pointDistances = false; ///< Shows the selected point's distance to every centre.

    FinishSettings finishing = {}; ///< A copy of `Document::finishing`.
    int selectedCluster = -1;      ///< The id of the cluster whose pixels alone are shown, or -1.
    bool picking = false;          ///< A click on the image takes its colour.

    std::shared_ptr<const TableLook> table = {};           ///< A copy of `TableExplorer::look`.
    std::shared_ptr<const ClusterSummary> summary = {};    ///< From `ClusterSummarizer::summary`.
    std::shared_ptr<const Neighborhood> neighborhood = {}; ///< From `NeighborFinder::found`.
    std::shared_ptr<const RowPictures> pictures = {};      ///< Null unless the table's rows are pictures.
    Annotations annotations = {};                          ///< A copy of `Document::annotations`.
};

/// The `Display` that all of a window's views share.
class DisplayModel : public QObject {
    Q_OBJECT
public:
    const Display& value() const { return m_value; }

    template <typename Value>
    void set(Value Display::* option, std::type_identity_t<Value> value) {
        m_value.*option = std::move(value);
        Q_EMIT changed();
    }

Q_SIGNALS:
    void changed();

private:
    Display m_value;
};

} // namespace lloyd
