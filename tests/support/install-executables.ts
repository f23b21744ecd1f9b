// Installs any missing browsers and web servers that the tests need.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { findExecutable, getLaunchOptions } from "./browser.ts";
import { findFirefox } from "./firefox.ts";

const hasBrowser = () => getLaunchOptions({ webmcp: false }).executablePath || existsSync(chromium.executablePath());
/** Returns the Debian package names of the missing executables. */
const listMissingPackages = () => [
  ...["curl", "openssl", "nginx", "caddy", "apache2"].filter((name) => !findExecutable(name)),
  ...(findFirefox() ? [] : ["firefox-esr"]),
  ...(findExecutable("WebKitWebDriver") ? [] : ["webkit2gtk-driver"]),
  ...(findExecutable("Xvfb") ? [] : ["xvfb"]),
];
const runCommand = (command, ...args) =>
  spawnSync(command, args, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });

const packages = [...listMissingPackages(), ...(hasBrowser() ? [] : ["chromium"])];
if (packages.length && process.getuid?.() === 0 && findExecutable("apt-get")) {
  runCommand("apt-get", "update", "-qq");
  runCommand("apt-get", "install", "-y", "-qq", ...packages);
}
if (!hasBrowser()) runCommand("playwright", "install", "chromium");
if (!hasBrowser()) {
  console.error("The tests need Chromium. Put chromium on PATH, or set CHROMIUM to its path.");
  process.exit(1);
}
if (listMissingPackages().length) {
  const installCommand = `sudo apt-get install ${listMissingPackages().join(" ")}`;
  console.error(`Not installed: ${listMissingPackages().join(", ")}. To run their tests: ${installCommand}`);
  if (process.env.CI) process.exit(1);
}
