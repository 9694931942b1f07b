// A worker's message arrives only during Sleep, and nothing runs after the last line.
const worker = new Worker(URL.createObjectURL(new Blob(["onmessage = (event) => postMessage(event.data)"])));
let heard = 0;
worker.onmessage = (event) => {
  heard++;
  wscript.echo("heard", event.data);
};
WScript.Echo("timers:", typeof setTimeout, typeof setInterval);
worker.postMessage(1);
while (heard < 1) WScript.SLEEP(5);
worker.postMessage(2);
for (const end = Date.now() + 100; Date.now() < end;);
WScript.ECHO("while busy, heard", heard);
while (heard < 2) WScript.sleep(5);
worker.postMessage(3);
WScript.Echo("the end");
