console.log("Same site as the news: with --renderer-process-limit=1 these two tabs share a renderer.");
