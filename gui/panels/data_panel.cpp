#include "gui/panels/data_panel.h"

#include "app/session/session.h"
#include "gui/format.h"
#include "gui/panels/controls.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>

namespace lloyd {
namespace {

enum Source { Blobs, Image };

double spreadAlong(const BlobRecipe& recipe, std::size_t axis) {
    const std::vector<double> spread = recipe.spread.empty() ? defaultSpread(recipe.dimensions) : recipe.spread;
    return spread[std::min(axis, spread.size() - 1)];
}

/// What the user has left at its default becomes the new default.
void setDimensions(BlobRecipe& recipe, std::size_t dimensions) {
    const BlobRecipe before = defaultBlobs(recipe.dimensions), after = defaultBlobs(dimensions);
    if (recipe.points == before.points) recipe.points = after.points;
    if (recipe.spread == before.spread) recipe.spread = after.spread;
    if (recipe.spread.size() > dimensions) recipe.spread.resize(dimensions);
    recipe.dimensions = dimensions;
}

} // namespace

ImageFile samplePhoto() {
    return {":/samples/coffee.png"};
}

DataPanel::DataPanel(Session& session, QAction* openImage)
    : m_session(&session),
      m_form(makeForm(this)),
      m_source(new QComboBox),
      m_description(makeTextLabel("image description")) {
    m_source->addItems({"Gaussian blobs", "Image"});
    addField(m_form, "Source", m_source, "What to cluster. An image can also be dropped on the window, or pasted.");
    connect(m_source, &QComboBox::activated, this, [this](int source) {
        if ((source == Blobs) != std::holds_alternative<BlobRecipe>(m_session->recipe()))
            m_session->open(source == Blobs ? DataRecipe(m_blobs) : m_image);
    });
    addBlobFields();

    m_firstImageRow = m_form->rowCount();
    m_form->addRow(m_description);
    m_form->addRow(makeButton(openImage));

    connect(&session, &Session::setupChanged, this, &DataPanel::showRecipe);
    showRecipe();
}

void DataPanel::addBlobFields() {
    auto* points = new SliderBox("Number of points", 1, 100'000'000,
                                 {600, 1'200, 3'000, 10'000, 30'000, 100'000, 300'000, 1'000'000, 3'000'000, 10'000'000,
                                  30'000'000, 100'000'000});
    m_points = points->spinBox();
    m_points->setStepType(QSpinBox::AdaptiveDecimalStepType);
    m_dimensions = makeSpinBox(2, 1024);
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
    addField(m_form, "Points", points, "How many points there are, in all blobs together.");
    addField(m_form, "Dimensions", m_dimensions, "Beyond three, all are clustered and the first three are drawn.");
    addField(m_form, "Blobs", m_count, "How many blobs the points are drawn from. Their centres lie within ±35 units.");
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
    change(m_blobs);
    m_session->open(m_blobs);
}

void DataPanel::showRecipe() {
    const auto* blobs = std::get_if<BlobRecipe>(&m_session->recipe());
    m_source->setCurrentIndex(blobs ? Blobs : Image);
    for (int row = 1; row < m_form->rowCount(); ++row)
        m_form->setRowVisible(row, (row < m_firstImageRow) == (blobs != nullptr));
    if (!blobs) return describeImage();
    m_blobs = *blobs;
    showBlobs();
}

void DataPanel::showBlobs() {
    const QScopedValueRollback showing(m_showing, true);
    showValue(m_points, static_cast<int>(m_blobs.points));
    showValue(m_dimensions, static_cast<int>(m_blobs.dimensions));
    showValue(m_count, m_blobs.blobs);
    showValue(m_seed, static_cast<int>(m_blobs.seed));
    for (std::size_t axis = 0; axis < m_spreads.size(); ++axis) {
        showValue(m_spreads[axis], spreadAlong(m_blobs, axis));
        m_spreads[axis]->setVisible(axis < m_blobs.dimensions);
    }
}

void DataPanel::describeImage() {
    QString text = titleOf(m_session->recipe());
    if (const Run* run = m_session->run(); run && run->data->recipe == m_session->recipe()) {
        m_image = run->data->recipe;
        const QSize size = run->data->image()->image.size();
        text += '\n' + formatCount(size.width()) + " × " + formatCount(size.height()) + " pixels\n" +
                formatCount(static_cast<double>(run->data->info.rows), "distinct colour");
    }
    m_description->setText(text);
}

} // namespace lloyd
