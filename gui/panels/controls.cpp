#include "gui/panels/controls.h"

#include <QAction>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QSlider>

#include <algorithm>

namespace lloyd {
namespace {

constexpr QMargins panelMargins(10, 6, 10, 8);

} // namespace

QSpinBox* makeSpinBox(int minimum, int maximum) {
    auto* box = new QSpinBox;
    box->setRange(minimum, maximum);
    box->setKeyboardTracking(false);
    box->setGroupSeparatorShown(true);
    return box;
}

QDoubleSpinBox* makeDecimalBox(double minimum, double maximum, int decimals, double step) {
    auto* box = new QDoubleSpinBox;
    box->setDecimals(decimals);
    box->setRange(minimum, maximum);
    box->setSingleStep(step);
    box->setKeyboardTracking(false);
    return box;
}

void showValue(QSpinBox* box, int value) {
    if (box->value() != value) box->setValue(value);
}

void showValue(QDoubleSpinBox* box, double value) {
    if (box->textFromValue(box->value()) != box->textFromValue(value)) box->setValue(value);
}

QLabel* makeTextLabel(const QString& objectName) {
    auto* label = new QLabel;
    label->setObjectName(objectName);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QPushButton* makeButton(QAction* action) {
    auto* button = new QPushButton(action->text().remove('&'));
    button->setAccessibleName(button->text());
    button->setToolTip(action->toolTip());
    button->setEnabled(action->isEnabled());
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    return button;
}

void addCheckBox(QBoxLayout* layout, QAction* action) {
    auto* box = new QCheckBox(action->text().remove('&'));
    layout->addWidget(box);
    box->setToolTip(action->toolTip());
    const auto mirror = [box, action] {
        box->setChecked(action->isChecked());
        box->setVisible(action->isVisible());
    };
    QObject::connect(box, &QCheckBox::clicked, action, &QAction::trigger);
    QObject::connect(action, &QAction::changed, box, mirror);
    mirror();
}

QVBoxLayout* makeColumn(QWidget* parent) {
    auto* column = new QVBoxLayout(parent);
    column->setContentsMargins(panelMargins);
    return column;
}

QFormLayout* makeForm(QWidget* parent) {
    auto* form = new QFormLayout(parent);
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setVerticalSpacing(5);
    form->setContentsMargins(panelMargins);
    return form;
}

void addField(QFormLayout* form, const QString& label, QWidget* field, const QString& toolTip) {
    form->addRow(label, field);
    field->setToolTip(toolTip);
    form->labelForField(field)->setToolTip(toolTip);
    if (!field->layout()) field->setAccessibleName(label);
}

SliderBox::SliderBox(const QString& name, int minimum, int maximum, std::vector<int> stops)
    : m_spinBox(makeSpinBox(minimum, maximum)) {
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setRange(0, static_cast<int>(stops.size()) - 1);
    slider->setPageStep(1);
    slider->setAccessibleName(name + " slider");
    m_spinBox->setAccessibleName(name);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(slider, 1);
    layout->addWidget(m_spinBox);

    connect(m_spinBox, &QSpinBox::valueChanged, slider, [slider, stops](int value) {
        const QSignalBlocker quiet(slider);
        slider->setValue(static_cast<int>(std::ranges::lower_bound(stops, value) - stops.begin()));
    });
    connect(slider, &QSlider::valueChanged, m_spinBox,
            [this, stops = std::move(stops)](int index) { m_spinBox->setValue(stops[index]); });
}

} // namespace lloyd
