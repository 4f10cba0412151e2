const pending = new WeakMap();

/**
 * Runs `step` when test `t` ends: last in, first out, and all of them even if one throws, which
 * `t.after` does not promise. With no `t`, the caller cleans up.
 */
export function atEnd(t, step) {
  if (!t) return;
  if (!pending.has(t)) {
    pending.set(t, []);
    t.after(() => runAll(pending.get(t)));
  }
  pending.get(t).unshift(step);
}

async function runAll(steps) {
  const errors = [];
  for (const step of steps) {
    try {
      await step();
    } catch (error) {
      errors.push(error);
    }
  }
  if (errors.length > 0) throw errors[0];
}
