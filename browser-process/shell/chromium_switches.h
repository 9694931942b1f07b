// The switches of Chromium's that Puppeteer passes, and a few that scripts often add. Each concerns something
// that Bulkhead does not have or does anyway, so it is accepted and changes nothing.
#pragma once

#include <array>

namespace bulkhead {

inline constexpr std::array kIgnoredSwitches{"--allow-pre-commit-input",
                                             "--disable-background-networking",
                                             "--disable-backgrounding-occluded-windows",
                                             "--disable-breakpad",
                                             "--disable-client-side-phishing-detection",
                                             "--disable-component-extensions-with-background-pages",
                                             "--disable-component-update",
                                             "--disable-crash-reporter",
                                             "--disable-default-apps",
                                             "--disable-dev-shm-usage",
                                             "--disable-extensions",
                                             "--disable-gpu",
                                             "--disable-hang-monitor",
                                             "--disable-infobars",
                                             "--disable-ipc-flooding-protection",
                                             "--disable-popup-blocking",
                                             "--disable-renderer-backgrounding",
                                             "--disable-search-engine-choice-screen",
                                             "--disable-setuid-sandbox",
                                             "--disable-sync",
                                             "--enable-automation",
                                             "--export-tagged-pdf",
                                             "--generate-pdf-document-outline",
                                             "--hide-scrollbars",
                                             "--metrics-recording-only",
                                             "--mute-audio",
                                             "--no-default-browser-check",
                                             "--no-first-run",
                                             "--use-mock-keychain"};

inline constexpr std::array kIgnoredSwitchesWithValues{"--disable-features", "--enable-features",
                                                       "--force-color-profile", "--password-store"};

}  // namespace bulkhead
