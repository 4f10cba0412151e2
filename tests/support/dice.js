/** A legal move in liar's dice, if that seat has one. Once there is a bid, it challenges unless `raises`. */
export function diceMove({ state, seat }, raises) {
  const { to_move: toMove, reveal, bids, counts, turn } = state;
  if (![toMove].flat().includes(seat)) return null;
  if (reveal) return { type: "roll", turn };
  const count = (bids.at(-1)?.count ?? 0) + 1;
  const fits = count <= counts.reduce((sum, own) => sum + own);
  return count === 1 || (raises && fits)
    ? { type: "bid", turn, count, face: 2 + (turn % 5) }
    : { type: "challenge", turn };
}
