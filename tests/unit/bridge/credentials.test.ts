import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createCredentials } from "../../../src/node/bridge/credentials.ts";
import { createCertificate } from "../../support/certificate.ts";
import { createTempDirectory } from "../../support/inspect.ts";
import { createJsonRoute, serveRoutes } from "../../support/loopback.ts";
import { connectBridge } from "../../support/mcp-client.ts";
import { runCommand } from "../../support/run-command.ts";
import { createTool, KEY_AUTH, serveToolSite } from "./site.ts";

const API_KEY = "key/for+tests";
const withKey = { auth: () => KEY_AUTH };
const redirectTo = (url, status = 307) => createJsonRoute(status, "", { Location: url });

describe("an API key", () => {
  test("is sent only with calls, follows a same-origin redirect, and is redacted from results", async () => {
    const createEchoRoute = (status) => (request, response) =>
      createJsonRoute(
        status,
        JSON.stringify({ error: `Key ${request.headers["x-api-key"]} expired` }).replace("/", "\\/"),
      )(request, response);
    using site = await serveToolSite(
      {
        temporary: redirectTo("/echo"),
        seeOther: redirectTo("/echo", 303),
        echo: createEchoRoute(200),
        unauthorized: createEchoRoute(401),
      },
      withKey,
    );
    await using agent = await connectBridge([site.url], { API_KEY: `${API_KEY}\n` });
    expect(JSON.stringify(site.requests)).not.toContain(API_KEY);

    expect((await agent.call("temporary", { a: 1 })).text).toBe('{"error":"Key [hidden] expired"}');
    expect(site.requests.at(-1)).toMatchObject({ method: "POST", body: '{"a":1}', headers: { "x-api-key": API_KEY } });
    await agent.call("seeOther", { a: 1 });
    expect(site.requests.at(-1)).toMatchObject({ method: "GET", path: "/echo", body: "" });
    expect(await agent.call("unauthorized")).toEqual({
      isError: true,
      text: "HTTP 401: Key [hidden] expired\nThe bridge sent API_KEY in the X-API-Key header.",
    });
    expect(agent.log()).not.toContain(API_KEY);
  });

  test("is sent to another origin only with --allow-origin", async () => {
    using other = await serveRoutes({ "/target": createJsonRoute(200, "1") });
    using site = await serveToolSite({ crossOrigin: redirectTo(`${other.url}/target`) }, withKey);
    await using defaultAgent = await connectBridge([site.url], { API_KEY });
    expect(await defaultAgent.call("crossOrigin")).toEqual({
      isError: true,
      text: expect.stringContaining(`--allow-origin ${other.url}`),
    });
    expect(other.requests).toEqual([]);

    await using allowingAgent = await connectBridge([site.url, "--allow-origin", `${other.url}/`], { API_KEY });
    expect(await allowingAgent.call("crossOrigin")).toEqual({ isError: false, text: "1" });
    expect(other.requests[0].headers["x-api-key"]).toBe(API_KEY);
  });

  test("is not sent to an untrusted HTTPS origin, nor after a redirect back", async () => {
    using directory = createTempDirectory();
    const { cert, key } = createCertificate(directory.directory);
    using other = await serveRoutes(
      { "/target": createJsonRoute(401) },
      { cert: readFileSync(cert), key: readFileSync(key) },
    );
    const tools = [createTool("target", { endpoint: `${other.url}/target` }), createTool("roundTrip")];
    using site = await serveToolSite(
      { roundTrip: redirectTo(`${other.url}/bounce`), back: createJsonRoute(200, "1") },
      { ...withKey, tools },
    );
    other.routes["/bounce"] = redirectTo(`${site.url}/back`);
    await using agent = await connectBridge([site.url], { API_KEY, NODE_EXTRA_CA_CERTS: cert });

    expect((await agent.call("target")).text).toMatch(/^HTTP 401\nNo credentials were sent.*--allow-origin https:/);
    expect(await agent.call("roundTrip")).toEqual({ isError: false, text: "1" });
    const requestsWithKey = [...site.requests, ...other.requests].filter(({ headers }) => headers["x-api-key"]);
    expect(requestsWithKey.map(({ path }) => path)).toEqual(["/roundTrip"]);
  });

  test("is not sent to a site that requires none, nor over plain HTTP", async () => {
    using site = await serveToolSite({ open: createJsonRoute(200, "1") });
    await using agent = await connectBridge([site.url], { API_KEY });
    await agent.call("open");
    expect(JSON.stringify(site.requests)).not.toContain(API_KEY);
    const createOverHttp = () =>
      createCredentials(
        { kind: "apiKey", header: "Key" },
        { apiKey: API_KEY },
        { siteUrl: new URL("http://shop.example") },
      );
    expect(createOverHttp).toThrow("not HTTPS");
  });

  test("that is missing or unusable is reported", async () => {
    using site = await serveToolSite({ protected: createJsonRoute(401, { error: "Send a key." }) }, withKey);
    await using agent = await connectBridge([site.url]);
    expect((await agent.call("protected")).text).toMatch(/^HTTP 401: Send a key.\n.*without API_KEY/);
    const { status, stderr } = await runCommand(["bridge", site.url], { env: { API_KEY: "first\nsecond" } });
    expect(status).toBe(2);
    expect(stderr).toMatch(/API_KEY contains a character/);
    expect(stderr).not.toContain("second");
  });
});

