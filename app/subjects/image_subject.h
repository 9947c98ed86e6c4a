#pragma once

#include "app/subjects/subject.h"

namespace lloyd {

/// An image. Its points are its distinct colours, weighted by their pixels, and k-means is its only method.
class ImageSubject : public Subject {
public:
    ImageSubject(DataRecipe source, Content host, const ImageForm& imageForm, std::shared_ptr<Backend> backend,
                 Pacer& pacer);

    QStringList notes() const override { return m_image.notes; }
    QString description() const override;
    QString columnName(std::size_t column) const override;
    std::vector<Argb> ownColors(std::span<const float> points) const override;
    QString pointText(std::span<const float> point, bool inFull) const override;
    bool sharesAxesWith(const Subject& other) const override { return recipe == other.recipe; }
    const LoadedImage* image() const override { return &m_image; }

    std::shared_ptr<const Dataset> hostPoints(Pacer& pacer) const override;
    Partition partitionOfItems(const Clusters& clusters, Pacer& pacer) const override;
    Outcome run(const RunRequest& request, const ImageSettings& imageSettings, Pacer& pacer) const override;

private:
    LoadedImage m_image;
    mutable std::shared_ptr<const Dataset> m_colors;
};

} // namespace lloyd
