/** The legs, as direction and length, from a solo snake's start through the food to the top wall. */
function legsToFood({ snakes, food }) {
  const [[x, y], [foodX, foodY]] = [snakes[0].body[0], food[0]];
  const [toward, away] = foodX < x ? ["left", "right"] : ["right", "left"];
  const across = Math.abs(foodX - x);
  if (foodY <= y) return across === 0 ? [["up"]] : [[toward, across], ["up"]];
  return [[away, 1], ["down", foodY - y], [toward, across + 1], ["up"]];
}

/** Sends, during the countdown, the turns that make a solo snake eat and then hit the top wall. */
export function steerThroughFood(player) {
  let tick = 1;
  const answers = legsToFood(player.state).map(([dir, length = 0]) => {
    const answer = player.request({ type: "steer", dir, tick });
    tick += length;
    return answer;
  });
  return Promise.all(answers);
}
