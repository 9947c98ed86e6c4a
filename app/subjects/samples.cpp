#include "app/subjects/samples.h"

namespace lloyd {

ImageFile samplePhoto() {
    return {{":/samples/coffee.png"}};
}

TableFile sampleTable() {
    return {{":/samples/penguins.csv"}};
}

} // namespace lloyd
