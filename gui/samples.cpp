#include "gui/samples.h"

namespace lloyd {

ImageFile samplePhoto() {
    return {{":/samples/coffee.png"}};
}

TableFile sampleTable() {
    TableFile file{{":/samples/penguins.csv"}};
    file.options.columns = {"bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g"};
    file.options.standardize = true;
    return file;
}

} // namespace lloyd
