#pragma once

#include "compute/cluster/settings.h"

#include <concepts>
#include <functional>

namespace lloyd {

/// Declares a method's parameters as members of its own struct of options, one row for each. A parameter takes its type
/// from the member, and its default from the member's value in `defaults`.
template <typename Options>
class ParameterTable {
public:
    struct Row {
        template <typename T, typename Owner>
        Row(T Owner::* member, Parameter declared)
            : parameter(std::move(declared)),
              get([member](const Options& options) { return static_cast<double>(options.*member); }),
              set([member](Options& options, double value) { options.*member = static_cast<T>(value); }) {
            using enum Parameter::Type;
            parameter.type = std::same_as<T, bool> ? Flag
                             : std::is_enum_v<T>   ? Choice
                             : std::integral<T>    ? Whole
                                                   : Real;
            if (parameter.type == Flag) parameter.most = 1;
            if (parameter.type == Choice) parameter.most = static_cast<double>(parameter.choices.size() - 1);
        }

        Parameter parameter;
        std::function<double(const Options&)> get;
        std::function<void(Options&, double)> set;
    };

    ParameterTable(Options defaults, std::vector<Row> rows)
        : m_defaults(std::move(defaults)), m_rows(std::move(rows)) {}

    std::vector<Parameter> parameters() const {
        std::vector<Parameter> all;
        all.reserve(m_rows.size());
        for (const Row& row : m_rows) all.emplace_back(row.parameter).initial = row.get(m_defaults);
        return all;
    }

    Options read(const Settings& settings) const {
        Options options = m_defaults;
        for (const Row& row : m_rows) row.set(options, settings[row.parameter.key]);
        return options;
    }

    void write(const Options& options, Settings& settings) const {
        for (const Row& row : m_rows) settings.set(row.parameter.key, row.get(options));
    }

private:
    Options m_defaults;
    std::vector<Row> m_rows;
};

} // namespace lloyd
