onload = () => opener.postMessage(JSON.parse(document.body.textContent).headers.cookie, "*");
onmessage = () => location.reload();
