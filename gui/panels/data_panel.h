#pragma once

#include "app/subjects/samples.h"

#include <QWidget>

#include <array>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace lloyd {

class Document;

/// Chooses the data: the recipe of blobs, a canvas, an image or a table.
class DataPanel : public QWidget {
    Q_OBJECT
public:
    explicit DataPanel(Document& document);

    /// Whether the panel offers other sources and the blobs' fields. Otherwise it only describes the data.
    void setOffersSources(bool offers);

Q_SIGNALS:
    /// The user has chosen another source, and this data is about to be opened.
    void sourceChosen(const lloyd::DataRecipe& recipe);

private:
    void addBlobFields();
    void showRecipe();
    void showBlobs();
    void describe();

    /// Applies `change` to the blobs and opens them. It does nothing while the panel is updating its own controls.
    void edit(const std::function<void(BlobRecipe&)>& change);

    Document* m_document;
    BlobRecipe m_blobs = defaultBlobs(2); ///< The blobs that were last asked for.
    DataRecipe m_image = samplePhoto();   ///< The image that was last shown.
    TableFile m_table = sampleTable();    ///< The table that was last shown.
    bool m_showing = false;
    bool m_offersSources = true;

    QFormLayout* m_form;
    QComboBox* m_source;
    QComboBox* m_shape = nullptr;
    QSpinBox* m_points = nullptr;
    QSpinBox* m_dimensions = nullptr;
    QSpinBox* m_count = nullptr;
    QSpinBox* m_seed = nullptr;
    std::array<QDoubleSpinBox*, 3> m_spreads{};
    QLabel* m_description;
    QCheckBox* m_standardize;
};

} // namespace lloyd
