#include "app/document/naming.h"

#include "app/document/document.h"

namespace lloyd {

void renameClusters(Document& document, const std::map<int, QString>& names) {
    Annotations next = document.annotations();
    for (const auto& [id, name] : names) next.styles[id].name = name;
    document.annotate(next, names.size() == 1 ? "Rename" : "Name Clusters");
}

void recolorCluster(Document& document, int id, std::optional<Argb> color) {
    Annotations next = document.annotations();
    next.styles[id].color = color;
    document.annotate(next, "Recolour");
}

} // namespace lloyd
