import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI } from "./run-command.ts";

/** Starts the server of an `mcpServers` entry and connects to it. `log()` returns its standard error so far. */
export async function connectMcpClient(entry, options) {
  const transport = new StdioClientTransport({ ...entry, stderr: "pipe" });
  let log = "";
  transport.stderr.on("data", (text) => {
    log += text;
  });
  const client = new Client({ name: "tests", version: "1.0.0" }, options);
  await client.connect(transport).catch((error) => {
    throw new Error(`${error.message}\n${log}`);
  });
  return {
    client,
    log: () => log,
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    async call(name, input = {}, options = {}) {
      const { content, isError = false } = await client.callTool({ name, arguments: input }, options);
      return { isError, text: content.map(({ text }) => text).join("\n") };
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export const connectBridge = (args, env = {}, options = {}) =>
  connectMcpClient({ command: process.execPath, args: [CLI, "bridge", ...args], env }, options);
