#include "app/cli/method_options.h"

#include "app/cli/report.h"
#include "app/formats/start_reader.h"
#include "app/io/input_file.h"

#include <QFile>

namespace lloyd::cli {
namespace {

using enum Parameter::Type;

std::string optionName(std::string key) {
    std::ranges::replace(key, '_', '-');
    return std::string(key.size() == 1 ? 1 : 2, '-').append(key);
}

QStringList choiceNames(const Parameter& parameter) {
    QStringList names;
    for (const Parameter::Choice& choice : parameter.choices) names << QString::fromStdString(choice.name);
    return names;
}

/// What stands for the value in the help.
std::string placeholderOf(const Parameter& parameter) {
    if (parameter.type == Choice)
        return choiceNames(parameter).join('|').toStdString() + (parameter.takesFile ? "|FILE" : "");
    return parameter.type == Flag ? "" : parameter.type == Real ? "X" : parameter.key == "k" ? "K" : "N";
}

std::string defaultOf(const Parameter& parameter) {
    return parameter.type == Choice ? parameter.choices[static_cast<std::size_t>(parameter.initial)].name
                                    : rounded(parameter.initial, 10);
}

std::string helpOf(const Parameter& parameter, MethodOptions::Input input) {
    std::string help = parameter.help.substr(0, parameter.help.size() - 1);
    if (parameter.takesFile) help += ". A FILE is a table of k starting centres";
    if (parameter.type == Flag || parameter.required) return help;
    if (parameter.automatic && parameter.initial == 0) return help + " (default: chosen from the data)";
    if (!parameter.effort) return help + " (default " + defaultOf(parameter) + ")";
    return help + (input == MethodOptions::Input::Table ? " (default: by the table's size)"
                                                        : " (default: as many as quality needs)");
}

double parse(const Parameter& parameter, const std::string& text) try {
    if (parameter.type == Choice) return parseChoice(text, choiceNames(parameter));
    if (parameter.type != Real)
        return static_cast<double>(
            parseWhole(text, static_cast<std::uint64_t>(parameter.least), static_cast<std::uint64_t>(parameter.most)));
    const double value = parseNonNegative(text);
    if (parameter.automatic && value == 0) throw UsageError("must be above 0.");
    if (value < parameter.least || value > parameter.most)
        throw UsageError("must be from " + rounded(parameter.least, 10) + " to " + rounded(parameter.most, 10) +
                         ", not " + text + ".");
    return value;
} catch (const UsageError& error) {
    throw UsageError(optionName(parameter.key) + " " + error.what());
}

} // namespace

std::vector<Option> MethodOptions::around(const std::vector<Option>& own) {
    std::vector<Option> before, after;
    if (m_methods.size() > 1) {
        QStringList ids;
        for (const Method* method : m_methods) ids << QString::fromStdString(method->id);
        before.push_back({"--method", ids.join('|').toStdString(),
                          "How to cluster (default " + m_methods.front()->id + ")", setChoice(m_method, ids)});
    }
    std::set<std::string> keys;
    if (m_input == Input::Image) keys.insert("metric"); // Colours are compared by distance alone.
    for (const Method* method : m_methods)
        for (const Parameter& parameter : method->parameters)
            if (parameter.place != Parameter::Place::Hidden && keys.insert(parameter.key).second)
                std::ranges::copy(optionsOf(parameter), std::back_inserter(parameter.required ? before : after));
    before.insert(before.end(), own.begin(), own.end());
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

std::vector<Option> MethodOptions::optionsOf(const Parameter& parameter) {
    // Each method that has the key explains it, in a line of its own.
    std::string help;
    Parameter merged = parameter; // It gains the choices that only other methods have.
    for (const Method* method : m_methods)
        if (const Parameter* own = method->parameter(parameter.key)) {
            for (const Parameter::Choice& choice : own->choices)
                if (!choiceNames(merged).contains(QString::fromStdString(choice.name)))
                    merged.choices.push_back(choice);
            help.append(help.empty() ? "" : "\n")
                .append(m_methods.size() > 1 ? method->id + ": " : "")
                .append(helpOf(*own, m_input));
        }

    const std::string name = optionName(parameter.key), negated = optionName("no_" + parameter.key);
    const auto setFlag = [this, key = parameter.key, name, negated](const char* value) {
        return [=, this](const std::string&) {
            m_spellings[key] = *value == '0' ? negated : name;
            if (m_texts.try_emplace(key, value).first->second != value)
                throw UsageError("cannot go with " + (*value == '0' ? name : negated) + ".");
        };
    };
    const auto setValue = [this, key = parameter.key, name](const std::string& text) {
        m_spellings[key] = name;
        setText(m_texts[key])(text);
    };
    const bool required = parameter.required && m_methods.size() == 1 && m_input == Input::Table;
    if (parameter.type != Flag) return {{name, placeholderOf(merged), help, setValue, required}};
    std::vector<Option> flags{{name, "", help, setFlag("1")}};
    if (parameter.initial != 0 || (parameter.effort && m_input == Input::Table))
        flags.push_back({negated, "", "Leave out the " + name + " that the default effort includes", setFlag("0")});
    return flags;
}

std::optional<std::string> MethodOptions::take(const std::string& key) {
    auto entry = m_texts.extract(key);
    return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

Settings MethodOptions::settings(const Context& context) {
    const Method& method = *m_methods[m_method];
    Settings settings(method);
    settings.seed = context.options().seed;
    for (const auto& [key, text] : m_texts) {
        const Parameter* parameter = method.parameter(key);
        if (!parameter) throw UsageError(m_spellings[key] + " cannot go with --method " + method.id + ".");
        const auto choice = std::ranges::find_if(
            parameter->choices, [&word = text](const auto& each) { return each.name == word || each.label == word; });
        if (choice != parameter->choices.end())
            settings.set(key, static_cast<double>(choice - parameter->choices.begin()));
        else if (parameter->takesFile)
            m_startFile = text;
        else
            settings.set(key, parse(*parameter, text));
    }
    for (const Parameter& parameter : method.parameters)
        if (parameter.required && m_input == Input::Table && !given(parameter.key))
            throw UsageError(optionName(parameter.key) + " is required.");
    if (m_startFile.empty()) return settings;

    if (settings["restarts"] > 1)
        throw UsageError("--restarts cannot go with --init FILE, since every start would be the same.");
    if (const QString path = QString::fromStdString(m_startFile); !QFile::exists(path))
        throw readError(path, "there is no such file. --init takes " +
                                  choiceNames(*method.parameter("init")).join(", ") + " or a table of centroids");
    return settings;
}

std::vector<double> MethodOptions::start(Context& context, int k, const std::vector<std::string>& columnNames) const {
    if (m_startFile.empty()) return {};
    Start start = readStart(QString::fromStdString(m_startFile), k, columnNames, context.pacer());
    for (const std::string& note : start.notes) context.note({"In \"" + m_startFile + "\": " + note});
    return std::move(start.centroids);
}

void MethodOptions::chooseEffort(Settings& settings, const PointsInfo& table) const {
    std::set<std::string> keys;
    for (const auto& entry : m_texts) keys.insert(entry.first);
    if (m_startFile.empty()) settings.method().chooseEffort(settings, table, keys);
}

} // namespace lloyd::cli
