#include "app/scenes/scene_data.h"

#include "app/io/checksum.h"
#include "app/scenes/migration.h"

#include <QFileInfo>

namespace lloyd {

DataState checkData(Scene& scene, Pacer& pacer) {
    if (auto* pasted = std::get_if<PastedImage>(&scene.setup.recipe))
        *pasted = migratedPaste(*pasted, scene.version, pacer);
    DataFile* file = fileOf(scene.setup.recipe);
    if (!file) return DataState::AsSaved;
    const QFileInfo info(file->path);
    if (!info.exists()) return DataState::Missing;
    const QDateTime modified = info.lastModified();
    const bool builtIn = scene.checksum.isEmpty() && file->path.startsWith(":/");
    if (!builtIn && checksumOf(file->path, pacer) != scene.checksum) return DataState::Changed;
    file->verified = modified;
    changeParents(scene.setup, [&](Setup& parent) { *fileOf(parent.recipe) = *file; });
    if (auto* table = std::get_if<TableFile>(&scene.setup.recipe); table && !table->options.reading) {
        const TableReading reading = migratedReading(*table, scene.version, pacer);
        table->options.preparation = migratedPreparation(*table, reading, pacer);
        table->options.reading = reading;
    }
    return DataState::AsSaved;
}

Scene forChangedData(const Scene& scene) {
    Scene fresh{.setup = scene.setup, .view = scene.view};
    Setup& setup = fresh.setup;
    setup.recipe = withoutDecisions(setup.recipe);
    if (auto* table = std::get_if<TableFile>(&setup.recipe); table && table->options.columns.empty())
        table->options.columns = scene.columns.choice();
    setup.settings = setup.editedSettings();
    // A given start, as from --init FILE, is a setting. It is stored as the one edit, in the place of seeding.
    if (setup.edits.size() != 1 || setup.edits.front().after >= 0) setup.edits.clear();
    setup.annotations = {};
    setup.parent = nullptr;
    setup.position = Setup::atEnd;
    setup.playing = false;
    fresh.view.cameras.clear();
    return fresh;
}

void changeParents(Setup& setup, const std::function<void(Setup&)>& change) {
    for (Setup* part = &setup; part->parent;) {
        const auto parent = std::make_shared<Setup>(*part->parent);
        change(*parent);
        part->parent = parent;
        part = parent.get();
    }
}

} // namespace lloyd
