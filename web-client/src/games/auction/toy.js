// A rocket, for the home screen.
import * as THREE from "../../../vendor/three.module.js";
import { ball, part } from "../../screens/home/toy-parts.js";

/** @type {import("../../screens/home/toy-parts.js").Toy} */
export default function toy(color) {
  const fins = [-1, 1].map((side) =>
    part(new THREE.ConeGeometry(0.12, 0.42).rotateZ(side * 0.35), color, [side * 0.25, -0.3, 0]),
  );
  return [
    part(ball(0.25).scale(1, 2, 1), "#f1f3ff"),
    part(new THREE.ConeGeometry(0.195, 0.32), color, [0, 0.48, 0]),
    part(ball(0.12), "#ff4d61", [0, 0.08, 0.18]),
    part(new THREE.ConeGeometry(0.11, 0.34).rotateX(Math.PI), "#ffb347", [0, -0.62, 0]),
    ...fins,
  ];
}
