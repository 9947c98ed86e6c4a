#pragma once

#include "app/session/run.h"
#include "app/tables/predict_reader.h"

#include <lloyd/distances.h>

namespace lloyd {

/// What a scene says to its reader, and asks of the window.
struct Lesson {
    QString title = {};
    QString tryThis = {}, notice = {};
    QString tab = {}; ///< The name of the tab to open on.
    bool compare = false;
    std::optional<Metric> metric = {}; ///< For the Distances tab.

    bool operator==(const Lesson&) const = default;
};

/// The content of a .lloyd file: see docs/scenes.md.
struct Scene {
    Setup setup; ///< Its backend is not stored, since it changes no result.
    Lesson lesson = {};
    std::optional<Model> model = {}; ///< The end of the run, where that was known.
    ModelColumns columns = {};       ///< With the model of a table, for `predict`: see `ModelColumns::of`.
};

/// The newest format that this program reads, and the one it writes.
constexpr int sceneVersion = 3;

/// Throws an `Error` that names the file and what is wrong with it. The data is checked when it is loaded.
Scene readScene(const QString& path);

/// The model in the scene read from `path`. Throws an `Error` if the scene has none, or is of an image.
TableModel tableModelOf(const Scene& scene, const QString& path);

/// The bytes for a file at `path`, to which a data file's path is made relative. Reads that file for its checksum.
QByteArray encodeScene(Scene scene, const QString& path, Pacer& pacer);

/// The bundled lessons' paths, in the order of a course.
QStringList lessonPaths();

} // namespace lloyd
