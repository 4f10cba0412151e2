// A mine, for the home screen.
import * as THREE from "../../../vendor/three.module.js";
import { ball, part } from "../../screens/home/toy-parts.js";

/** @type {import("../../screens/home/toy-parts.js").Toy} */
export default function toy(color) {
  const corners = new THREE.IcosahedronGeometry(1).getAttribute("position");
  const all = Array.from({ length: corners.count }, (_, i) =>
    new THREE.Vector3().fromBufferAttribute(corners, i),
  );
  const directions = all.filter((a, i) => all.findIndex((b) => a.distanceTo(b) < 0.01) === i);
  const spikes = directions.map((direction) => {
    const spike = part(new THREE.CapsuleGeometry(0.06, 0.16).translate(0, 0.44, 0), color);
    spike.quaternion.setFromUnitVectors(THREE.Object3D.DEFAULT_UP, direction);
    return spike;
  });
  return [part(ball(0.4), "#5661b3"), ...spikes];
}