describe("OAuth2", () => {
  const env = { CLIENT_ID: "agent:1", CLIENT_SECRET: "secret for+tests" };
  const { auth } = JSON.parse(readFileSync("content/examples/store/auth-oauth2.json", "utf8"));
  const getAuth = (url) => ({ ...auth, tokenUrl: `${url}/token` });
  const readClientFromHeader = ({ headers }) =>
    atob(headers.authorization?.slice(6) ?? "")
      .split(":")
      .map(decodeURIComponent);
  const readClientFromBody = ({ body }) =>
    ["client_id", "client_secret"].map((name) => new URLSearchParams(body).get(name));

  /** Only the newest token is valid. */
  function createTokenService(readClient, lifetimeSeconds = 3600) {
    const state = { issuedCount: 0 };
    const token = (request, response) => {
      const isValidClient = String(readClient(request)) === String(Object.values(env));
      const grant = isValidClient && {
        access_token: `token-${++state.issuedCount}`,
        token_type: "Bearer",
        expires_in: lifetimeSeconds,
      };
      return (grant ? createJsonRoute(200, grant) : createJsonRoute(401, { error: "invalid_client" }))(
        request,
        response,
      );
    };
    const stock = (request, response) =>
      createJsonRoute(request.headers.authorization === `Bearer token-${state.issuedCount}` ? 200 : 401, "12")(
        request,
        response,
      );
    return { state, routes: { token, stock } };
  }

  test.each([
    ["header", readClientFromHeader],
    ["body", readClientFromBody],
  ])("gets one token with the secret in the %s, and renews a rejected one", async (_, readClient) => {
    const { state, routes } = createTokenService(readClient);
    using site = await serveToolSite(routes, { auth: getAuth });
    await using agent = await connectBridge([site.url], env);
    const results = await Promise.all([1, 2, 3].map(() => agent.call("stock")));
    expect(results).toEqual(Array(3).fill({ isError: false, text: "12" }));
    expect(state.issuedCount).toBe(1);
    expect(site.requests.find(({ path }) => path === "/token").body).toBe(
      "grant_type=client_credentials&scope=stock%3Aread",
    );

    state.issuedCount++;
    expect(await agent.call("stock")).toEqual({ isError: false, text: "12" });
    expect(state.issuedCount).toBe(3);
  });

  test("renews an expired token ahead of the call", async () => {
    const { state, routes } = createTokenService(readClientFromHeader, 0);
    using site = await serveToolSite(routes, { auth: getAuth });
    await using agent = await connectBridge([site.url], env);
    for (const count of [1, 2]) {
      await agent.call("stock");
      expect(state.issuedCount).toBe(count);
    }
  });

  test("does not repeat a call that was rejected only after a 303", async () => {
    const routes = {
      ...createTokenService(readClientFromHeader).routes,
      order: redirectTo("/receipt", 303),
      receipt: createJsonRoute(401),
    };
    using site = await serveToolSite(routes, { auth: getAuth });
    await using agent = await connectBridge([site.url], env);
    expect((await agent.call("order")).isError).toBe(true);
    expect(site.requests.filter(({ path }) => path === "/order")).toHaveLength(1);
  });

  test("reports the token service's error", async () => {
    using site = await serveToolSite(createTokenService(readClientFromHeader).routes, { auth: getAuth });
    await using agent = await connectBridge([site.url], { ...env, CLIENT_SECRET: "another secret" });
    expect(await agent.call("stock")).toEqual({
      isError: true,
      text: "The token request failed: HTTP 401: invalid_client",
    });
  });

  test.each([
    [createJsonRoute(400, { error: "invalid_scope" }), /^The token request failed: HTTP 400: invalid_scope$/],
    [createJsonRoute(200, { access_token: "token-1", token_type: "DPoP" }), /^Unsupported token_type "DPoP"/],
  ])("reports token response %# after one request", async (token, expectedMessage) => {
    using site = await serveToolSite({ token, stock: createJsonRoute(200, "12") }, { auth: getAuth });
    await using agent = await connectBridge([site.url], env);
    expect(await agent.call("stock")).toEqual({ isError: true, text: expect.stringMatching(expectedMessage) });
    expect(site.requests.filter(({ method }) => method === "POST")).toMatchObject([{ path: "/token" }]);
  });

  test("requests no token until the token service's Retry-After has passed", async () => {
    const token = createJsonRoute(429, "", { "Retry-After": "120" });
    using site = await serveToolSite({ token, stock: createJsonRoute(200, "12") }, { auth: getAuth });
    await using agent = await connectBridge([site.url], env);
    expect((await agent.call("stock")).text).toBe("The token request failed: HTTP 429\nRetry-After: 120");
    expect((await agent.call("stock")).text).toMatch(/next token request is allowed in \d+ s/);
    expect(site.requests.filter(({ path }) => path === "/token")).toHaveLength(1);
  });

  test("sends the secret to no token service that is not trusted, even by redirect", async () => {
    const { routes } = createTokenService(readClientFromHeader);
    using other = await serveRoutes({ "/token": routes.token });
    using site = await serveToolSite({ stock: routes.stock }, { auth: () => getAuth(other.url) });
    expect(await runCommand(["bridge", site.url], { env })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`--allow-origin ${other.url}`),
    });
    using redirectingSite = await serveToolSite(
      { stock: routes.stock, token: redirectTo(`${other.url}/token`) },
      { auth: getAuth },
    );
    await using defaultAgent = await connectBridge([redirectingSite.url], env);
    expect((await defaultAgent.call("stock")).isError).toBe(true);
    expect(other.requests).toEqual([]);

    await using allowingAgent = await connectBridge([site.url, "--allow-origin", other.url], env);
    expect(await allowingAgent.call("stock")).toEqual({ isError: false, text: "12" });
  });
});
