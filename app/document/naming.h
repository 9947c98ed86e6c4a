#pragma once

#include "app/runs/annotations.h"

namespace lloyd {

class Document;

// Each function is one undo step, and does nothing unless `Document::canName`. Clusters go by their ids.

/// An empty name takes the name away.
void renameClusters(Document& document, const std::map<int, QString>& names);

/// Without a `color`, the cluster gets its usual one back.
void recolorCluster(Document& document, int id, std::optional<Argb> color);

} // namespace lloyd
