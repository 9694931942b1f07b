// The events that have an `on...` property and attribute.
// https://html.spec.whatwg.org/multipage/webappapis.html#event-handlers-on-elements,-document-objects,-and-window-objects
#pragma once

#include <array>
#include <string_view>

namespace bulkhead::dom {

// On elements, documents and windows.
inline constexpr auto kElementEvents = std::to_array<std::string_view>({"abort",
                                                                        "animationcancel",
                                                                        "animationend",
                                                                        "animationiteration",
                                                                        "animationstart",
                                                                        "auxclick",
                                                                        "beforeinput",
                                                                        "beforetoggle",
                                                                        "blur",
                                                                        "cancel",
                                                                        "change",
                                                                        "click",
                                                                        "close",
                                                                        "contextmenu",
                                                                        "dblclick",
                                                                        "error",
                                                                        "focus",
                                                                        "formdata",
                                                                        "gotpointercapture",
                                                                        "input",
                                                                        "invalid",
                                                                        "keydown",
                                                                        "keypress",
                                                                        "keyup",
                                                                        "load",
                                                                        "lostpointercapture",
                                                                        "mousedown",
                                                                        "mouseenter",
                                                                        "mouseleave",
                                                                        "mousemove",
                                                                        "mouseout",
                                                                        "mouseover",
                                                                        "mouseup",
                                                                        "pointercancel",
                                                                        "pointerdown",
                                                                        "pointerenter",
                                                                        "pointerleave",
                                                                        "pointermove",
                                                                        "pointerout",
                                                                        "pointerover",
                                                                        "pointerup",
                                                                        "reset",
                                                                        "resize",
                                                                        "scroll",
                                                                        "scrollend",
                                                                        "securitypolicyviolation",
                                                                        "select",
                                                                        "selectionchange",
                                                                        "selectstart",
                                                                        "slotchange",
                                                                        "submit",
                                                                        "toggle",
                                                                        "transitioncancel",
                                                                        "transitionend",
                                                                        "transitionrun",
                                                                        "transitionstart",
                                                                        "webkitAnimationEnd",
                                                                        "webkitAnimationIteration",
                                                                        "webkitAnimationStart",
                                                                        "webkitTransitionEnd",
                                                                        "wheel"});

// On windows, and on the body for the window's sake.
inline constexpr auto kWindowEvents = std::to_array<std::string_view>(
    {"beforeunload", "hashchange", "message", "messageerror", "pagehide", "pageshow", "unload", "popstate",
     "rejectionhandled", "storage", "unhandledrejection"});

// The element events whose handlers on the body are also the window's.
inline constexpr auto kBodyForwardedEvents =
    std::to_array<std::string_view>({"blur", "error", "focus", "load", "resize", "scroll"});

}  // namespace bulkhead::dom
