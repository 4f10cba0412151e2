// The web client's source, as a browser may ask for it.
import { readdirSync, readFileSync } from "node:fs";

/** @typedef {{path: string, bytes: Buffer}} File */

const CLIENT = "web-client";
const VENDOR = {
  "vendor/three.module.js": "three/build/three.module.js",
  "vendor/three.core.js": "three/build/three.core.js",
  "vendor/OrbitControls.js": "three/examples/jsm/controls/OrbitControls.js",
  "vendor/qrcode.js": "qrcode-generator/dist/qrcode.mjs",
};

/**
 * Neither hidden files nor type declarations.
 * @param {string} prefix
 * @returns {File[]}
 */
function ownFiles(prefix) {
  return readdirSync(`${CLIENT}/${prefix}`, { withFileTypes: true })
    .filter(({ name }) => !/^\.|\.ts$|~$/.test(name))
    .flatMap((entry) => {
      const path = prefix + entry.name;
      if (entry.isDirectory()) return ownFiles(`${path}/`);
      return [{ path, bytes: readFileSync(`${CLIENT}/${path}`) }];
    });
}

/** Addons import the bare name "three". That needs an inline import map, which our CSP forbids. */
function vendorFiles() {
  return Object.entries(VENDOR).map(([path, source]) => {
    const text = readFileSync(`node_modules/${source}`, "utf8");
    const linked = text.replace(/^\} from 'three';$/m, "} from './three.module.js';");
    return { path, bytes: Buffer.from(linked) };
  });
}

/** @param {File} a @param {File} b */
export const byPath = (a, b) => Buffer.compare(Buffer.from(a.path), Buffer.from(b.path));

export const clientFiles = () => [...ownFiles(""), ...vendorFiles()].sort(byPath);
