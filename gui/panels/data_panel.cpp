#include "gui/panels/data_panel.h"

#include "app/document/document.h"
#include "app/document/parts.h"
#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QScopedValueRollback>

namespace lloyd {
namespace {

enum Source { Blobs, Painted, Image, Tabular };

Source sourceOf(const DataRecipe& recipe) {
    if (blobsOf(recipe)) return Blobs;
    if (std::holds_alternative<Painting>(recipe)) return Painted;
    return std::holds_alternative<TableFile>(recipe) ? Tabular : Image;
}

double spreadAlong(const BlobRecipe& recipe, std::size_t axis) {
    const std::vector<double> spread = recipe.spread.empty() ? defaultSpread(recipe.dimensions) : recipe.spread;
    return spread[std::min(axis, spread.size() - 1)];
}

/// Sets the dimensions. Values that were at the old dimensions' defaults take the new defaults.
void setDimensions(BlobRecipe& recipe, std::size_t dimensions) {
    const BlobRecipe before = defaultBlobs(recipe.dimensions), after = defaultBlobs(dimensions);
    if (recipe.points == before.points) recipe.points = after.points;
    if (recipe.spread == before.spread) recipe.spread = after.spread;
    if (recipe.spread.size() > dimensions) recipe.spread.resize(dimensions);
    recipe.dimensions = dimensions;
}

/// The usual six wide blobs would run together as rings or moons, so those start as two narrow ones.
void takeShape(BlobRecipe& recipe, Shape shape) {
    const auto isCurved = [](Shape each) { return each == Shape::Rings || each == Shape::Moons; };
    if (isCurved(shape) && !isCurved(recipe.shape)) {
        recipe.blobs = 2;
        for (double& spread : recipe.spread) spread = std::min(spread, 1.5);
    }
    recipe.shape = shape;
}

} // namespace

DataPanel::DataPanel(Document& document)
    : m_document(&document),
      m_form(makeForm(nullptr)),
      m_source(new QComboBox),
      m_description(makeTextLabel("image description")),
      m_standardize(makeStandardizeBox("Standardize the columns")) {
    m_source->addItems({"Gaussian blobs", "Canvas to paint", "Image", "Table"});
    addField(m_form, "Source", m_source,
             "What to cluster. An image, a table or a scene can also be dropped on the window.");
    connect(m_source, &QComboBox::activated, this, [this](int source) {
        if (source == sourceOf(m_document->recipe())) return;
        const DataRecipe recipe = std::array<DataRecipe, 4>{m_blobs, Painting(), m_image, m_table}[source];
        Q_EMIT sourceChosen(recipe);
        m_document->open(recipe);
    });
    addBlobFields();

    // The description stays out of the form: Qt 6.4 writes out of bounds if a form has a hidden row and one that wraps.
    QVBoxLayout* column = makeColumn(this);
    m_form->setContentsMargins({});
    column->addLayout(m_form);
    column->addWidget(m_description);
    column->addWidget(m_standardize);
    connect(m_standardize, &QCheckBox::clicked, this, [this](bool on) {
        TableOptions options = std::get<TableFile>(m_document->recipe()).options.withoutDecisions();
        options.standardize = on;
        changeOptions(*m_document, options);
    });

    connect(&document, &Document::setupChanged, this, &DataPanel::showRecipe);
    showRecipe();
}

void DataPanel::setOffersSources(bool offers) {
    m_offersSources = offers;
    showRecipe();
}

void DataPanel::addBlobFields() {
    auto* points = new SliderBox("Number of points", 1, 100'000'000,
                                 {600, 1'200, 3'000, 10'000, 30'000, 100'000, 300'000, 1'000'000, 3'000'000, 10'000'000,
                                  30'000'000, 100'000'000});
    m_points = points->spinBox();
    m_points->setStepType(QSpinBox::AdaptiveDecimalStepType);
    m_dimensions = makeSpinBox(2, 4096);
    m_count = makeSpinBox(1, 1024);
    m_seed = makeSpinBox(0, 999'999'999);
    auto* spreads = new QWidget;
    auto* row = new QHBoxLayout(spreads);
    row->setContentsMargins({});
    row->setSpacing(3);
    for (std::size_t axis = 0; axis < m_spreads.size(); ++axis) {
        QDoubleSpinBox* box = m_spreads[axis] = makeDecimalBox(0, 99, 2, 0.25);
        box->setAccessibleName(QString("Spread along ") + "xyz"[axis]);
        box->setMinimumWidth(box->sizeHint().width() * 7 / 8);
        row->addWidget(box);
        connect(box, &QDoubleSpinBox::valueChanged, this, [this, axis](double value) {
            edit([&](BlobRecipe& recipe) {
                std::vector<double> spread(std::min(recipe.dimensions, m_spreads.size()));
                for (std::size_t j = 0; j < spread.size(); ++j) spread[j] = j == axis ? value : spreadAlong(recipe, j);
                recipe.spread = spread;
            });
        });
    }
    m_shape = new QComboBox;
    // In the order of `Shape`.
    m_shape->addItems({"Round", "Stretched", "Unequal variance", "Unequal sizes", "Rings", "Moons", "No structure",
                       "In a row", "Bytes, 0 to 254"});
    connect(m_shape, &QComboBox::currentIndexChanged, this,
            [this](int index) { edit([&](BlobRecipe& recipe) { takeShape(recipe, static_cast<Shape>(index)); }); });
    addField(m_form, "Shape", m_shape, "How the blobs lie. All but the first show a way in which k-means can fail.");
    addField(m_form, "Points", points, "How many points there are, in all blobs together.");
    addField(m_form, "Dimensions", m_dimensions, "Beyond three, all are clustered and the first three are drawn.");
    addField(m_form, "Blobs", m_count,
             "How many blobs the points are drawn from. Round ones have centres within ±35 units.");
    addField(m_form, "Spread σ", spreads,
             "The standard deviation along x, y and z, in the axes' units. The last serves for any further axes.");
    addField(m_form, "Data seed", m_seed, "The same seed gives the same points.");

    const auto bind = [this](QSpinBox* box, void (*set)(BlobRecipe&, int)) {
        connect(box, &QSpinBox::valueChanged, this,
                [this, set](int value) { edit([&](BlobRecipe& recipe) { set(recipe, value); }); });
    };
    bind(m_points, [](BlobRecipe& recipe, int value) { recipe.points = value; });
    bind(m_dimensions, [](BlobRecipe& recipe, int value) { setDimensions(recipe, value); });
    bind(m_count, [](BlobRecipe& recipe, int value) { recipe.blobs = value; });
    bind(m_seed, [](BlobRecipe& recipe, int value) { recipe.seed = value; });
}

void DataPanel::edit(const std::function<void(BlobRecipe&)>& change) {
    if (m_showing) return;
    BlobRecipe blobs = m_blobs;
    change(blobs);
    const std::vector<Stroke>& strokes = strokesOf(m_document->recipe());
    m_document->open(strokes.empty() || blobs.dimensions != 2 ? DataRecipe(blobs) : Painting{blobs, strokes});
}

void DataPanel::showRecipe() {
    const BlobRecipe* blobs = blobsOf(m_document->recipe());
    const Source source = sourceOf(m_document->recipe());
    if (const auto* table = std::get_if<TableFile>(&m_document->recipe()))
        m_standardize->setChecked(
            table->options.standardize.value_or(m_document->run() && m_document->run()->subject->standardized()));
    m_source->setCurrentIndex(source);
    const bool editsBlobs = blobs && m_offersSources;
    m_form->setRowVisible(m_source, m_offersSources);
    for (int row = 1; row < m_form->rowCount(); ++row) m_form->setRowVisible(row, editsBlobs);
    m_description->setVisible(!blobs);
    m_standardize->setVisible(source == Tabular);
    if (!blobs) return describe();
    if (!editsBlobs) return;
    m_blobs = *blobs;
    showBlobs();
}

void DataPanel::showBlobs() {
    const QScopedValueRollback showing(m_showing, true);
    m_shape->setCurrentIndex(static_cast<int>(m_blobs.shape));
    for (QWidget* field : QList<QWidget*>{m_count, m_spreads[0]->parentWidget()})
        m_form->setRowVisible(field, m_blobs.shape != Shape::Uniform && m_blobs.shape != Shape::Bytes);
    showValue(m_points, static_cast<int>(m_blobs.points));
    showValue(m_dimensions, static_cast<int>(m_blobs.dimensions));
    showValue(m_count, m_blobs.blobs);
    showValue(m_seed, static_cast<int>(m_blobs.seed));
    for (std::size_t axis = 0; axis < m_spreads.size(); ++axis) {
        showValue(m_spreads[axis], spreadAlong(m_blobs, axis));
        m_spreads[axis]->setVisible(axis < m_blobs.dimensions);
    }
}

void DataPanel::describe() {
    QString text = titleOf(m_document->recipe());
    if (const Run* run = m_document->run(); run && run->subject->recipe == m_document->recipe()) {
        text = run->subject->description();
        if (isImage(run->subject->recipe)) m_image = run->subject->recipe;
        if (const auto* table = std::get_if<TableFile>(&run->subject->recipe)) m_table = *table;
    }
    m_description->setText(text);
}

} // namespace lloyd
