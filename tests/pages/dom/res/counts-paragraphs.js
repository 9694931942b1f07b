parent.console.log(`external script sees ${document.querySelectorAll("p").length} paragraphs`);
