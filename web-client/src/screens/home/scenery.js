// The portal's sky, and a toy for each game, about one unit across.
import * as THREE from "../../../vendor/three.module.js";

/**
 * @param {THREE.BufferGeometry} geometry
 * @param {string} color
 * @param {number[]} [position]
 */
function part(geometry, color, position = [0, 0, 0]) {
  const material = new THREE.MeshPhongMaterial({ color, specular: "#666", shininess: 60 });
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.fromArray(position);
  return mesh;
}

/** @param {number} radius */
const ball = (radius) => new THREE.SphereGeometry(radius, 24, 16);

/** @type {Record<string, (color: string) => THREE.Mesh[]>} */
const TOYS = {
  minesweeper(color) {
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
  },
  auction(color) {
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
  },
  snake(color) {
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
  },
  pingpong: (color) => [
    part(
      new THREE.CylinderGeometry(0.38, 0.38, 0.08, 32).rotateX(Math.PI / 2),
      color,
      [0, 0.15, 0],
    ),
    part(new THREE.CapsuleGeometry(0.075, 0.34), "#e8b882", [0, -0.38, 0]),
    part(ball(0.13), "#fff", [0.2, 0.3, 0.35]),
  ],
};

/** @param {string} game @param {string} color */
export function toy(game, color) {
  return new THREE.Group().add(...(TOYS[game]?.(color) ?? [part(ball(0.4), color)]));
}

function stars() {
  const points = Array.from({ length: 900 }, () =>
    new THREE.Vector3().randomDirection().multiplyScalar(THREE.MathUtils.randFloat(24, 60)),
  );
  const material = new THREE.PointsMaterial({ color: "#c3ccff", size: 0.13 });
  return new THREE.Points(new THREE.BufferGeometry().setFromPoints(points), material);
}

function planet() {
  const globe = new THREE.Mesh(
    new THREE.SphereGeometry(4.3, 64, 40),
    new THREE.MeshLambertMaterial({ color: "#2a2178", emissive: "#0b0c2e" }),
  );
  const rings = [
    [5.3, 6.3, 0.2],
    [6.45, 7.1, 0.12],
    [7.3, 7.36, 0.35],
  ].map(([inner, outer, opacity]) => {
    const look = { color: "#8f86ff", transparent: true, opacity, side: THREE.DoubleSide };
    const geometry = new THREE.RingGeometry(inner, outer, 96).rotateX(-1.3).rotateZ(0.32);
    return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
  });
  const group = new THREE.Group().add(globe, ...rings);
  group.position.set(1.8, 0.2, -9);
  return group;
}

export function sky() {
  const sun = new THREE.DirectionalLight("#fff", 2.2);
  sun.position.set(6, 7, 5);
  return new THREE.Group().add(stars(), planet(), sun, new THREE.AmbientLight("#dfe2ff", 1.1));
}
