#include "app/report/repeat_command.h"

#include "app/formats/table_reader.h"
#include "app/tables/column_choice.h"
#include "app/tables/directions.h"

#include <QFileInfo>
#include <QLocale>
#include <QRegularExpression>

#include <algorithm>

namespace lloyd {
namespace {

using Texts = std::vector<std::string>;

QString exactly(double value) {
    return value == std::floor(value) && value < 1e15 ? QString::number(value, 'f', 0)
                                                      : QString::number(value, 'g', QLocale::FloatingPointShortest);
}

/// A file's name, in a form that no program takes for an option.
QString fileWord(const QString& path) {
    const QString name = QFileInfo(path).fileName();
    return shellWord(name.startsWith('-') ? "./" + name : name);
}

void add(QStringList& words, const QString& option, const QString& value) {
    words << option + (value.startsWith('-') ? '=' : ' ') + shellWord(value);
}

/// Names columns for an option's list. Where a name would not survive in it, or the list is long, they go by number.
QString listOf(const Table& table, const Texts& wanted) {
    constexpr std::size_t mostNames = 24;
    const Texts names = table.names();
    const std::vector<std::size_t> columns = findColumns(names, wanted);
    const auto numberOf = [&](QString text) {
        while (std::ranges::count(names, text.toStdString()) > 0) text.prepend('0');
        return text;
    };
    static const QRegularExpression survives(R"(^[^\s,\p{C}]([^,\p{C}]*[^\s,\p{C}])?\z)");
    QStringList parts;
    for (std::size_t first = 0, last = 0; first < columns.size(); first = ++last) {
        const QString name = QString::fromStdString(names[columns[first]]);
        if (columns.size() <= mostNames && survives.match(name).hasMatch()) {
            parts << name;
            continue;
        }
        while (last + 1 < columns.size() && columns[last + 1] == columns[last] + 1) ++last;
        parts << numberOf(QString::number(columns[first] + 1) +
                          (last > first ? '-' + QString::number(columns[last] + 1) : ""));
    }
    return parts.join(',');
}

/// Keeps of `options` what the command line can say.
TableOptions expressible(TableOptions options) {
    options.reading.reset();
    options.preparation.reset();
    options.likelyDecimal.reset();
    std::erase_if(options.roles, [](const auto& entry) { return entry.second != Role::Category; });
    if (options.treatment == Treatment::OwnUnits) options.treatment = Treatment::AsIs;
    return options;
}

/// Options that state the table's decisions outright, in place of guesses.
TableOptions outright(TableOptions options, const Table& table) {
    const Preparation& preparation = table.preparation;
    std::vector<std::size_t> logs;
    for (const Coding& coding : preparation.codings)
        if (coding.logScale > 0) logs.push_back(coding.column);
    options.columns = table.usedNames();
    options.exclude.clear();
    options.logs = namesOf(table.names(), logs);
    options.standardize = preparation.unit == Preparation::Unit::ZScores;
    options.fillsGaps = preparation.fillsGaps;
    options.sheet = table.sheet;
    if (!preparation.findsFillValues) options.treatment = Treatment::AsIs;
    return options;
}

bool readsAlike(const TableResult& result, const TableOptions& options, Pacer& pacer) try {
    const Table& table = result.table();
    if (QFileInfo(result.file().path).lastModified() != result.subject->modified) return false;
    const Table again =
        readTable(result.file().path, result.subject->hasUnitRows() ? keepingAngles(options) : options, pacer);
    Preparation preparation = again.preparation;
    preparation.roles = table.preparation.roles;
    return again.reading() == table.reading() && preparation == table.preparation;
} catch (const Error&) {
    return false;
}

std::optional<TableOptions> optionsFor(const TableResult& result, Pacer& pacer) {
    const TableOptions& given = result.file().options;
    TableOptions plain = expressible(given);
    // The command line makes a cosine map of unit rows, and the window makes one of the table as it is prepared.
    const std::optional<MapSettings>& map = result.file().clusteredMap;
    if (map && map->cosine && given != keepingAngles(given)) return std::nullopt;
    if (plain == given) return plain;
    for (const TableOptions& options : {plain, outright(plain, result.table())})
        if (readsAlike(result, options, pacer)) return options;
    return std::nullopt;
}

QStringList tableWords(const TableOptions& options, const Table& table) {
    QStringList words;
    Texts categories;
    for (const auto& [name, role] : options.roles) categories.push_back(name);
    for (const auto& [option, list] : {std::pair{"--columns", options.columns},
                                       {"--exclude", options.exclude},
                                       {"--categories", categories},
                                       {"--log", options.logs.value_or(Texts())}})
        if (!list.empty()) add(words, option, listOf(table, list));
    if (options.logs && options.logs->empty()) words << "--no-log";
    if (options.treatment == Treatment::AsIs) words << "--as-is";
    if (options.standardize) words << (*options.standardize ? "--standardize" : "--no-standardize");
    if (options.fillsGaps) add(words, "--gaps", *options.fillsGaps ? "fill" : "drop");
    if (!options.sheet.empty()) add(words, "--sheet", QString::fromStdString(options.sheet));
    if (const char mark = options.delimiter.value_or(0))
        add(words, "--delimiter", mark == '\t' ? "tab" : mark == ' ' ? "space" : QString(mark));
    if (options.decimal) add(words, "--decimal", *options.decimal == ',' ? "comma" : "point");
    if (options.encoding) add(words, "--encoding", QString::fromStdString(*options.encoding));
    if (options.quoting) add(words, "--quotes", QString::fromUtf8(QByteArrayView(nameOf(*options.quoting))));
    if (options.header) words << (*options.header ? "--header" : "--no-header");
    if (options.subheaders) add(words, "--header-lines", QString::number(*options.subheaders + 1));
    if (options.skipRows) add(words, "--skip-rows", QString::number(*options.skipRows));
    if (options.keepsTotals) words << "--keep-totals";
    return words;
}

/// The keys to give so that the command line arrives at the result's settings, if there are such. The effort that it
/// chooses depends on which of them are given, and has a part that no option sets.
std::optional<std::set<std::string>> keysFor(const TableResult& result) {
    const Method& method = result.settings.method();
    std::set<std::string> keys;
    Texts efforts;
    for (const Parameter& parameter : method.parameters) {
        if (parameter.place == Parameter::Place::Hidden) continue;
        if (parameter.effort)
            efforts.push_back(parameter.key);
        else if (parameter.required || result.settings[parameter.key] != parameter.initial)
            keys.insert(parameter.key);
    }
    for (unsigned chosen = 0; chosen < 1U << efforts.size(); ++chosen) {
        std::set<std::string> given = keys;
        for (std::size_t index = 0; index < efforts.size(); ++index)
            if ((chosen >> index & 1) != 0) given.insert(efforts[index]);
        Settings settings(method);
        settings.seed = result.settings.seed;
        for (const std::string& key : given) settings.set(key, result.settings[key]);
        if (result.startFile.isEmpty()) method.chooseEffort(settings, result.subject->info, given);
        if (settings == result.settings) return given;
    }
    return std::nullopt;
}

QStringList methodWords(const TableResult& result, const std::set<std::string>& keys) {
    const Settings& settings = result.settings;
    QStringList words{"--method " + QString::fromStdString(settings.method().id)};
    for (const Parameter& parameter : settings.method().parameters) {
        if (!keys.contains(parameter.key)) continue;
        const QString name = QString::fromStdString(parameter.key).replace('_', '-');
        const double value = settings[parameter.key];
        if (parameter.type == Parameter::Type::Flag)
            words << (value != 0 ? "--" : "--no-") + name;
        else
            add(words, (name.size() == 1 ? "-" : "--") + name,
                parameter.choices.empty()
                    ? exactly(value)
                    : QString::fromStdString(parameter.choices[static_cast<std::size_t>(value)].name));
    }
    if (!result.startFile.isEmpty()) words << "--init " + shellWord("./" + QFileInfo(result.startFile).fileName());
    return words << "--seed " + QString::number(settings.seed);
}

QStringList mapWords(const MapSettings& map) {
    return {"--on-map", "--neighbors " + QString::number(map.neighbors), "--min-dist " + exactly(map.minDistance),
            map.cosine ? "--metric cosine" : "--metric l2", "--map-seed " + QString::number(map.seed)};
}

} // namespace

QString shellWord(const QString& word) {
    static const QRegularExpression plain(R"(^[A-Za-z0-9_.,/+:-]+\z)");
    return plain.match(word).hasMatch() ? word : '\'' + QString(word).replace('\'', R"('\'')") + '\'';
}

Repeat repeatOf(const TableResult& result, Pacer& pacer) {
    const TableFile& file = result.file();
    const QString labels =
        QFileInfo(file.path).fileName() == "labels.txt" ? " --labels clusters.txt" : " --labels labels.txt";
    const bool edited = result.edited && result.startFile.isEmpty();
    const auto keys = edited || !file.setAside.empty() ? std::nullopt : keysFor(result);
    if (const auto options = keys ? optionsFor(result, pacer) : std::nullopt; keys && options) {
        const QStringList words = QStringList{"lloydscope-cli cluster", fileWord(file.path)} +
                                  methodWords(result, *keys) + tableWords(*options, result.table()) +
                                  (file.clusteredMap ? mapWords(*file.clusteredMap) : QStringList());
        return {"In the folder of the data, this command gives every row the same cluster, with or without a GPU.",
                words.join(' ') + labels};
    }
    const QString cause = edited                   ? "This run was changed by hand"
                          : !file.setAside.empty() ? "The rows of this run were chosen by hand"
                                                   : "This run has choices that the command line has no options for";
    const QString scene =
        result.sceneFile.isEmpty() ? QFileInfo(file.path).completeBaseName() + ".lloyd" : result.sceneFile;
    return {cause + ", so it is repeated from its scene" +
                (result.sceneFile.isEmpty() ? ", which its author saves under the name below" : "") +
                ". In a folder with the scene and the data, this command gives every row the same cluster.",
            "lloydscope-cli replay " + fileWord(scene) + " --data " + fileWord(file.path) + labels};
}

} // namespace lloyd
