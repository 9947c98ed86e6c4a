#include "compute/backend/backend.h"

#include "compute/core/text.h"

namespace lloyd {

void checkStreamCount(int streams) {
    if (streams < 1 || streams > Chunking::mostStreams)
        throw Error("The number of streams must be from 1 to " + grouped(Chunking::mostStreams) + ".");
}

} // namespace lloyd
