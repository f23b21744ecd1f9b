import { SITE_NAME } from "../../core/site.ts";
import { prepareSiteDirectory } from "../../node/server/site-directory.ts";
import { DEFAULT_HOST, type ServeOptions, serveSite } from "../../node/server/site-server.ts";
import { exitOnTerminationSignal } from "../signals.ts";

type ListenOptions = Omit<ServeOptions, "root">;

function formatServerError(error: NodeJS.ErrnoException, { port, host = DEFAULT_HOST }: ListenOptions): string {
  if (error.code === "EADDRINUSE") return `Port ${port} is already in use. Choose another with --port or PORT.`;
  if (error.syscall === "listen" && error.code === "EACCES") {
    return `Permission denied for port ${port}. Choose one above 1023 with --port or PORT.`;
  }
  if (error.syscall === "getaddrinfo" || error.code === "EADDRNOTAVAIL") {
    return `Invalid --host value ${JSON.stringify(host)}: expected a host name or IP address of this machine.`;
  }
  return error.message;
}

export async function runServe(packageRoot: string, options: ListenOptions): Promise<void> {
  const exitSignal = exitOnTerminationSignal();
  const server = await serveSite({ ...options, root: () => prepareSiteDirectory(packageRoot, exitSignal) }).catch(
    (error) => {
      throw new Error(formatServerError(error, options));
    },
  );
  console.log(`${SITE_NAME} is running at ${server.url}`);
}
