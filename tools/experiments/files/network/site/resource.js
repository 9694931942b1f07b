/* global resourceRan */
resourceRan(document.currentScript.src);
