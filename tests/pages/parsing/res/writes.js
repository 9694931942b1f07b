document.write("external");
