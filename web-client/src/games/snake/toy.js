// A snake, for the home screen.
import { ball, part } from "../../screens/home/toy-parts.js";

/** @type {import("../../screens/home/toy-parts.js").Toy} */
export default function toy(color) {
  const body = Array.from({ length: 16 }, (_, i) =>
    part(ball(0.16 - i * 0.006), i % 4 < 2 ? color : "#35b581", [
      -0.3 * Math.sin(i * 0.5),
      0.36 - i * 0.06,
      -0.1,
    ]),
  );
  const eyes = [-0.09, 0.09].flatMap((x) => [
    part(ball(0.075), "#fff", [x, 0.46, 0.15]),
    part(ball(0.04), "#070a1c", [x, 0.46, 0.205]),
  ]);
  return [part(ball(0.22), color, [0, 0.38, 0]), ...body, ...eyes];
}
