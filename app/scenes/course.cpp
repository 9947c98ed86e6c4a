#include "app/scenes/course.h"

#include "app/io/checksum.h"
#include "app/io/input_file.h"
#include "app/io/output_file.h"
#include "app/scenes/scene_data.h"

#include <QCollator>
#include <QDir>

#include <algorithm>

namespace lloyd {
namespace {

/// Returns false if a file has taken the name `to` meanwhile.
bool copyIfNew(const QString& from, const QString& to, Pacer& pacer) {
    QFile input(from);
    openInput(input);
    OutputFile output(to, pacer);
    output.requireRoom(static_cast<double>(input.size()));
    while (!input.atEnd()) {
        pacer.poll();
        const QByteArray bytes = input.read(1 << 20);
        if (bytes.isEmpty()) throw readError(from, input.errorString());
        output.write(bytes);
    }
    return output.commitIfNew();
}

QString copyInto(const QDir& folder, const QFileInfo& data, Pacer& pacer) {
    const QString checksum = checksumOf(data.filePath(), pacer);
    for (int number = 1;; ++number) {
        const QString name = data.fileName().insert(data.baseName().size(), number > 1 ? QString::number(-number) : "");
        const QFileInfo copy(folder.filePath(name));
        if (copy.isSymLink()) continue; // What it points to would stay behind when the folder travels.
        if (copy.exists()
                ? copy.isFile() && copy.size() == data.size() && checksumOf(copy.filePath(), pacer) == checksum
                : copyIfNew(data.filePath(), copy.filePath(), pacer))
            return copy.filePath();
    }
}

} // namespace

int Course::placeOf(const QString& path) const {
    const auto found = std::ranges::find(entries, path, &Entry::path);
    return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
}

Course builtInCourse() {
    Course course;
    for (const QString& path : lessonPaths()) course.entries.push_back({path, readScene(path).lesson});
    return course;
}

Course readCourse(const QString& folder, Pacer& pacer) {
    const QDir directory(folder);
    if (!directory.isReadable()) throw readError(folder, "there is no such folder, or no permission to read it");
    QStringList names = directory.entryList({"*.lloyd"}, QDir::Files);
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    std::ranges::stable_sort(names, order);
    Course course{directory.absolutePath()};
    for (const QString& name : std::as_const(names)) {
        pacer.poll();
        const QString path = directory.absoluteFilePath(name);
        try {
            Lesson lesson = readSceneWithData(path, pacer).lesson;
            if (lesson.title.isEmpty()) lesson.title = QFileInfo(name).completeBaseName();
            course.entries.push_back({path, lesson});
        } catch (const Error& error) {
            course.faults << error.what();
        }
    }
    if (names.isEmpty()) throw readError(folder, "it is a folder with no lessons, which are files named *.lloyd");
    if (course.entries.empty()) throw Error(course.faults.join('\n').toStdString());
    return course;
}

Scene readSceneWithData(const QString& path, Pacer& pacer) {
    Scene scene = readScene(path);
    const DataState state = checkData(scene, pacer);
    if (state == DataState::AsSaved) return scene;
    throw readError(path, QString(state == DataState::Missing ? "its data, \"%1\", is missing"
                                                              : "its data, \"%1\", has changed since it was saved")
                              .arg(fileOf(scene.setup.recipe)->path));
}

void keepDataIn(const QString& folder, Scene& scene, Pacer& pacer) {
    DataFile* file = fileOf(scene.setup.recipe);
    if (!file || file->path.startsWith(':')) return;
    const QFileInfo data(file->path);
    const bool inside = data.canonicalFilePath().startsWith(QDir(folder).canonicalPath() + '/');
    file->path = inside ? data.canonicalFilePath() : copyInto(folder, data, pacer);
    changeParents(scene.setup, [&](Setup& parent) { *fileOf(parent.recipe) = *file; });
}

} // namespace lloyd
