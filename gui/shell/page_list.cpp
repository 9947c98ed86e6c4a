#include "gui/shell/page_list.h"

#include "gui/pages/choose_k/choose_k_page.h"
#include "gui/pages/distances/distances_page.h"
#include "gui/pages/image/image_page.h"
#include "gui/pages/methods/methods_page.h"
#include "gui/pages/points/points_page.h"
#include "gui/pages/profiles/profiles_page.h"
#include "gui/pages/seeds/seeds_page.h"
#include "gui/pages/side_by_side/side_by_side_page.h"
#include "gui/pages/streams/streams_page.h"

namespace lloyd {

std::vector<Page*> makePages(PageContext& context) {
    return {
        new PointsPage(context),    new ImagePage(context),   new SideBySidePage(context),
        new SeedsPage(context),     new ChooseKPage(context), new ProfilesPage(context),
        new DistancesPage(context), new StreamsPage(context), new MethodsPage(context),
    };
}

} // namespace lloyd
