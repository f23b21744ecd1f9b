// The Full Test Store. Run it with:
// API_KEY=dev-key PASSWORD=dev-password node server.mjs
import { createHash, randomUUID, timingSafeEqual } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";

const { API_KEY, PASSWORD, PORT = 3000 } = process.env;
if (!API_KEY) {
  console.error("Set API_KEY to the key that agents must send.");
  process.exit(1);
}

const readText = (name) => readFileSync(new URL(name, import.meta.url), "utf8");
const catalog = JSON.parse(readText("catalog.json"));

/** Throw one to respond with this status and { error: message }. */
class HttpError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

// #region https
// The proxy in front handles TLS and reports the original protocol.
function redirectToHttps(req, res) {
  if (req.headers["x-forwarded-proto"] !== "http") return false;
  res.writeHead(308, { Location: `https://${req.headers.host}${req.url}` });
  res.end();
  return true;
}
// #endregion

// #region link-header
function advertiseManifest(res) {
  res.setHeader("Link", '</.well-known/mcp.json>; rel="mcp-manifest"');
}
// #endregion

// #region cors
const allowedOrigins = [process.env.AGENT_ORIGIN ?? "https://agent.example"];

// Call this before the key check: a preflight never carries the key.
function handleCors(req, res) {
  res.setHeader("Vary", "Origin");
  if (allowedOrigins.includes(req.headers.origin)) {
    res.setHeader("Access-Control-Allow-Origin", req.headers.origin);
    res.setHeader("Access-Control-Allow-Methods", "POST");
    res.setHeader("Access-Control-Allow-Headers", "Content-Type, X-API-Key");
    res.setHeader("Access-Control-Expose-Headers", "Link, Retry-After");
  }
  if (req.method !== "OPTIONS") return false;
  res.writeHead(204).end();
  return true;
}
// #endregion

// #region rate-limit
const callCounts = new Map();
setInterval(() => callCounts.clear(), 60_000).unref();

// Count by key or account, so that anonymous clients cannot lock a caller out.
// Never by X-Forwarded-For, which a caller can write.
function limitRate(caller, req, res) {
  const client = caller ?? req.socket.remoteAddress;
  callCounts.set(client, (callCounts.get(client) ?? 0) + 1);
  if (callCounts.get(client) <= 60) return;
  res.setHeader("Retry-After", "60");
  throw new HttpError(429, "Over 60 calls a minute. Try again later.");
}
// #endregion

// #region auth
const sha256 = (text) => createHash("sha256").update(text).digest();
const isSameSecret = (a, b) => timingSafeEqual(sha256(a), sha256(b));

function hasKey(req) {
  return isSameSecret(req.headers["x-api-key"] ?? "", API_KEY);
}
// #endregion

// #region csrf
// Another site can make a browser send a request, but cannot set this header.
function isSameOrigin(req) {
  return req.headers["sec-fetch-site"] === "same-origin";
}
// #endregion

// The store has one shopper, whose password is PASSWORD.
const sessions = new Set();

async function signIn(req, res) {
  limitRate(`sign-in ${req.socket.remoteAddress}`, req, res);
  const password = new URLSearchParams(await readBody(req)).get("password");
  if (!PASSWORD) throw new HttpError(403, "Start the store with a PASSWORD.");
  if (!isSameOrigin(req)) throw new HttpError(403, "Use the store's form.");
  if (!isSameSecret(password ?? "", PASSWORD)) {
    throw new HttpError(403, "Wrong password.");
  }
  const session = randomUUID();
  sessions.add(session);
  setTimeout(() => sessions.delete(session), 3_600_000).unref();
  const secure = req.headers["x-forwarded-proto"] ? "; Secure" : "";
  res.writeHead(303, {
    Location: "/",
    "Set-Cookie": `session=${session}; HttpOnly; SameSite=Strict${secure}`,
  });
  res.end();
}

function isSignedIn(req) {
  return sessions.has(req.headers.cookie?.match(/(?:^|; )session=([^;]+)/)?.[1]);
}

// In-page tools have no key. They send the shopper's session, same-origin.
function identifyCaller(req) {
  if (isSignedIn(req) && isSameOrigin(req)) return "shopper";
  return hasKey(req) ? "agent" : null;
}

async function readBody(req) {
  const chunks = [];
  let size = 0;
  for await (const chunk of req) {
    size += chunk.length;
    if (size <= 10_000) chunks.push(chunk);
  }
  if (size > 10_000) throw new HttpError(413, "Send at most 10 kB.");
  return new TextDecoder().decode(Buffer.concat(chunks));
}

async function readArguments(req) {
  const body = await readBody(req);
  const input = await new Response(body).json().catch(() => null);
  validate(input && typeof input === "object" && !Array.isArray(input),
    "Send the arguments as a JSON object.");
  return input;
}

// #region input
function validate(condition, message) {
  if (!condition) throw new HttpError(400, message);
}

