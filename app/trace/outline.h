#pragma once

#include <QPoint>

#include <vector>

namespace lloyd {

/// A point of an outline. Its coordinates are whole tenths, so that shapes which share a node agree on it exactly.
struct Node {
    static constexpr int perUnit = 10;

    QPoint at;
    bool isHandle = false;

    static Node of(QPointF point, bool isHandle = false) { return {(point * perUnit).toPoint(), isHandle}; }
    QPointF point() const { return QPointF(at) / perUnit; }
};

/// Straight lines and cubic Bézier curves. A curve has two handles between its ends, so an outline can be reversed node
/// by node. It is closed if it ends where it starts.
using Outline = std::vector<Node>;

/// Calls `line(to)` or `curve(firstHandle, secondHandle, to)` for each segment after the outline's first node.
void forSegments(const Outline& outline, const auto& line, const auto& curve) {
    for (std::size_t i = 1; i < outline.size(); i += outline[i].isHandle ? 3 : 1)
        if (outline[i].isHandle)
            curve(outline[i], outline[i + 1], outline[i + 2]);
        else
            line(outline[i]);
}

} // namespace lloyd
