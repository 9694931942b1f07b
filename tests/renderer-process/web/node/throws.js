// An exception that nothing catches ends the program.
setTimeout(() => {
  Promise.resolve().then(() => console.log("never: its promise job"));
  console.log("about to throw");
  throw new Error("the end");
}, 1);
setTimeout(() => console.log("never: the next timer"), 1);
