#pragma once

#include "app/runs/run.h"
#include "app/scenes/view.h"
#include "app/tables/model_columns.h"
#include "compute/cluster/prediction.h"

namespace lloyd {

/// What a scene says to its reader, and asks of the window.
struct Lesson {
    QString title = {};
    QString tryThis = {}, notice = {};
    bool compare = false; ///< Whether to run the Compare of the scene's page once the run has ended.
    /// The ids of the controls that Present mode shows: see docs/scenes.md. Without a list it shows the usual ones.
    std::optional<QStringList> controls = {};

    bool operator==(const Lesson&) const = default;
};

/// The newest format that this program reads, and the one it writes.
constexpr int sceneVersion = 4;

/// The content of a .lloyd file: see docs/scenes.md.
struct Scene {
    Setup setup; ///< The backend is not stored, since it changes no result.
    Lesson lesson = {};
    SceneView view = {};
    std::optional<FittedModel> model = {}; ///< Present if the run had finished.
    ModelColumns columns = {};             ///< With the model of a table, for `predict`: see `ModelColumns::of`.

    // What `readScene` found in the file. `encodeScene` does not use them.
    QString checksum = {}; ///< The SHA-256 of the data file. A built-in sample needs none.
    int version = sceneVersion;
};

/// Throws an `Error` that names the file and what is wrong with it. It does not look at the data's file: call
/// `checkData` before running the scene.
Scene readScene(const QString& path);

/// The bytes for a file at `path`, to which a data file's path is made relative. Reads that file for its checksum.
/// The scene's recipe must be complete: see `withDecisions`.
QByteArray encodeScene(Scene scene, const QString& path, Pacer& pacer);

/// The bundled lessons' paths, in the order of a course.
QStringList lessonPaths();

} // namespace lloyd
