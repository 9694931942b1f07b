top.ran.push(new URL(document.currentScript.src).searchParams.get("name"));
