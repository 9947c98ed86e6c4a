#include "app/formats/delimited.h"
#include "app/formats/npy_reader.h"
#include "app/tables/npy_header.h"

namespace lloyd {
namespace {

Table read(Input& input, const TableOptions& options, Pacer& pacer) {
    const auto file = std::make_shared<FileBytes>(input.stream());
    if (!file->complete()) checkNpyFits(*file, options);
    pacer.poll();
    file->readRest(pacer);
    return readNpy(file, options);
}

/// A preview needs the whole file, because the first rows of an array in Fortran order lie all over it.
TablePreview preview(Input& input, const TableOptions& options, Pacer& pacer) {
    if (input.depth() == 0) return previewNpy(input.mapped(), options);
    const auto file = std::make_shared<FileBytes>(input.stream());
    file->readRest(pacer);
    TablePreview preview = previewNpy(file->bytes(), options);
    keepAlive(preview, file);
    return preview;
}

} // namespace

Format arrayFormat() {
    return {"NumPy array",
            {"npy"},
            [](Input& input, Pacer&) { return input.start().starts_with(npyMagic); },
            read,
            preview};
}

} // namespace lloyd
