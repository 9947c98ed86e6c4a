#include "app/cli/command.h"

#include "app/tables/table_writer.h"
#include "compute/core/limits.h"
#include "compute/core/text.h"
#include "compute/data/blobs.h"

namespace lloyd::cli {
namespace {

class BlobsCommand : public Command {
public:
    std::string name() const override { return "blobs"; }
    std::string summary() const override { return "Write a table of points drawn from Gaussian blobs"; }
    bool movesData() const override { return false; }

    std::vector<Option> options() override {
        return {
            {"-n", "N", "The number of points in all (default 100 a blob in 2-D, otherwise 200)",
             setWhole(m_points, 1, maxRows)},
            {"-d", "D", "The number of dimensions (default 2)", setWhole(m_recipe.dimensions, 1, maxColumns)},
            {"-k", "K", "The number of blobs (default 6)", setWhole(m_recipe.blobs, 1, maxClusters)},
            {"-o,--output", "OUT", "The file to write: .csv, .tsv or .npy", setText(m_output), true},
            {"--spread", "S,S,..", "The standard deviation on each axis; the last serves for further axes",
             [this](const std::string& text) {
                 for (const std::string& part : splitList(text)) m_recipe.spread.push_back(parseNonNegative(part));
             }},
        };
    }

    Report run(Context& context) override {
        const BlobRecipe recipe = completedRecipe(context.options().seed);
        RowSource rows = blobRows(recipe);
        rows.columnNames.clear();
        context.openTrace({});
        OutputFile& file = context.openOutput(m_output, OutputKind::Numbers, {});
        context.begin("Writing");
        writeTable(file, tableFormatOf(QString::fromStdString(m_output)), rows, NumberType::Float32, context.pacer());
        context.commitOutputs();

        return {{{"n", static_cast<qint64>(recipe.points)},
                 {"d", static_cast<qint64>(recipe.dimensions)},
                 {"k", recipe.blobs},
                 {"spread", jsonArray(recipe.spread)},
                 {"output", QString::fromStdString(m_output)}},
                "Wrote " + counted(recipe.points, "point") + " of " + counted(recipe.dimensions, "dimension") + " in " +
                    counted(static_cast<std::uint64_t>(recipe.blobs), "blob") + " to " + m_output + ".\n"};
    }

private:
    BlobRecipe completedRecipe(std::uint64_t seed) const {
        BlobRecipe recipe = m_recipe;
        if (recipe.spread.size() > recipe.dimensions)
            throw UsageError("--spread has " + counted(recipe.spread.size(), "value") + ", but -d is " +
                             std::to_string(recipe.dimensions) + ".");
        const BlobRecipe defaults = defaultBlobs(recipe.dimensions);
        const std::size_t pointsPerBlob = defaults.points / static_cast<std::size_t>(defaults.blobs);
        recipe.points = m_points > 0 ? m_points : pointsPerBlob * static_cast<std::size_t>(recipe.blobs);
        if (recipe.spread.empty()) recipe.spread = defaults.spread;
        recipe.spread.resize(recipe.dimensions, recipe.spread.back());
        recipe.seed = seed;
        return recipe;
    }

    BlobRecipe m_recipe;
    std::size_t m_points = 0; ///< 0 until given.
    std::string m_output;
};

} // namespace

std::unique_ptr<Command> makeBlobsCommand() {
    return std::make_unique<BlobsCommand>();
}

} // namespace lloyd::cli
