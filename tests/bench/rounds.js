// Interleaved rounds, so that whatever else the machine does falls on every side of a ratio.
export const ROUNDS = Number(process.env.ROUNDS ?? 3);

/** Runs each of `{label: task}` once a round, each round from another start: `{label: results}`. */
export async function interleave(tasks, rounds = ROUNDS) {
  const labels = Object.keys(tasks);
  const results = Object.fromEntries(labels.map((label) => [label, []]));
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < labels.length; turn++) {
      const label = labels[(round + turn) % labels.length];
      results[label].push(await tasks[label]());
    }
  }
  return results;
}

/** Runs `task` so many times at once. */
export const times = (count, task) =>
  Promise.all(Array.from({ length: count }, (_, at) => task(at)));

const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const middle = (numbers) =>
  (sorted(numbers)[(numbers.length - 1) >> 1] + sorted(numbers)[numbers.length >> 1]) / 2;

export const median = (runs, field, digits) =>
  middle(runs.map((run) => run[field])).toFixed(digits);

/** The median of each round's own ratio, and their range. */
export function ratio(runs, baseRuns, field) {
  const ratios = sorted(runs.map((run, round) => run[field] / baseRuns[round][field]));
  return `${middle(ratios).toFixed(2)} (${ratios[0].toFixed(2)}-${ratios.at(-1).toFixed(2)})`;
}

export function printTable(rows) {
  const widths = rows[0].map((_, column) =>
    Math.max(...rows.map((row) => `${row[column]}`.length)),
  );
  for (const row of rows) {
    const cells = row.map((cell, at) => `${cell}`[at ? "padStart" : "padEnd"](widths[at]));
    console.log(cells.join("   "));
  }
}
