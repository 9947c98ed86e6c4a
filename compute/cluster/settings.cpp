#include "compute/cluster/settings.h"

#include "compute/cluster/method.h"
#include "compute/core/text.h"

#include <sstream>

namespace lloyd {

Settings::Settings(const Method& method) : m_method(&method) {
    for (const Parameter& parameter : method.parameters) m_values.push_back(parameter.initial);
}

void Settings::setMethod(const Method& method) {
    Settings next(method);
    next.seed = seed;
    if (k() > 0) next.setK(k());
    *this = next;
}

double Settings::operator[](std::string_view key) const {
    const Parameter* parameter = m_method->parameter(key);
    return parameter ? m_values[parameter - m_method->parameters.data()] : 0;
}

void Settings::set(std::string_view key, double value) {
    if (const Parameter* parameter = m_method->parameter(key))
        m_values[parameter - m_method->parameters.data()] = value;
}

bool Settings::tunes(const Settings& before) const {
    if (m_method != before.m_method || seed != before.seed) return false;
    for (std::size_t i = 0; i < m_values.size(); ++i)
        if (m_values[i] != before.m_values[i] && !m_method->parameters[i].tunes) return false;
    return m_values != before.m_values;
}

void Settings::check() const {
    for (const Parameter& parameter : m_method->parameters) {
        const double value = (*this)[parameter.key];
        if ((value >= parameter.least && value <= parameter.most) || (parameter.automatic && value == 0)) continue;
        std::ostringstream message;
        message << parameter.key << " is " << value << ", but must be from " << parameter.least << " to ";
        parameter.type == Parameter::Type::Real ? message << parameter.most
                                                : message << grouped(static_cast<std::uint64_t>(parameter.most));
        throw Error(message.str() + ".");
    }
}

} // namespace lloyd
