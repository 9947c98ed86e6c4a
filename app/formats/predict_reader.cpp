#include "app/formats/predict_reader.h"

#include "app/formats/table_reader.h"
#include "app/io/input_file.h"
#include "app/tables/column_choice.h"
#include "app/tables/directions.h"
#include "app/tables/prepare/prepare.h"
#include "app/tables/table_error.h"
#include "compute/core/text.h"
#include "compute/data/row_filters.h"

#include <QFileInfo>

#include <algorithm>

namespace lloyd {
namespace {

bool hasNames(const std::vector<std::string>& names) {
    return !std::ranges::all_of(names, &std::string::empty);
}

/// The columns of a file that stand for a model's.
struct Match {
    std::vector<std::size_t> places = {};
    std::string fault = {}; ///< If there is no match, a clause that says why.
};

Match matchByName(const ModelColumns& model, const std::vector<std::string>& names) {
    Match match;
    std::vector<std::string> missing;
    const auto places = placesOf(model.names, names);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const std::size_t position = model.positions[i];
        const bool unnamed = model.names[i].empty();
        if (unnamed && position < names.size() && names[position].empty())
            match.places.push_back(position);
        else if (const auto place = places[i]; place && !unnamed)
            match.places.push_back(*place);
        else
            missing.push_back(unnamed ? "unnamed column " + std::to_string(position + 1) : excerpt(model.names[i]));
    }
    if (missing.empty()) return match;
    return {{},
            "it lacks " + counted(missing.size(), "column") + " that the model needs: " + listed(missing) +
                ". Its own are " + listed(names)};
}

std::string wrongCount(std::size_t found, std::size_t needed) {
    return "it has " + counted(found, "numeric column") + " where the model needs " + grouped(needed) +
           ", and there are no names to match them by";
}

Match matchColumns(const ModelColumns& model, const TablePreview& file) {
    if (const std::vector<std::string> names = file.names(); hasNames(model.names) && hasNames(names))
        return matchByName(model, names);
    if (file.columns.size() == model.inFile) return {model.positions};
    if (file.used.size() == model.names.size()) return {file.used};
    const std::vector<std::size_t> numbers = file.numberColumns();
    return numbers.size() == model.names.size() ? Match{numbers}
                                                : Match{{}, wrongCount(numbers.size(), model.names.size())};
}

/// Returns `given`, with the values of `saved` for whatever `given` leaves to a guess.
TableOptions filledIn(TableOptions given, const TableOptions& saved) {
    const auto fill = [&](auto member) {
        if (!(given.*member)) given.*member = saved.*member;
    };
    fill(&TableOptions::delimiter);
    fill(&TableOptions::decimal);
    fill(&TableOptions::encoding);
    fill(&TableOptions::header);
    fill(&TableOptions::skipRows);
    fill(&TableOptions::subheaders);
    fill(&TableOptions::quoting);
    given.keepsTotals |= saved.keepsTotals;
    return given;
}

/// Whether a file looks like the one that the model was fitted to.
bool readsWell(const ModelColumns& model, std::span<const Column> formats, const TablePreview& file) {
    const Match match = matchColumns(model, file);
    for (std::size_t index = 0; index < match.places.size(); ++index)
        if (file.columns[match.places[index]].kind == ColumnKind::Text &&
            (formats.empty() || formats[index].kind != ColumnKind::Text))
            return false;
    return hasNames(model.names) == hasNames(file.names()) && match.fault.empty();
}

/// How each of the model's columns was written; or empty if that is not known.
std::vector<Column> formatsOf(const TableOptions& saved) {
    std::vector<Column> formats;
    if (saved.reading)
        for (const std::size_t column : saved.reading->used) formats.push_back(saved.reading->columns[column]);
    return formats;
}

/// The decimal mark of the model's table, if its numbers had any.
std::optional<char> decimalOf(const TableOptions& saved) {
    if (!saved.reading || !saved.preparation) return std::nullopt;
    const auto hasFractions = [](const Coding& coding) {
        return coding.low != std::floor(coding.low) || coding.high != std::floor(coding.high);
    };
    const char mark = saved.reading->dialect.decimal;
    return mark == ',' || std::ranges::any_of(saved.preparation->codings, hasFractions) ? std::optional(mark)
                                                                                        : std::nullopt;
}

Preparation preparationOf(const TableModel& model) {
    if (model.options.preparation) return *model.options.preparation;
    Preparation plain = Preparation::plain(std::vector<std::size_t>(model.features));
    plain.scaling = model.columns.scaling;
    if (!plain.scaling.empty()) plain.unit = Preparation::Unit::ZScores;
    return plain;
}

TableOptions optionsFor(const QString& path, const TableModel& model, TableOptions given, Pacer& pacer) {
    const ModelColumns& columns = model.columns;
    TableOptions options = filledIn(given, model.options);
    // A pipe can be read only once, so it is taken to be like the model's table.
    if (columns.empty() || !QFileInfo(path).isFile()) {
        options.columns = columns.empty() ? model.options.columns : columns.choice();
        return options;
    }

    TablePreview file = previewTable(path, options, pacer);
    // The sheet that was chosen for the model is read here too, if this workbook has one of that name.
    if (const auto& saved = model.options.reading; saved && given.sheet.empty() && file.sheet != saved->sheet &&
                                                   std::ranges::count(file.sheets, saved->sheet) > 0) {
        options.sheet = given.sheet = saved->sheet;
        file = previewTable(path, options, pacer);
    }
    if (options != given && !readsWell(columns, formatsOf(model.options), file)) {
        options = given;
        file = previewTable(path, options, pacer);
    }
    if (file.columns.empty()) return options; // The full reading will report the problem.
    const Match match = matchColumns(columns, file);
    if (!match.fault.empty()) throw readError(path, QString::fromStdString(match.fault));
    options.columns = namesOf(file.names(), match.places);
    return options;
}

} // namespace

Table readForModel(const QString& path, const TableModel& model, const TableOptions& given, Pacer& pacer) {
    TableOptions options = optionsFor(path, model, given, pacer);
    options.likelyDecimal = decimalOf(model.options);
    const Preparation preparation = preparationOf(model);
    Table table = readTable(path, options, pacer, [&](Table& raw) {
        const auto columns = options.columns.empty() ? raw.numberColumns() : findColumns(raw.names(), options.columns);
        if (const std::size_t needed = preparation.codings.size(); columns.size() != needed)
            throw TableError(wrongCount(columns.size(), needed));
        applyPreparationOfOther(raw, preparation, columns, formatsOf(model.options), pacer);
    });
    if (hasNames(model.columns.names) != table.dialect.header && !model.columns.empty())
        table.notes.emplace_back("The columns were matched by position, since only one of the two tables names them.");
    if (model.unitRows) {
        leaveOutZeroRows(table, pacer);
        table.source = unitRows(std::move(table.source));
    }
    return table;
}

} // namespace lloyd
