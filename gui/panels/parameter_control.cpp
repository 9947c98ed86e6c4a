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
    const double most = std::min(parameter.most, parameter.mostInWindow);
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
        QDoubleSpinBox* box = makeNumberBox(parameter.automatic ? 0 : parameter.least, most, parameter.step);
        if (parameter.automatic) box->setSpecialValueText("Auto");
        QObject::connect(box, &QDoubleSpinBox::valueChanged, box, changed);
        return add(box, [box](double value) { showValue(box, value); });
    }
    case Parameter::Type::Whole: break;
    }
    // An automatic value stands one step below the least.
    const auto low = static_cast<int>(parameter.least) - (parameter.automatic ? 1 : 0), high = static_cast<int>(most);
    auto* slider = parameter.stops.empty()
                       ? nullptr
                       : new SliderBox(parameter.key == "k" ? "k" : label, low, high, parameter.stops);
    QSpinBox* box = slider ? slider->spinBox() : makeSpinBox(low, high);
    if (parameter.automatic) box->setSpecialValueText("Auto");
    QObject::connect(box, &QSpinBox::valueChanged, box,
                     [changed, least = parameter.least](int value) { changed(value < least ? 0 : value); });
    return add(slider ? static_cast<QWidget*>(slider) : box,
               [box, low](double value) { showValue(box, std::max(low, static_cast<int>(value))); });
}

} // namespace lloyd
