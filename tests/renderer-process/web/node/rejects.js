// So does a rejection that nothing has handled by the end of the microtasks.
setImmediate(() => console.log("never: the immediate"));
Promise.reject(new Error("the end"));
queueMicrotask(() => console.log("microtask"));
