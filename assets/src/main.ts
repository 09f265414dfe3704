// The site's one script. Pages read without it; it adds search, compare, filters and conveniences.
// It runs in <head>, so that the theme is set before anything is painted.

import { enableSkipLink, followAnchors } from "./anchors";
import { complain, unpackAsFoldsOpen } from "./bulk";
import { startCompare } from "./compare/page";
import { enableCopying } from "./copy";
import { startExports } from "./exports";
import { startFiles } from "./files/page";
import { carryChoice } from "./mine";
import { startHome, startOverview } from "./overview";
import { keepPlace, returnToPlace } from "./place";
import { redirect } from "./redirect";
import { startRelease } from "./release/page";
import { enableSearchDialog, startSearchPage } from "./search/page";
import { applyTheme, enableThemeSwitch } from "./theme";
import { startTimeline } from "./timeline";

/** What starts each kind of page. One that returns a promise has its anchor followed after that. */
const pages: Record<string, () => void | Promise<void>> = {
  "compare-page": startCompare,
  "exports-page": startExports,
  "files-page": startFiles,
  "home-page": startHome,
  "overview-page": startOverview,
  "release-page": startRelease,
  "search-page": startSearchPage,
  "timeline-page": startTimeline,
};

document.documentElement.classList.add("js");
applyTheme();
redirect();

document.addEventListener("DOMContentLoaded", async () => {
  enableSkipLink();
  enableThemeSwitch();
  enableSearchDialog();
  enableCopying();
  carryChoice();
  unpackAsFoldsOpen();
  keepPlace();
  await pages[document.body.className]?.()?.catch(complain);
  await followAnchors();
  await returnToPlace().catch(complain);
});
