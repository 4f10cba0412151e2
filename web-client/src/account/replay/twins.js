/**
 * A stored match has no `twin`s, which a room gives, so its namesakes are numbered by seat.
 * @template {{seat: number, player: {name: string}}} R
 * @param {R[]} results
 * @returns {R[]}
 */
export function withTwins(results) {
  return results.map((result) => {
    const { seat, player } = result;
    const earlier = results.filter(
      (other) => other.seat < seat && other.player.name === player.name,
    );
    return earlier.length > 0
      ? { ...result, player: { ...player, twin: earlier.length + 1 } }
      : result;
  });
}
