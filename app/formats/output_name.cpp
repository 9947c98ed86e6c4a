#include "app/formats/output_name.h"

#include "app/formats/palettes/palette_file.h"
#include "app/formats/registry.h"
#include "app/io/number_text.h"

#include <QFileInfo>

#include <algorithm>

namespace lloyd {
namespace {

/// The list is our own, since the system's database of file types differs from one machine to the next.
bool namesAFormat(const QString& suffix) {
    static const QStringList known =
        QString(
            // Tables, arrays and databases.
            "csv tsv tab psv xls xlsx xlsm xlsb xlt xltx ods fods numbers gnumeric slk dif parquet parq pq feather "
            "arrow "
            "arrows ipc orc avro npy npz mat mtx h5 hdf hdf5 h5ad loom zarr nc fits pkl pickle joblib pt pth "
            "safetensors "
            "onnx rds rda rdata sav dta sas7bdat xpt arff libsvm db sqlite sqlite3 duckdb dbf mdb accdb sql shp gpkg "
            // Structured text and documents.
            "json jsonl ndjson geojson bson cbor msgpack pb pftrace xml kml gpx yaml yml toml ini html htm md tex rtf "
            "doc docx odt ppt pptx odp pdf ps eps ipynb lloyd "
            // Compressed files and archives.
            "gz gzip bgz bz2 xz lz lz4 lzma zst zstd br sz snappy z zip 7z rar tar tgz tbz2 txz "
            // Pictures, palettes, films and point clouds.
            "png apng gif webp jpg jpeg jpe jfif jp2 jxl avif heic heif tif tiff bmp ico tga pbm pgm ppm pnm exr psd "
            "xcf "
            "svg svgz ai emf wmf gpl ase aco act pal hex css mp4 m4v mov avi mkv webm mpg mpeg ply pcd las laz obj stl")
            .split(' ');
    return known.contains(suffix);
}

bool anyIsText(const QStringList& suffixes) {
    static const QStringList text{"csv", "tsv", "json", "lloyd", "svg", "hex"};
    return std::ranges::any_of(suffixes, [](const QString& suffix) { return text.contains(suffix); });
}

} // namespace

QStringList suffixesOf(OutputKind kind) {
    switch (kind) {
    case OutputKind::Numbers: return {"csv", "tsv", "tab", "npy"};
    case OutputKind::Rows: return rowsSuffixes();
    case OutputKind::Palette: return paletteSuffixes();
    case OutputKind::Scene: return {"lloyd", "json"};
    case OutputKind::Trace: return {"json"};
    case OutputKind::Report: return {"html", "htm"};
    case OutputKind::Workbook: return {"xlsx"};
    case OutputKind::Folder: break;
    }
    return {};
}

QString suffixRefusal(const QString& path, const QStringList& suffixes) {
    const QFileInfo target(path);
    const QString suffix = target.suffix().toLower();
    const bool misleads = suffix == "txt" ? !anyIsText(suffixes) : namesAFormat(suffix) && !suffixes.contains(suffix);
    // A file in the place of a folder, or a folder in the place of a file, is left for the writer to report.
    if (!misleads || (suffixes.isEmpty() ? target.exists() : target.isDir())) return {};
    if (suffixes.isEmpty())
        return QString(R"(Cannot write "%1": this is a folder of files, and .%2 ends a file's name. Choose another.)")
            .arg(path, suffix);
    return QString(R"(Cannot write "%1": this cannot be saved as .%2. End the name in %3.)")
        .arg(path, suffix, anyOfSuffixes(suffixes));
}

} // namespace lloyd
