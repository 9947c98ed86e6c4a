#pragma once

#include "compute/cluster/parameter.h"

#include <QFormLayout>

#include <functional>

namespace lloyd {

/// The row of a form that sets one parameter.
struct ParameterControl {
    const Parameter* parameter;
    QWidget* field;
    std::function<void(double)> show;
};

/// Adds a control of the kind that suits the parameter's type. It calls `changed` with each new value.
ParameterControl addControl(QFormLayout* form, const Parameter& parameter, const std::function<void(double)>& changed);

} // namespace lloyd
