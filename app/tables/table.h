#pragma once

#include "app/tables/dialect.h"
#include "app/tables/features.h"
#include "app/tables/row_map.h"
#include "compute/data/dataset.h"

#include <map>
#include <string>
#include <vector>

// All text here is UTF-8, whatever the file's encoding.

namespace lloyd {

struct Table;

enum class ColumnKind { Number, Text, Date, RowNumber };

struct Column {
    std::string name; ///< Empty if it has none. Otherwise unique: a second "mass" becomes "mass (2)".
    ColumnKind kind = ColumnKind::Number;
    char decimal = '.';        ///< The decimal mark of its numbers.
    bool percent = false;      ///< Whether its numbers have a per cent sign. They are not divided by 100.
    std::string currency = {}; ///< A currency sign that `numberIn` does not know, such as Ft: see `amountIn`.

    bool operator==(const Column&) const = default;
};

/// Every decision that was made in reading one file. A scene stores it, so that its result never depends on a guess.
struct TableReading {
    Dialect dialect = {};
    std::vector<Column> columns = {};   ///< All columns of the file.
    std::vector<std::size_t> used = {}; ///< Indices into `columns`.
    std::string sheet = {};             ///< The sheet's name, for a workbook.

    bool operator==(const TableReading&) const = default;
};

/// How much is done to the numbers unasked.
enum class Treatment {
    Automatic, ///< Whatever the data calls for: scaling, logarithms, metres, and the filling of gaps.
    OwnUnits,  ///< Fill values such as -9999 are gaps, and nothing else changes.
    AsIs,
};

/// What the user asked for in reading a table. Columns are given as `findColumns` takes them.
struct TableOptions {
    std::vector<std::string> columns = {}; ///< The columns to cluster, in order. Empty means the measures.
    std::vector<std::string> exclude = {};
    std::map<std::string, Role> roles = {}; ///< These override the guessed roles.

    Treatment treatment = Treatment::Automatic;
    // Each overrules the treatment, if it is given.
    std::optional<bool> standardize = {};
    std::optional<std::vector<std::string>> logs = {}; ///< The columns that get a logarithm.
    std::optional<bool> fillsGaps = {};

    std::string sheet = {}; ///< A workbook's sheet. Empty means the first that holds a table.

    // As in `Dialect`. Each is guessed unless it is given, and arrays ignore them.
    std::optional<char> delimiter = {};
    std::optional<char> decimal = {};
    std::optional<std::string> encoding = {};
    std::optional<bool> header = {};
    std::optional<std::size_t> skipRows = {};
    std::optional<std::size_t> subheaders = {};
    std::optional<Quoting> quoting = {};
    bool keepsTotals = false; ///< Totals and averages are rows like any other.

    /// The decimal mark to take where the file's numbers allow either, such as that of a model's own table.
    std::optional<char> likelyDecimal = {};

    /// The decisions from an earlier reading of this very file. They override all other options, and all guesses.
    std::optional<TableReading> reading = {};
    std::optional<Preparation> preparation = {};

    /// Returns these options plus the decisions that were made for `table`.
    TableOptions withDecisionsOf(const Table& table) const;

    /// Returns options for a file whose content may differ: the same columns are used, and the rest is guessed.
    TableOptions withoutDecisions() const;

    bool operator==(const TableOptions&) const = default;
};

/// A row as the user wrote it.
struct TableRow {
    /// The cells without quotation marks and padding. An input row has one for each column: a short row is filled up
    /// with empty cells, and empty cells past the last column are dropped. Only a row left out for too many has more.
    std::vector<std::string> cells;
    /// The same cells as they stand in the file. Joined by the delimiter they make the record, less its line end.
    std::vector<std::string> written;
    /// Subtotals, comments and rows of empty cells between an input row and the next.
    std::vector<TableRow> following = {};
};

/// A file's rows, kept in memory, so that they stay right whatever becomes of the file. Any thread may read them.
class TableCells {
public:
    using Visitor = std::function<void(std::size_t inputRow, const TableRow& row)>;

    virtual ~TableCells() = default;

    /// Visits `count` input rows from `first` on, in order. Finding the first takes well under a millisecond.
    virtual void visit(std::size_t first, std::size_t count, const Visitor& visitor) const = 0;

    TableRow row(std::size_t inputRow) const;

    std::vector<TableRow> above; ///< Titles, comments, blank lines and a "sep=" line, before the header.
    /// The header row. It has a cell for each column, or one fewer where R has written row names.
    std::optional<TableRow> header;
    std::vector<TableRow> leading; ///< Further header lines, totals and comments, before the first row.
    std::vector<TableRow> below;   ///< Averages and footnotes, after the last row and what follows it.
};

/// A file, and the columns of it that are in use. Copies share the values and the cells.
///
/// A format's reader gives a *raw* table: `used` are the columns whose numbers it parsed, and `source` has those for
/// every input row, with NaN where a cell holds none. app/tables/prepare/ makes that into the table that is clustered.
struct Table {
    /// The features of the clustered rows, after scaling. Owns its values, at 8 bytes each for text: reset
    /// `source.read` to free them once a `Dataset` is made. A column with no name has its number, from 1, as its name.
    RowSource source;
    std::vector<Column> columns = {};   ///< All columns of the file.
    std::vector<std::size_t> used = {}; ///< Indices into `columns`: one for each of the preparation's codings.
    bool isArray = false;               ///< Whether it is a .npy file, whose cells are its numbers as exact text.
    Dialect dialect = {};
    std::string sheet = {};               ///< The workbook's sheet that was read.
    std::vector<std::string> sheets = {}; ///< All sheets of the workbook.
    RowMap rowMap = {};
    std::shared_ptr<const TableCells> cells = {};
    std::vector<std::string> notes = {}; ///< Sentences about what was left out or guessed.

    Preparation preparation = {};
    FeatureMap features = {}; ///< The map for `preparation`.
    /// For each input row and each of `used`, whether a gap there was filled. Null if none was.
    std::shared_ptr<const std::vector<bool>> filledGaps = {};

    TableReading reading() const { return {dialect, columns, used, sheet}; }

    /// Returns each column's name, which is empty if it has none.
    std::vector<std::string> names() const;

    /// Returns the used columns' names, as `findColumns` takes them.
    std::vector<std::string> usedNames() const;

    /// Returns a name for each value of a row in user units, such as "mass" or "plan=Basic": see `FeatureMap`.
    std::vector<std::string> centroidNames() const {
        return {source.columnNames.begin(),
                source.columnNames.begin() + static_cast<std::ptrdiff_t>(features.userColumns())};
    }

    /// The columns of plain numbers: not row numbers, dates or codes.
    std::vector<std::size_t> numberColumns() const;

    /// How the column that a feature comes from is coded.
    const Coding& codingOf(std::size_t feature) const { return preparation.codings[features[feature].coding]; }
};

/// The distinct texts of a column.
struct Categories {
    std::vector<std::string> names;   ///< In order of first appearance. Empty cells have the name "".
    std::vector<std::uint32_t> codes; ///< For each clustered row, an index into `names`.
};

/// Reads `column`, an index into `table.columns`, in one pass over the rows. Gives nothing, and stops early, if it
/// has more than `most` distinct texts.
std::optional<Categories> categoriesOf(const Table& table, std::size_t column, std::size_t most, Pacer& pacer);

} // namespace lloyd
