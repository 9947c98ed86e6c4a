#pragma once

#include "compute/methods/agglomerative/hierarchy.h"
#include "gui/paint/theme.h"

#include <QRectF>

#include <functional>

class QPainter;

namespace lloyd {

class Subject;

/// The top of a hierarchy, laid out in an area. Its leaves are the clusters of one cut, so it reads no more of the
/// hierarchy than it has room for.
class Dendrogram {
public:
    using ColorOf = std::function<QRgb(int cluster)>;

    /// The number of leaves that suits an area of this width, for a cut into `k` clusters.
    static std::size_t leavesFor(const agglomerative::Hierarchy& hierarchy, std::size_t k, double width,
                                 const Theme& theme);

    /// The top merge must have a finite height above 0. `hierarchy` and `theme` must outlive the dendrogram.
    Dendrogram(const agglomerative::Hierarchy& hierarchy, const Subject& subject, std::size_t leaves,
               const QRectF& area, const Theme& theme);

    /// Where most merges are low, heights are on a square-root scale, which leaves them room and still reaches 0.
    bool hasRootScale() const { return m_rootScale; }
    double yOf(double height) const;
    double heightAt(double y) const;

    /// Where the line of a cut into `k` clusters rests: half-way between the merges on either side.
    double yOfCut(std::size_t k) const;

    /// Says what the leaves are, and what their labels mean.
    QString leavesText() const;

    /// Paints the axis, the leaves' labels and the merges. Those that lead to `left` clusters are in the clusters'
    /// colours, and the last of them is bold if it is the `latest`.
    void paint(QPainter& painter, std::size_t left, bool latest, const ColorOf& colorOf) const;

    /// Paints the cut's line with its handle, and the numbers of `numbered` clusters where it crosses their stems.
    void paintCut(QPainter& painter, double y, std::size_t numbered, bool focused, const ColorOf& colorOf) const;

private:
    /// The top of a merge or the foot of a leaf. It stands for the clusters that `cluster` has taken in by then.
    struct Joint {
        QPointF position;
        std::size_t cluster;
        std::size_t madeAt; ///< It exists once this many clusters or fewer are left.
    };

    struct Merge {
        Joint heavier, lighter;
    };

    void placeMerges();
    std::vector<double> ticks() const;
    void paintAxis(QPainter& painter) const;
    void paintLeaves(QPainter& painter) const;

    const agglomerative::Hierarchy& m_hierarchy;
    const Theme& m_theme;
    std::size_t m_leaves;
    double m_greatest; ///< The height at the top of the box.
    bool m_rootScale;
    QRectF m_box;
    QString m_noun;
    std::vector<std::size_t> m_order; ///< The leaves from left to right.
    QStringList m_labels;             ///< In that order. Empty if there is no room for them.
    bool m_upright = true;            ///< Whether the labels fit side by side without being turned.
    std::vector<Merge> m_merges;      ///< By the lighter cluster. Entry 0 has the root twice.
};

} // namespace lloyd
