// A timer is an object, and one without a ref does not keep the program running.
const endless = setInterval(() => {}, 5).unref();
console.log(`${typeof endless}, hasRef ${endless.hasRef()}, window ${typeof window}, global ${global === globalThis}`);
setTimeout(() => console.log("never: nothing waits for it"), 60000).unref();
clearTimeout(+setTimeout(() => console.log("never: cleared by number"), 1));
clearImmediate(setImmediate(() => console.log("never: cleared immediate")));
let runs = 0;
const again = setTimeout(function (word) {
  console.log(`run ${++runs} with ${word}, this is the timer: ${this === again}`);
  if (runs === 1) again.refresh();
}, 10, "x").unref().ref();
try {
  setTimeout("text");
} catch (error) {
  console.log(error.name);
}
