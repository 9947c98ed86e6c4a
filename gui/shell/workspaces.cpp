#include "gui/shell/workspaces.h"

namespace lloyd {

const WorkspaceInfo& infoOf(Workspace workspace) {
    static const std::array<WorkspaceInfo, allWorkspaces.size()> infos{{
        {.title = "&Learn",
         .icon = "mortarboard",
         .toolTip = "Watch and steer every step of a method, on blobs, in a lesson or on any data.",
         .pages = {"points", "image", "side-by-side", "seeds", "choose-k", "distances", "streams", "methods"},
         .panels = {"Data", "Clustering", "Clusters", "Timing", "Convergence"},
         .manualPage = "window.md"},
        {.title = "&Explore",
         .icon = "table",
         .toolTip = "Find the groups in a table, see what they are, and export them.",
         .pages = {"points", "choose-k", "profiles", "distances", "methods"},
         .panels = {"Data", "Clustering", "Clusters", "Timing"},
         .manualPage = "tables.md"},
        {.title = "&Quantize",
         .icon = "palette",
         .toolTip = "Reduce a photo to a few colours, and export it or its palette.",
         .pages = {"points", "image"},
         .panels = {"Data", "Clustering", "Clusters", "Timing"},
         .manualPage = "images.md"},
    }};
    return infos.at(static_cast<std::size_t>(workspace));
}

Workspace workspaceFor(const DataRecipe& recipe) {
    if (isTable(recipe)) return Workspace::Explore;
    return isImage(recipe) ? Workspace::Quantize : Workspace::Learn;
}

QList<QList<ToolInfo>> toolGroups() {
    using enum Workspace;
    return {
        {{"Open", "folder2-open", "Open"},
         {"Paste Image", "clipboard", "Paste", {Quantize}},
         {"Save Scene", "save", "Save"},
         {"Undo", "arrow-counterclockwise", ""},
         {"Redo", "arrow-clockwise", ""}},
        {{"Columns and Format", "layout-three-columns", "Columns", {Explore}},
         {"Run", "arrow-repeat", "Run", {Learn, Explore}},
         {"Next Seed", "dice-5", "Next Seed", {Learn}},
         {"Improve", "stars", "Improve", {Learn}},
         {"Pin This Run", "pin-angle", "Pin", {Learn}},
         {"Map of the Rows", "map", "Map", {Explore}},
         {"Label Map", "layers-half", "Label Map", {Quantize}},
         {"Quantize Many Files", "images", "Many Files", {Quantize}}},
        {{"Present", "easel", "Present", {Learn}},
         {"Export Rows with Cluster", "file-earmark-spreadsheet", "Export Rows", {Explore}},
         {"Export Report", "file-earmark-text", "Report", {Explore}},
         {"Export Image", "file-earmark-image", "Export Image", {Quantize}},
         {"Export Palette", "palette2", "Export Palette", {Quantize}},
         {"Export", "box-arrow-up", "Export"},
         {"Manual", "question-circle", ""}},
    };
}

} // namespace lloyd
