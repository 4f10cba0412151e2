/** Where a steady player puts the paddle next. Self-contained, so that a page can run its text. */
export function steadyHand({ ball, velocity, paddle }) {
  const swings = velocity.y < 0 && ball.y - paddle.y < 2.2;
  const height = Math.max(ball.y + 1.5, 0);
  const seconds = (velocity.y + Math.sqrt(velocity.y ** 2 + 80 * height)) / 40;
  const landing = ball.x + velocity.x * seconds;
  // The paddle's grip takes up the ball's sideways speed, and its own tilt does the rest.
  const brush = Math.max(-0.3, Math.min(0.3, (0.9 * landing - 3 * velocity.x) / 35));
  return swings ? { x: paddle.x + brush, y: paddle.y + 0.13 } : { x: landing, y: -2.2 };
}
