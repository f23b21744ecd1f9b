import { parseOptions, parsePort, tokenizeArguments, UsageError } from "./options.ts";

const DEFAULT_PORT = 4321;

export const USAGE = `Usage:
  webmcp-spec-browser [--port PORT] [--host HOST]   Serve the site
  webmcp-spec-browser export DIR                    Write the static site to a new or empty directory
  webmcp-spec-browser check TARGET...               Check a manifest file or a live site (see check --help)
  webmcp-spec-browser inspect TARGET...             Check a page's tools, live or in source (see inspect --help)
  webmcp-spec-browser migrate PATH...               Make tools work under toolManager too (see migrate --help)
  webmcp-spec-browser bridge URL                    Serve a site's manifest to an MCP client (see bridge --help)

Options:
  -p, --port PORT   The port to listen on; 0 selects a free port. Default: $PORT, or ${DEFAULT_PORT}.
      --host HOST   The host name or IP address to listen on; 0.0.0.0 is every interface. Default: 127.0.0.1.
  -h, --help        Show this help.
  -v, --version     Show the version.`;

const OPTIONS = {
  port: { type: "string", short: "p" },
  host: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

/** Commands that define their own options and usage text. */
const SUBCOMMANDS = ["check", "inspect", "migrate", "bridge"] as const;

export const findSubcommand = (argument: string | undefined) => SUBCOMMANDS.find((name) => name === argument);

export type Command =
  | { name: "help" | "version" }
  | { name: "serve"; port: number; host: string | undefined }
  | { name: "export"; outputDirectory: string }
  | { name: (typeof SUBCOMMANDS)[number]; args: string[] };

export function resolveCommand(args: string[], env: NodeJS.ProcessEnv): Command {
  const subcommand = findSubcommand(args[0]);
  if (subcommand) return { name: subcommand, args: args.slice(1) };

  // These three cases take precedence over an invalid option.
  const unvalidated = tokenizeArguments(args, OPTIONS);
  const [name, ...operands] = unvalidated.positionals;
  if (unvalidated.values.help || name === "help") return { name: "help" };
  if (unvalidated.values.version) return { name: "version" };
  if (findSubcommand(name)) throw new UsageError(`Put ${name} first, before any options.`);

  const { values } = parseOptions(args, OPTIONS);
  if (name === undefined) {
    const { port, host } = values;
    // Node treats an empty host as every interface.
    if (host === "") throw new UsageError("--host needs a value.");
    if (port !== undefined) return { name: "serve", port: parsePort("--port", port), host };
    return { name: "serve", port: env.PORT ? parsePort("PORT", env.PORT) : DEFAULT_PORT, host };
  }
  if (name !== "export") throw new UsageError(`Unknown command ${JSON.stringify(name)}.`);
  const [optionName] = Object.keys(values);
  if (optionName) throw new UsageError(`export does not take --${optionName}.`);
  const [outputDirectory] = operands;
  if (!outputDirectory || operands.length > 1) {
    throw new UsageError("export takes one directory, as in: export site.");
  }
  return { name, outputDirectory };
}
