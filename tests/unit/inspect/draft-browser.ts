// An executable that stands in for a browser with only the draft's API: `node draft-browser.ts EXECUTABLE MODEL_FILE FLAG...`.
// It runs Chromium without WebMCP, and edits the protocol's commands to install our model in every document.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { Socket } from "node:net";

const [executable, modelFile, ...flags] = process.argv.slice(2);
const model = readFileSync(modelFile, "utf8");
const browser = spawn(
  executable,
  flags.filter((flag) => !flag.startsWith("--enable-features")),
  { stdio: ["ignore", "ignore", "inherit", "pipe", 4] },
);

let buffer = "";
new Socket({ fd: 3 }).setEncoding("utf8").on("data", (text) => {
  const messages = (buffer + text).split("\0");
  buffer = messages.pop();
  for (const command of messages.map((message) => JSON.parse(message))) {
    const { method, params } = command;
    if (method === "Page.addScriptToEvaluateOnNewDocument" && !params.worldName)
      params.source = `${model};${params.source}`;
    // A native API is visible in every world, but the model only in the main one.
    if (method === "Runtime.evaluate") delete params.contextId;
    browser.stdio[3].write(`${JSON.stringify(command)}\0`);
  }
});
