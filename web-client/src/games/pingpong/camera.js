// Where the camera stands, and so which place in the plane of play lies under a pointer.

export const PITCH = 0.5;
export const DISTANCE = 34;
const HALF_HEIGHT = 7.6;
const HALF_WIDTH = 7.4;

/** What is in view at the point that the camera looks at. @param {number} aspect */
export function framing(aspect) {
  const halfHeight = Math.max(HALF_HEIGHT, HALF_WIDTH / aspect);
  // An upright phone has height to spare, and leaves it under the paddle for the thumb.
  return { halfHeight, centreY: Math.max(0, 2.4 - (halfHeight - HALF_HEIGHT) * 0.4) };
}

/** `right` and `up` run from -1 to 1 over the picture. @param {number} right @param {number} up @param {number} aspect */
export function placeUnder(right, up, aspect) {
  const { halfHeight, centreY } = framing(aspect);
  const height = up * halfHeight;
  const y = (height * DISTANCE) / (DISTANCE * Math.cos(PITCH) + height * Math.sin(PITCH));
  const nearness = 1 - (y * Math.sin(PITCH)) / DISTANCE;
  return { x: right * halfHeight * aspect * nearness, y: centreY + y };
}
