import { statSync } from "node:fs";
import path from "node:path";
import { BrowserError } from "./errors.ts";

type Env = NodeJS.ProcessEnv;

/** Stable releases come first, in each list. */
const EXECUTABLE_NAMES = [
  "google-chrome",
  "google-chrome-stable",
  "chromium",
  "chromium-browser",
  "microsoft-edge",
  "microsoft-edge-stable",
  "google-chrome-beta",
  "google-chrome-unstable",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge", "Google Chrome Beta", "Google Chrome Canary"];
const WINDOWS_EXECUTABLES = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
  "Google/Chrome Beta/Application/chrome.exe",
  "Google/Chrome SxS/Application/chrome.exe",
];

/** Returns candidate paths in order of preference. `CHROMIUM` is a path, or the name of an executable on `PATH`. */
export function getBrowserExecutablePaths(platform: NodeJS.Platform, env: Env): string[] {
  const { join, delimiter } = platform === "win32" ? path.win32 : path.posix;
  const joinPaths = (directories: (string | undefined)[], files: string[]) =>
    files.flatMap((file) => directories.flatMap((directory) => (directory ? join(directory, file) : [])));
  const expandSearchPath = (names: string[]) => joinPaths(env.PATH?.split(delimiter) ?? [], names);

  if (env.CHROMIUM) return /[/\\]/.test(env.CHROMIUM) ? [env.CHROMIUM] : expandSearchPath([env.CHROMIUM]);
  if (platform === "win32") {
    return joinPaths([env.LOCALAPPDATA, env.PROGRAMFILES, env["PROGRAMFILES(X86)"]], WINDOWS_EXECUTABLES);
  }
  if (platform !== "darwin")
    return [...expandSearchPath(EXECUTABLE_NAMES), "/opt/google/chrome/chrome", "/opt/microsoft/msedge/msedge"];
  const apps = MAC_APPS.map((app) => `Applications/${app}.app/Contents/MacOS/${app}`);
  return [...joinPaths(["/", env.HOME], apps), ...expandSearchPath(EXECUTABLE_NAMES)];
}

function isFile(filePath: string): boolean {
  try {
    return statSync(filePath).isFile();
  } catch {
    return false;
  }
}

export function findBrowser(env: Env): string {
  const executable = getBrowserExecutablePaths(process.platform, env).find(isFile);
  if (executable) return executable;
  if (env.CHROMIUM) throw new BrowserError(`CHROMIUM must name a browser executable: ${env.CHROMIUM} was not found.`);
  throw new BrowserError(
    "No Chrome, Chromium or Edge was found. Install one, or set CHROMIUM to its path. Source files need no browser.",
  );
}
