// Two ways to build the Dockerfile and run its image. Each builds, cleans up when test `t` ends, and
// gives its `config` and `sizeBytes`, the commands `serve` and `health` for a container on `port`,
// `command(env)`, which runs the binary on this machine's network, and `terminate`,
// which is given the process of `serve` and sends the server SIGTERM.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { atEnd } from "../support/cleanup.js";
import { temporaryFolder } from "../support/server.js";
import { run, succeeds } from "./run.js";

export function buildWithDocker(t, port) {
  const name = `nolpan-test-${process.pid}`;
  run("docker", "build", "-t", name, ".");
  atEnd(t, () => {
    succeeds("docker", "rm", "--force", name);
    succeeds("docker", "volume", "rm", name);
    succeeds("docker", "image", "rm", name);
  });
  const [{ Config: config, Size: sizeBytes }] = JSON.parse(run("docker", "image", "inspect", name));
  const options = ["--name", name, "-p", `127.0.0.1:${port}:8080`, "-v", `${name}:/data`];
  return {
    config,
    sizeBytes,
    serve: ["docker", "run", "--rm", ...options, name],
    health: ["docker", "exec", name, ...config.Healthcheck.Test.slice(1)],
    command: (env) => ["docker", "run", "--rm", "--network=host", `--env=${env}`, name],
    terminate: () => succeeds("docker", "stop", name),
  };
}

/** A Debian base that needs no image registry, and reaches npm the way that this machine does. */
function makeBase(buildah, folder) {
  const tar = join(folder, "base.tar");
  const sources = ["/etc/apt/sources.list.d/debian.sources"].filter(existsSync);
  const isBookworm = succeeds("grep", "-q", "=bookworm", "/etc/os-release");
  const options = ["--variant=apt", "--dpkgopt=force-unsafe-io"];
  run("mmdebstrap", ...options, "bookworm", tar, ...(isBookworm ? sources : []));
  const base = buildah("from", "scratch");
  buildah("add", base, tar, "/");
  buildah(
    "config",
    "--env",
    `npm_config_registry=${run("npm", "config", "get", "registry")}`,
    base,
  );
  const authorities = [run("npm", "config", "get", "cafile"), process.env.NODE_EXTRA_CA_CERTS].find(
    (path) => path && existsSync(path),
  );
  if (authorities) {
    buildah("copy", base, authorities, "/authorities.pem");
    buildah("config", "--env", "NODE_EXTRA_CA_CERTS=/authorities.pem", base);
  }
  buildah("commit", "--rm", base, "localhost/base");
}

function lastDescendant(pid) {
  const threads = readdirSync(`/proc/${pid}/task`);
  const children = threads.map((id) => readFileSync(`/proc/${pid}/task/${id}/children`, "utf8"));
  const child = children.join(" ").match(/\d+/);
  return child ? lastDescendant(Number(child[0])) : pid;
}

/** buildah runs neither ENTRYPOINT nor HEALTHCHECK, so this reads them and runs those commands. */
export function buildWithBuildah(t, port) {
  const folder = temporaryFolder(t);
  const store = ["--root", `${folder}/store`, "--runroot", `${folder}/run`, "--storage-driver=vfs"];
  const buildah = (...args) => run("buildah", ...store, ...args);
  atEnd(t, () => {
    buildah("rm", "--all");
    buildah("rmi", "--all", "--force");
  });
  makeBase(buildah, folder);
  const options = ["--isolation=chroot", "--format=docker", "--pull-never"];
  buildah("bud", ...options, "--build-arg=BASE=localhost/base", "-t", "localhost/nolpan", ".");

  const image = JSON.parse(buildah("inspect", "--type=image", "localhost/nolpan"));
  const { config } = image.Docker;
  const container = buildah("from", "--pull-never", "localhost/nolpan");
  // The container shares this machine's network, so it is told where to listen.
  const address = ["--env=NOLPAN_HOST=127.0.0.1", `--env=NOLPAN_PORT=${port}`];
  const inside = ["buildah", ...store, "run", "--isolation=chroot", ...address, container, "--"];
  return {
    config,
    sizeBytes: JSON.parse(image.Manifest).layers.reduce((sum, layer) => sum + layer.size, 0),
    serve: [...inside, ...config.Entrypoint, ...config.Cmd],
    health: [...inside, ...config.Healthcheck.Test.slice(1)],
    command: (env) => [
      ...inside.slice(0, -2),
      `--env=${env}`,
      container,
      "--",
      ...config.Entrypoint,
    ],
    // buildah itself would pass a SIGTERM on as SIGKILL.
    terminate: (child) => process.kill(lastDescendant(child.pid), "SIGTERM"),
  };
}
