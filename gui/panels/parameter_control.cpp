#include "gui/panels/parameter_control.h"

#include "gui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>

namespace lloyd {

ParameterControl addControl(QFormLayout* form, const Parameter& parameter, const std::function<void(double)>& changed) {
    const QString label = QString::fromStdString(parameter.label), help = QString::fromStdString(parameter.help);
    const auto add = [&](QWidget* field, std::function<void(double)> show) {
        addField(form, label, field, help);
        return ParameterControl{&parameter, field, std::move(show)};
    };
    switch (parameter.type) {
    case Parameter::Type::Flag: {
        auto* box = new QCheckBox(label);
        box->setToolTip(help);
        form->addRow(box);
        QObject::connect(box, &QCheckBox::toggled, box, changed);
        return {&parameter, box, [box](double value) { box->setChecked(value != 0); }};
    }
    case Parameter::Type::Choice: {
        auto* box = new QComboBox;
        for (const Parameter::Choice& choice : parameter.choices) box->addItem(QString::fromStdString(choice.label));
        QObject::connect(box, &QComboBox::currentIndexChanged, box, changed);
        return add(box, [box](double value) { box->setCurrentIndex(static_cast<int>(value)); });
    }
    case Parameter::Type::Real: {
        // A spin box asks for room for its greatest value, which may have hundreds of digits.
        QDoubleSpinBox* box = makeDecimalBox(parameter.least, parameter.most, 6, parameter.step);
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, changed);
        return add(box, [box](double value) { showValue(box, value); });
    }
    case Parameter::Type::Whole: break;
    }
    const auto least = static_cast<int>(parameter.least), most = static_cast<int>(parameter.most);
    auto* slider = parameter.stops.empty()
                       ? nullptr
                       : new SliderBox(QString::fromStdString(parameter.key), least, most, parameter.stops);
    QSpinBox* box = slider ? slider->spinBox() : makeSpinBox(least, most);
    QObject::connect(box, &QSpinBox::valueChanged, box, changed);
    return add(slider ? static_cast<QWidget*>(slider) : box,
               [box](double value) { showValue(box, static_cast<int>(value)); });
}

} // namespace lloyd
