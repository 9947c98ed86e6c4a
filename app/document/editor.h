#pragma once

#include "app/document/document.h"

#include <QUndoStack>

namespace lloyd {

/// Changes a document's run by hand, at the frame that is shown. Each change is one step of `undoStack`, which is
/// emptied when other data is opened. Centroids are named by their index in that frame. A change of settings is a step
/// too.
///
/// Where the frame has only some of the k centroids, or extra ones for a while, the change applies to the whole start
/// or to the frame before the extra ones came.
class Editor : public QObject {
    Q_OBJECT
public:
    explicit Editor(Document& document);

    QUndoStack& undoStack() { return m_undoStack; }

    /// Whether a frame of the data that was last asked for is shown. All that concerns centroids needs that.
    bool hasCentroids() const;

    /// Where a centroid is, in the user's units.
    std::vector<double> centroid(int index) const;

    /// Shows a centroid at `place`, with cells, labels and inertia following. Nothing is final until `drop`.
    void drag(int index, const std::vector<double>& place);

    /// Ends a drag, if there is one. With `nudging`, it joins the last step if that nudged the same centroid.
    void drop(bool nudging = false);

    void add(const std::vector<double>& place);

    /// The last centroid stays.
    void remove(int index);

    /// Whether the data is blobs in a plane, or painted.
    bool canPaint() const;

    /// How many points a dab of the brush needs to matter among the others.
    int pointsPerDab() const;

    /// The centroids stay where they are. On an empty canvas they are seeded anew, until one is placed by hand.
    void paint(const Stroke& stroke);

    /// Goes on from the end of a finished run by adding and removing centroids.
    void improve();
    bool canImprove() const;

private:
    struct Drag {
        Setup before;
        int id = 0;
        std::shared_ptr<Run> draft; ///< Ends with the frame that follows the pointer.
    };

    class UndoStep;

    /// The edit that would leave the centroids as they are.
    Edit shownCentroids() const;
    void apply(const QString& text, const Edit& edit, Setup before, int mergeId = -1);
    void restore(Setup setup);
    bool refusesToChange(int index);
    void noteNewSettings();
    void noteImprovement();
    void measureDraft();

    Document* m_document;
    QUndoStack m_undoStack;
    bool m_restoring = false;
    std::optional<Setup> m_beforeRequest; ///< Until the document has taken up a request that came from elsewhere.
    std::optional<Setup> m_unimproved;    ///< Until Improve has found something.
    std::optional<Drag> m_drag;
    std::shared_ptr<const Clusters> m_measuring;
    Lane m_lane;
};

} // namespace lloyd
