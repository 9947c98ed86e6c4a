#pragma once

#include "app/scenes/scene.h"

namespace lloyd {

/// The scenes of one folder, in the order of their files' names.
struct Course {
    struct Entry {
        QString path;
        Lesson lesson; ///< Its title is the file's name if the scene has none.
    };

    QString folder = {}; ///< Empty for the built-in lessons.
    std::vector<Entry> entries = {};
    QStringList faults = {}; ///< A sentence for each file that was left out.

    /// The place of the entry with this path, or -1.
    int placeOf(const QString& path) const;
};

Course builtInCourse();

/// Reads every scene in a folder and checks its data. Numbers in names count by their value, so 2 comes before 10.
/// Throws an `Error` if no scene there can be opened.
Course readCourse(const QString& folder, Pacer& pacer);

/// A scene that is ready to run. Throws an `Error` if its data has moved or changed.
Scene readSceneWithData(const QString& path, Pacer& pacer);

/// Copies the scene's data file into `folder`, unless it is built in or lies there already, and has the scene name the
/// copy. An equal file of the same name is shared, and no other is replaced.
void keepDataIn(const QString& folder, Scene& scene, Pacer& pacer);

} // namespace lloyd
