#pragma once

#include "app/scenes/scene.h"

// Whether a scene's data file is still the one that the scene was saved from.

namespace lloyd {

enum class DataState { AsSaved, Missing, Changed };

/// Reads the file that the scene's recipe names, if it names one, and compares its checksum. If it is as saved, or is a
/// pasted image, the scene is made ready to run. To look elsewhere, change the recipe's path first.
DataState checkData(Scene& scene, Pacer& pacer);

/// The scene's settings, columns and page, for a file that has changed. What belongs to the old data is left out: the
/// result, the edits by hand, the place in the run, the cameras, the lesson, the names of clusters and any choice of
/// rows.
Scene forChangedData(const Scene& scene);

/// Calls `change` on a copy of each setup that `setup` is a part of, and makes the copies its parents.
void changeParents(Setup& setup, const std::function<void(Setup&)>& change);

} // namespace lloyd
