#pragma once

#include "app/document/document.h"

#include <QUndoStack>

namespace lloyd {

/// Changes a document's run by hand, at the frame that is shown. Each change is one step of `undoStack`, which is
/// emptied when other data is opened. Centres are named by their index in that frame. A change of settings or
/// of annotations is a step too.
///
/// The method chooses the frame that a change applies to (`Editing::baseFrame`). In k-means, that is the whole start
/// while seeds are being picked, and the frame before the extra centroids during a breath.
class Editor : public QObject {
    Q_OBJECT
public:
    explicit Editor(Document& document);

    QUndoStack& undoStack() { return m_undoStack; }

    /// Whether the shown frame is of the requested data and its method allows editing. Every edit requires that.
    bool hasCentroids() const;

    /// Where a centroid is, in the user's units.
    std::vector<double> centroid(int index) const;

    /// Shows a centroid at `place`, with cells, labels and inertia following. Nothing is final until `drop`.
    void drag(int index, const std::vector<double>& place);

    /// Ends any drag. With `nudging`, the move merges with the last undo step if that nudged the same centre.
    void drop(bool nudging = false);

    void add(const std::vector<double>& place);

    /// Removes a centre, unless it is the only one.
    void remove(int index);

    /// Whether the data is blobs in a plane, or painted.
    bool canPaint() const;

    /// How many points a dab of the brush needs to matter among the others.
    int pointsPerDab() const;

    /// Adds a stroke and keeps the centres in place. An empty canvas is seeded anew until a centre is placed by hand.
    void paint(const Stroke& stroke);

    /// Goes on from the end of a finished run by adding and removing centroids.
    void improve();
    bool canImprove() const;

private:
    struct Drag {
        Setup before;
        int id = 0;
        std::shared_ptr<Run> draft; ///< Its last frame follows the pointer.
    };

    class UndoStep;
    class AnnotationStep;

    /// Returns an edit that would leave the centres where they are.
    Edit shownCentroids() const;
    void apply(const QString& text, const Edit& edit, Setup before, int mergeId = -1);
    void restore(Setup setup);
    bool refusesToChange(int index);
    void noteNewSettings();
    void noteImprovement();
    void noteAnnotation(const QString& text, const Setup& before);
    void measureDraft();

    Document* m_document;
    QUndoStack m_undoStack;
    bool m_restoring = false;
    std::optional<Setup> m_beforeRequest; ///< The setup before an outside request, until `setupChanged`.
    QString m_requestText;                ///< The name of that request, if it came through `Document::change`.
    std::optional<Setup> m_unimproved;    ///< The setup before Improve, until that finds a better result.
    std::optional<Drag> m_drag;
    std::shared_ptr<const Clusters> m_measuring;
    Lane m_lane;
};

} // namespace lloyd
