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
    /// A row of buttons: each one's text, and what it triggers.
    using Buttons = QList<std::pair<QString, QAction*>>;

    DataPanel(Document& document, const Buttons& forImage, const Buttons& forTable);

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
    int m_descriptionRow = 0;
};

} // namespace lloyd
