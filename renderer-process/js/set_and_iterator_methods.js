// The code behind the Set and Iterator entries of newer_built_ins.cpp: https://tc39.es/ecma262/2025/
"use strict";

(function ({ Object, Set, iteratorPrototype }) {
  const { has, values } = Set.prototype;
  const ownSize = Object.getOwnPropertyDescriptor(Set.prototype, "size").get;

  function checkObject(value) {
    if (Object(value) !== value) throw new TypeError(`${String(value)} is not an object`);
    return value;
  }

  function checkCallable(value) {
    if (typeof value !== "function") throw new TypeError(`${String(value)} is not a function`);
    return value;
  }

  // For `for...of`, which then also closes the iterator when a loop is left early.
  function itemsOf(iterator) {
    const { next } = checkObject(iterator);
    return {
      [Symbol.iterator]: () => ({ next: () => Reflect.apply(next, iterator, []), return: () => iterator.return?.() ?? {} }),
    };
  }

  // Calls `method` with the set and its argument, each as a size, a test and keys.
  const setMethod = (method) => ({
    run(other) {
      const own = { size: ownSize.call(this), has: (key) => has.call(this, key), keys: () => values.call(this) };
      const size = +checkObject(other).size;
      if (Number.isNaN(size)) throw new TypeError("the argument has no size");
      if (size <= -1) throw new RangeError("the argument's size is negative");
      const [otherHas, otherKeys] = [checkCallable(other.has), checkCallable(other.keys)];
      return method(own, {
        size: Math.trunc(size),
        has: (key) => Boolean(Reflect.apply(otherHas, other, [key])),
        keys: () => itemsOf(Reflect.apply(otherKeys, other, [])),
      });
    },
  }).run;

  function everyKey(set, test) {
    for (const key of set.keys()) if (!test(key)) return false;
    return true;
  }

  function keysWhere(set, test) {
    const kept = new Set();
    for (const key of set.keys()) if (test(key)) kept.add(key);
    return kept;
  }

  // A copy of `own`, changed by each of the other's keys.
  function changedBy(own, other, change) {
    const keys = other.keys();
    const result = new Set(own.keys());
    for (const key of keys) change(result, key);
    return result;
  }

  // A generator that has not started ignores return(), so each is first run up to a `yield` of its own.
  const generators = new WeakMap();
  const helperPrototype = Object.create(iteratorPrototype, {
    next: { value() { return generators.get(this).next(); }, writable: true, configurable: true },
    return: { value() { return generators.get(this).return(); }, writable: true, configurable: true },
    [Symbol.toStringTag]: { value: "Iterator Helper", configurable: true },
  });

  function* closingIfUnstarted(iterator, results) {
    let hasStarted = false;
    try {
      yield;
      hasStarted = true;
    } finally {
      if (!hasStarted) iterator.return?.();
    }
    yield* results;
  }

  // A bad argument closes the iterator.
  function checkArgument(iterator, check, given) {
    checkObject(iterator);
    try {
      return check(given);
    } catch (error) {
      iterator.return?.();
      throw error;
    }
  }

  function checkCount(given) {
    const count = Math.trunc(+given);
    if (!(count >= 0)) throw new RangeError(`${given} is not a count`);
    return count;
  }

  const lazyMethod = (check, produce) => ({
    run(given) {
      const argument = checkArgument(this, check, given);
      const generator = closingIfUnstarted(this, produce(itemsOf(this), argument, this));
      generator.next();
      const helper = Object.create(helperPrototype);
      generators.set(helper, generator);
      return helper;
    },
  }).run;

  const eagerMethod = (consume) => ({
    run(callback, ...rest) {
      checkArgument(this, checkCallable, callback);
      return consume(itemsOf(this), callback, rest);
    },
  }).run;

  function firstWhere(items, test) {
    let index = 0;
    for (const item of items) if (test(item, index++)) return { item };
    return null;
  }

  // An iterable or an iterator will do.
  const iteratorOf = (source) => checkObject(source[Symbol.iterator]?.() ?? source);

  return {
    Set: {
      union: setMethod((own, other) => changedBy(own, other, (result, key) => result.add(key))),
      intersection: setMethod((own, other) => (own.size <= other.size ? keysWhere(own, other.has) : keysWhere(other, own.has))),
      difference: setMethod((own, other) => (own.size <= other.size
        ? keysWhere(own, (key) => !other.has(key))
        : changedBy(own, other, (result, key) => result.delete(key)))),
      symmetricDifference: setMethod((own, other) =>
        changedBy(own, other, (result, key) => (own.has(key) ? result.delete(key) : result.add(key)))),
      isSubsetOf: setMethod((own, other) => own.size <= other.size && everyKey(own, other.has)),
      isSupersetOf: setMethod((own, other) => own.size >= other.size && everyKey(other, own.has)),
      isDisjointFrom: setMethod((own, other) => (own.size <= other.size
        ? everyKey(own, (key) => !other.has(key))
        : everyKey(other, (key) => !own.has(key)))),
    },
    Iterator: {
      from(source) {
        const iterator = iteratorOf(typeof source === "string" ? source : checkObject(source));
        if (Object.prototype.isPrototypeOf.call(iteratorPrototype, iterator)) return iterator;
        return Object.create(Object.setPrototypeOf({
          next: itemsOf(iterator)[Symbol.iterator]().next,
          return: () => iterator.return?.() ?? { value: undefined, done: true },
        }, iteratorPrototype));
      },
      map: lazyMethod(checkCallable, function* (items, change) {
        let index = 0;
        for (const item of items) yield change(item, index++);
      }),
      filter: lazyMethod(checkCallable, function* (items, test) {
        let index = 0;
        for (const item of items) if (test(item, index++)) yield item;
      }),
      flatMap: lazyMethod(checkCallable, function* (items, expand) {
        let index = 0;
        for (const item of items) for (const inner of itemsOf(iteratorOf(checkObject(expand(item, index++))))) yield inner;
      }),
      take: lazyMethod(checkCount, function* (items, count, iterator) {
        if (count === 0) return void iterator.return?.();
        let taken = 0;
        for (const item of items) {
          yield item;
          if (++taken === count) break;
        }
        return undefined;
      }),
      drop: lazyMethod(checkCount, function* (items, count) {
        let index = 0;
        for (const item of items) if (index++ >= count) yield item;
      }),
      reduce: eagerMethod((items, combine, initial) => {
        const total = initial.slice(0, 1);
        let index = 0;
        for (const item of items) {
          total[0] = total.length === 0 ? item : combine(total[0], item, index);
          index++;
        }
        if (total.length === 0) throw new TypeError("reduce of an empty iterator with no initial value");
        return total[0];
      }),
      forEach: eagerMethod((items, visit) => void firstWhere(items, (item, index) => void visit(item, index))),
      some: eagerMethod((items, test) => firstWhere(items, test) !== null),
      every: eagerMethod((items, test) => firstWhere(items, (item, index) => !test(item, index)) === null),
      find: eagerMethod((items, test) => firstWhere(items, test)?.item),
      toArray() {
        return [...itemsOf(this)];
      },
    },
  };
});
