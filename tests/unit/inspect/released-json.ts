// The fixture holds input files, and the output that release 3ebd12b produced for them. Never regenerate that output.
import released from "../../fixtures/released-json.json" with { type: "json" };
import { createTempDirectory } from "../../support/inspect.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";
import { runCommand } from "../../support/run-command.ts";

/** Fields whose text may change, or depends on the browser version. */
const VOLATILE_FIELDS = ["message", "error", "browser"];

/** Replaces each volatile value with its type, so that the field's presence is still compared. */
export const maskVolatileValues = (output) =>
  JSON.parse(JSON.stringify(output), (key, value) => {
    if (key === "notes") return value.every((note) => typeof note === "string");
    if (key === "annotations") return { readOnlyHint: value.readOnlyHint };
    return VOLATILE_FIELDS.includes(key) ? typeof value : value;
  });

/** Repeats the fixture's run `name` with the current CLI, and returns both results with volatile values masked. */
export async function repeatReleasedRun(name, env) {
  const { files, runs } = released;
  const { args, ...expected } = runs[name];
  using project = createTempDirectory(files);
  using site = await serveRoutes({
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`/${file}`, text])),
    "/.well-known/mcp.json": files["mcp.json"],
    "/start": createJsonRoute(302, "", { Location: "/index.html" }),
  });
  const resolvedArgs = args.map((arg) => arg.replace("ORIGIN", site.url));
  const { status, stdout } = await runCommand([...resolvedArgs, "--json"], { cwd: project.directory, env });
  const output = JSON.parse(stdout.replaceAll(site.url, "ORIGIN"));
  return { actual: maskVolatileValues({ status, output }), expected: maskVolatileValues(expected) };
}
