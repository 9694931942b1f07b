window.hasRun = true;
