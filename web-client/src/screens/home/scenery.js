// The portal's sky.
import * as THREE from "../../../vendor/three.module.js";

function stars() {
  const points = Array.from({ length: 900 }, () =>
    new THREE.Vector3().randomDirection().multiplyScalar(THREE.MathUtils.randFloat(24, 60)),
  );
  const material = new THREE.PointsMaterial({
    color: "#c3ccff",
    size: 1.3,
    sizeAttenuation: false,
  });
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
