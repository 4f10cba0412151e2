// A paddle and a ball, for the home screen.
import * as THREE from "../../../vendor/three.module.js";
import { ball, part } from "../../screens/home/toy-parts.js";

/** @type {import("../../screens/home/toy-parts.js").Toy} */
export default function toy(color) {
  return [
    part(
      new THREE.CylinderGeometry(0.38, 0.38, 0.08, 32).rotateX(Math.PI / 2),
      color,
      [0, 0.15, 0],
    ),
    part(new THREE.CapsuleGeometry(0.075, 0.34), "#e8b882", [0, -0.38, 0]),
    part(ball(0.13), "#fff", [0.2, 0.3, 0.35]),
  ];
}
