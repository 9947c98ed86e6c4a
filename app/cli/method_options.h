#pragma once

#include "app/cli/context.h"
#include "app/cli/option.h"
#include "compute/cluster/method.h"

#include <map>

namespace lloyd::cli {

/// The options of a command that clusters. They are made from the parameters of the methods that it offers.
class MethodOptions {
public:
    enum class Input {
        Table, ///< The effort follows the table's size unless options decide it.
        Image, ///< The quantizer chooses the effort, and can find k itself.
    };

    /// With several methods there is a --method, whose default is the first.
    MethodOptions(std::vector<const Method*> methods, Input input) : m_methods(std::move(methods)), m_input(input) {}

    /// A command's own options, with the required parameters before them and the others after.
    std::vector<Option> around(const std::vector<Option>& own);

    /// Gives a parameter its value as its option would, for a command that replaces that option.
    void give(const std::string& key, const std::string& text) { m_texts[key] = text; }

    /// Takes an option's value away from the method, for a command that gives it another meaning.
    std::optional<std::string> take(const std::string& key);
    bool given(const std::string& key) const { return m_texts.contains(key); }

    /// Throws a `UsageError` for a bad value or options that contradict each other, and an `Error` for a start file
    /// that is missing.
    Settings settings(const Context& context);

    /// The table of starting centres that was named, or empty. It is known once `settings` has been called.
    const std::string& startFile() const { return m_startFile; }

    /// The `k` centres of the start file, for data with these columns. Empty if there is no such file.
    std::vector<double> start(Context& context, int k, const std::vector<std::string>& columnNames) const;

    /// Sets the effort that suits the table's size, as far as the options leave it open.
    void chooseEffort(Settings& settings, const PointsInfo& table) const;

private:
    std::vector<Option> optionsOf(const Parameter& parameter);

    std::vector<const Method*> m_methods;
    Input m_input;
    int m_method = 0;
    std::map<std::string, std::string> m_texts;     ///< Option values by key, parsed once the method is known.
    std::map<std::string, std::string> m_spellings; ///< The option that gave each of those.
    std::string m_startFile;
};

} // namespace lloyd::cli
