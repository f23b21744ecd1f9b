// The servers that docs/hosting.md describes, configured as documented.
import { serveSite } from "../../src/node/server/site-server.ts";
import { canSkipExecutable, findFreePort, startWebServer } from "./web-servers.ts";

const CONFIGS = {
  // Includes the common rule that denies dotfiles, which must not match .well-known.
  nginx: ({ webRoot, root }, port) => `server {
    listen 127.0.0.1:${port};
    root "${webRoot}";
    location ~ /\\. { deny all; }
    include "${root}_hosting/nginx.conf";
  }`,
  caddy: ({ webRoot, root }, port) => `http://127.0.0.1:${port} {
    root * "${webRoot}"
    import "${root}_hosting/Caddyfile"
  }`,
};

export const HOSTS = ["the command's server", "nginx", "caddy"];
export const canSkipHost = (host) => host in CONFIGS && canSkipExecutable(host);

/** `site.root` is the site's directory under `site.webRoot`, with a trailing slash. */
export async function startHost(host, site) {
  const port = await findFreePort();
  const server = CONFIGS[host]
    ? await startWebServer(host, { port, config: CONFIGS[host](site, port) })
    : await serveSite({ root: site.root, port });
  return { port, close: () => server.close() };
}