function searchProducts({ query, limit = 10, ...rest }) {
  validate(typeof query === "string" && query.trim(),
    "Send query as a non-empty string.");
  validate(Number.isInteger(limit) && limit > 0,
    "Send limit as an integer above 0.");
  validate(Object.keys(rest).length === 0, "Send only query and limit.");
  return { products: findProducts(query).slice(0, limit) };
}
// #endregion

function checkStock({ sku, ...rest }) {
  validate(Object.keys(rest).length === 0, "Send only sku.");
  return { sku, quantity: getProduct(sku).quantity };
}

function placeOrder({ sku, quantity }) {
  validate(Number.isInteger(quantity) && quantity > 0,
    "Send quantity as an integer above 0.");
  const product = getProduct(sku);
  if (quantity > product.quantity) {
    throw new HttpError(409, `Only ${product.quantity} in stock.`);
  }
  product.quantity -= quantity;
  return { order: { id: randomUUID(), sku, quantity } };
}

function findProducts(query) {
  const words = query.toLowerCase().split(/\s+/);
  return catalog
    .filter(({ name }) =>
      words.every((word) => name.toLowerCase().includes(word)))
    .map(({ sku, name, price }) => ({ sku, name, price }));
}

function getProduct(sku) {
  validate(typeof sku === "string" && sku.trim(),
    "Send sku as a non-empty string.");
  const product = catalog.find((item) => item.sku === sku);
  if (product) return product;
  throw new HttpError(404, "No such SKU. Find one with search_products.");
}

const endpoints = new Map([
  ["/api/mcp/search_products", searchProducts],
  ["/api/mcp/check_stock", checkStock],
  ["/api/orders", placeOrder],
]);

async function callEndpoint(endpoint, req, res) {
  if (handleCors(req, res)) return;
  const caller = identifyCaller(req);
  limitRate(caller, req, res);
  if (req.method !== "POST") {
    res.setHeader("Allow", "POST, OPTIONS");
    throw new HttpError(405, "Use POST.");
  }
  // A key identifies an application, not a shopper, so it cannot buy.
  if (endpoint === placeOrder && caller !== "shopper") {
    throw new HttpError(403, "Sign in first.");
  }
  if (!caller) {
    throw new HttpError(401, "Send a valid key in X-API-Key, or sign in.");
  }
  sendJson(res, 200, endpoint(await readArguments(req)));
}

function sendJson(res, status, value) {
  res.writeHead(status, { "Content-Type": "application/json" });
  res.end(JSON.stringify(value));
}

function sendPage(res, content) {
  res.writeHead(200, { "Content-Type": "text/html; charset=utf-8" });
  res.end(readText("index.html").replace("<!-- content -->", () => content));
}

const SIGN_IN_FORM = `<form method="post" action="/sign-in">
  <label>Password <input name="password" type="password" required></label>
  <button>Sign in</button>
</form>`;

function serveFile({ pathname, searchParams }, req, res) {
  switch (pathname) {
    case "/.well-known/mcp.json":
      res.writeHead(200, {
        "Content-Type": "application/json",
        "Access-Control-Allow-Origin": "*", // It is public and read-only.
        "Access-Control-Expose-Headers": "Link",
      });
      return res.end(readText("mcp.json"));
    case "/in-page/search-products.js":
    case "/in-page/check-stock.js":
      res.writeHead(200, { "Content-Type": "text/javascript" });
      return res.end(readText(`..${pathname}`));
    case "/": {
      const account = isSignedIn(req) ? "<p>Signed in.</p>" : SIGN_IN_FORM;
      return sendPage(res, readText("../in-page/search-form.html") + account);
    }
    case "/search": {
      const products = findProducts(searchParams.get("query") ?? "");
      const lines = products.map(({ name, price }) => `<p>${name}: $${price}</p>`);
      return sendPage(res, lines.join("") || "<p>Nothing found.</p>");
    }
    default:
      throw new HttpError(404, "Not found.");
  }
}

const server = createServer(async (req, res) => {
  try {
    validate(req.url.startsWith("/"), "The request target must be a path.");
    if (redirectToHttps(req, res)) return;
    advertiseManifest(res);
    const url = new URL(`http://localhost${req.url}`);
    const endpoint = endpoints.get(url.pathname);
    if (endpoint) await callEndpoint(endpoint, req, res);
    else if (url.pathname === "/sign-in") await signIn(req, res);
    else serveFile(url, req, res);
  } catch (error) {
    if (error instanceof HttpError) {
      return sendJson(res, error.status, { error: error.message });
    }
    console.error(error);
    if (res.headersSent) res.destroy();
    else sendJson(res, 500, { error: "Internal server error. Try again." });
  }
});

server.listen(PORT, "127.0.0.1", () => {
  console.log(`Full Test Store: http://127.0.0.1:${server.address().port}`);
});
