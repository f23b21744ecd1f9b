import { expect, test } from "vitest";
import { resolveCommand } from "../../../src/cli/resolve-command.ts";

test.each([
  [[], {}, { name: "serve", port: 4321 }],
  [[], { PORT: "" }, { name: "serve", port: 4321 }],
  [[], { PORT: "8080", HOST: "0.0.0.0" }, { name: "serve", port: 8080 }],
  [["--port", "0"], { PORT: "nonsense" }, { name: "serve", port: 0 }],
  [["-p", "80", "--host=::"], {}, { name: "serve", port: 80, host: "::" }],
  [["export", "my site"], { PORT: "nonsense" }, { name: "export", outputDirectory: "my site" }],
  [["export", "--", "-site"], {}, { name: "export", outputDirectory: "-site" }],
  [["export", "--help"], {}, { name: "help" }],
  [["--help", "check"], {}, { name: "help" }],
  [["-v"], {}, { name: "version" }],
  [["check", "--help"], {}, { name: "check", args: ["--help"] }],
])("resolves %j with %j", (args, env, command) => {
  expect(resolveCommand(args, env)).toEqual(command);
});

test.each([
  [["--port", "65536"], 'Invalid --port value "65536": expected an integer from 0 to 65535'],
  [["--port", "-1"], "Invalid --port value"],
  [["--port=0x50"], "Invalid --port value"],
  [["--port"], "--port needs a value"],
  [["--host="], "--host needs a value"],
  [["--host", "--port", "80"], "--host needs a value"],
  [["--prot", "80"], 'Unknown option "--prot"'],
  [["a\nb"], 'Unknown command "a\\nb"'],
  [["export"], "export takes one directory"],
  [["export", "my", "site"], "export takes one directory"],
  [["export", "site", "--port", "80"], "export does not take --port"],
  [["--strict", "check", "URL"], "Put check first"],
])("rejects %j", (args, message) => {
  expect(() => resolveCommand(args, {})).toThrow(message);
});

test("the error names PORT when that variable is invalid", () => {
  expect(() => resolveCommand([], { PORT: "http" })).toThrow(/^Invalid PORT value "http"/);
});
