const xhr = new XMLHttpRequest();
xhr.open("GET", "greeting.txt?header=Set-Cookie:from=worker;Path=/", false);
xhr.send();
fetch("/echo").then((response) => response.json())
  .then((seen) => postMessage(`worker: ${xhr.responseText.trim()}, cookie ${seen.headers.cookie}`));
