// Runs before every npm script, on any installed Node version, so it is plain JavaScript without dependencies.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const localNodeHome = path.join(root, ".cache", "node");
const localNode = path.join(localNodeHome, process.platform === "win32" ? "node.exe" : "bin/node");
const installStamp = path.join(root, "node_modules", ".installed-lockfile");
const hiddenLockfile = path.join(root, "node_modules", ".package-lock.json");

function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

/** Whether this Node `version` can run both Astro and TypeScript files. */
function isSupportedVersion(version) {
  const [major, minor, patch] = version.split(".").map(Number);
  if (major === 22) return minor > 23 || (minor === 23 && patch >= 4);
  return major >= 24;
}

function installLocalNode() {
  console.error(`Node ${process.versions.node} is too old to build the site. Installing Node 24 in .cache/node.`);
  const args = ["create", "-y", "-q", "-p", localNodeHome, "--override-channels", "-c", "conda-forge", "nodejs=24"];
  if (spawnSync("micromamba", args, { stdio: ["ignore", 2, 2] }).status !== 0) {
    exitWithError(
      "Building needs Node 24 or later, or 22.23.4 or a later 22. Install one, or install micromamba to download it automatically.",
    );
  }
}

/** False after any later `npm install`, which may have used an older Node or omitted devDependencies. */
function isInstalled(lockfileHash) {
  if (!existsSync(installStamp) || !existsSync(hiddenLockfile)) return false;
  return (
    readFileSync(installStamp, "utf8") === lockfileHash &&
    statSync(hiddenLockfile).mtimeMs <= statSync(installStamp).mtimeMs
  );
}

function installDependencies(node) {
  const lockfileHash = createHash("sha256")
    .update(readFileSync(path.join(root, "package-lock.json")))
    .digest("hex");
  if (isInstalled(lockfileHash)) return;
  // npm skips native packages that the running Node does not support, so it must run on the Node that builds.
  const env = { ...process.env, PATH: path.dirname(node) + path.delimiter + process.env.PATH };
  const options = { cwd: root, env, shell: true, stdio: ["ignore", 2, 2] };
  // Updating an existing node_modules takes seconds, whereas `npm ci` reinstalls everything.
  const command = existsSync(hiddenLockfile) ? "npm install --no-save" : "npm ci";
  // Overrides flags inherited from the parent npm process, such as --global or --dry-run.
  const flags = "--include=dev --include=optional --no-global --no-dry-run --prefix=.";
  if (spawnSync(`${command} ${flags} --ignore-scripts --no-audit --no-fund`, options).status !== 0) {
    exitWithError("Could not install the dependencies: see npm's message above.");
  }
  writeFileSync(installStamp, lockfileHash);
}

const node = isSupportedVersion(process.versions.node) ? process.execPath : localNode;
if (!existsSync(node)) installLocalNode();
installDependencies(node);

if (node === localNode) {
  // npm prepends this directory to the PATH of every script.
  const link = path.join(root, "node_modules", ".bin", path.basename(localNode));
  rmSync(link, { force: true });
  // Windows lets only administrators make symbolic links.
  if (process.platform === "win32") linkSync(localNode, link);
  else symlinkSync(path.relative(path.dirname(link), localNode), link);
}
