// The code behind newer_built_ins.cpp, by class and name: https://tc39.es/ecma262/2024/
"use strict";

(function ({ Array, Error, Map, Object, Uint8Array, detach, readWebAssembly }) {
  const LONGEST_ARRAY_LIKE = 2 ** 53 - 1;
  const typedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
  const getterOf = (object, key) => Object.getOwnPropertyDescriptor(object, key).get;
  const typedArrayName = getterOf(typedArrayPrototype, Symbol.toStringTag);
  const bufferLength = getterOf(ArrayBuffer.prototype, "byteLength");

  const toInteger = (value) => Math.trunc(+value) || 0;
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const lengthOf = (object) => clamp(toInteger(object.length), 0, LONGEST_ARRAY_LIKE);

  function checkPresent(value) {
    if (value === null || value === undefined) throw new TypeError(`can't convert ${value} to object`);
    return value;
  }

  function checkCallable(value) {
    if (typeof value !== "function") throw new TypeError(`${String(value)} is not a function`);
    return value;
  }

  function checkTypedArray(value) {
    if (typedArrayName.call(value) === undefined) throw new TypeError("this is not a typed array");
    return value;
  }

  const toObject = (value) => Object(checkPresent(value));

  // A plain array with no holes.
  function build(length, itemAt) {
    const array = new Array(length);
    for (let index = 0; index < length; index++) array[index] = itemAt(index);
    return array;
  }

  const copyOf = (typedArray) => new globalThis[typedArrayName.call(checkTypedArray(typedArray))](typedArray);

  function findLast(object, predicate, receiver) {
    const length = lengthOf(object);
    checkCallable(predicate);
    for (let index = length - 1; index >= 0; index--) {
      const value = object[index];
      if (Reflect.apply(predicate, receiver, [value, index, object])) return { index, value };
    }
    return { index: -1, value: undefined };
  }

  function existingIndex(given, length) {
    const relative = toInteger(given);
    const index = relative < 0 ? length + relative : relative;
    if (index < 0 || index >= length) throw new RangeError(`invalid index: ${given}`);
    return index;
  }

  function groupBy(items, keyOf, toKey) {
    checkPresent(items);
    checkCallable(keyOf);
    const groups = new Map();
    let index = 0;
    for (const item of items) {
      const key = toKey(keyOf(item, index++));
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    }
    return groups;
  }

  const toPropertyKey = (value) => Reflect.ownKeys({ [value]: true })[0];

  // No view can be made of a detached buffer.
  function isDetached(buffer) {
    if (bufferLength.call(buffer) > 0) return false;
    try {
      return new Uint8Array(buffer).length > 0;
    } catch {
      return true;
    }
  }

  function transfer(newLength) {
    const oldLength = bufferLength.call(this);
    const moved = new Uint8Array(newLength === undefined ? oldLength : toInteger(newLength));
    moved.set(new Uint8Array(this, 0, Math.min(oldLength, moved.length)));
    detach(this);
    return moved.buffer;
  }

  // The engine's stacks name functions and do not identify them, so `topmost` is found by its name.
  function captureStackTrace(target, topmost) {
    if (Object(target) !== target) throw new TypeError("a stack can be captured only on an object");
    const frames = new Error().stack.split("\n").slice(1);
    const omitted = typeof topmost === "function" ? frames.findIndex((frame) => frame.startsWith(`${topmost.name}@`)) : -1;
    Object.defineProperty(target, "stack", { value: frames.slice(omitted + 1).join("\n"), writable: true, configurable: true });
  }

  return {
    Array: {
      findLast(predicate, receiver) {
        return findLast(toObject(this), predicate, receiver).value;
      },
      findLastIndex(predicate, receiver) {
        return findLast(toObject(this), predicate, receiver).index;
      },
      toReversed() {
        const object = toObject(this);
        const length = lengthOf(object);
        return build(length, (index) => object[length - 1 - index]);
      },
      toSorted(compare) {
        if (compare !== undefined) checkCallable(compare);
        const object = toObject(this);
        return build(lengthOf(object), (index) => object[index]).sort(compare);
      },
      toSpliced(start, skipCount, ...items) {
        const object = toObject(this);
        const length = lengthOf(object);
        const relative = toInteger(start);
        const from = clamp(relative < 0 ? length + relative : relative, 0, length);
        const skipped = arguments.length === 1 ? length - from : clamp(toInteger(skipCount), 0, length - from);
        return build(length - skipped + items.length, (index) => {
          if (index < from) return object[index];
          return index < from + items.length ? items[index - from] : object[index - items.length + skipped];
        });
      },
      with(given, value) {
        const object = toObject(this);
        const length = lengthOf(object);
        const replaced = existingIndex(given, length);
        return build(length, (index) => (index === replaced ? value : object[index]));
      },
      async fromAsync(items, map, receiver) {
        if (map !== undefined) checkCallable(map);
        const isIterable = (checkPresent(items)[Symbol.asyncIterator] ?? items[Symbol.iterator]) !== undefined;
        const result = typeof this === "function" ? new this() : [];
        let length = 0;
        for await (const item of isIterable ? items : Array.prototype.values.call(items)) {
          result[length] = map === undefined ? item : await Reflect.apply(map, receiver, [item, length]);
          length++;
        }
        result.length = length;
        return result;
      },
    },
    ArrayBuffer: {
      transfer,
      transferToFixedLength: transfer,
      detached() {
        return isDetached(this);
      },
    },
    Error: { captureStackTrace },
    Map: {
      groupBy: (items, keyOf) => groupBy(items, keyOf, (key) => key),
    },
    Object: {
      groupBy: (items, keyOf) => Object.setPrototypeOf(Object.fromEntries(groupBy(items, keyOf, toPropertyKey)), null),
    },
    Promise: {
      try(callback, ...given) {
        return new this((resolve) => resolve(callback(...given)));
      },
      withResolvers() {
        const result = { promise: undefined };
        result.promise = new this((resolve, reject) => Object.assign(result, { resolve, reject }));
        return result;
      },
    },
    String: {
      isWellFormed() {
        return !/\p{Surrogate}/u.test(`${checkPresent(this)}`);
      },
      toWellFormed() {
        return `${checkPresent(this)}`.replace(/\p{Surrogate}/gu, "\ufffd");
      },
    },
    TypedArray: {
      findLast(predicate, receiver) {
        return findLast(checkTypedArray(this), predicate, receiver).value;
      },
      findLastIndex(predicate, receiver) {
        return findLast(checkTypedArray(this), predicate, receiver).index;
      },
      toReversed() {
        return copyOf(this).reverse();
      },
      toSorted(compare) {
        return copyOf(this).sort(compare);
      },
      with(index, value) {
        const copy = copyOf(this);
        copy[existingIndex(index, copy.length)] = value;
        return copy;
      },
    },
    // A module is compiled once all of it has arrived.
    WebAssembly: {
      compileStreaming: async (source) => WebAssembly.compile(await readWebAssembly(await source)),
      instantiateStreaming: async (source, imports) => WebAssembly.instantiate(await readWebAssembly(await source), imports),
    },
  };
});
