#include "app/session/data.h"

#include <QFileInfo>

namespace lloyd {

QString titleOf(const DataRecipe& recipe) {
    if (const auto* file = std::get_if<ImageFile>(&recipe)) return QFileInfo(file->path).fileName();
    return std::holds_alternative<BlobRecipe>(recipe) ? "Gaussian blobs" : "Pasted image";
}

Content makeContent(const DataRecipe& recipe, Pacer& pacer) {
    if (const auto* blobs = std::get_if<BlobRecipe>(&recipe))
        return std::make_shared<const Dataset>(blobRows(*blobs), pacer);
    if (const auto* file = std::get_if<ImageFile>(&recipe)) return readImage(file->path, pacer);
    const auto& pasted = std::get<PastedImage>(recipe);
    const QImage image = pasted.encoded.isEmpty() ? pasted.image : QImage::fromData(pasted.encoded);
    if (image.isNull()) throw Error("The pasted image is damaged or too large. Try saving it and opening the file.");
    return adoptImage(image);
}

Data::Data(DataRecipe source, Content host, std::shared_ptr<Backend> backend, Pacer& pacer)
    : recipe(std::move(source)),
      content(std::move(host)),
      onGpu(backend->name() == "cuda"),
      deviceName(QString::fromStdString(backend->deviceName())),
      deviceDetails(QString::fromStdString(backend->details())),
      m_backend(std::move(backend)) {
    m_points = image() ? m_backend->loadImage(image()->pixels(), pacer)
                       : m_backend->load(std::get<std::shared_ptr<const Dataset>>(content), pacer);
    info = m_points->info();
    loadTimings = m_points->loadTimings();
}

QStringList Data::notes() const {
    if (image()) return image()->notes;
    QStringList result;
    for (const std::string& note : std::get<std::shared_ptr<const Dataset>>(content)->notes())
        result << QString::fromStdString(note);
    return result;
}

} // namespace lloyd
