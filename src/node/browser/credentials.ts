// Reads credentials from --cookie, --storage-state and the environment.
import { readFile } from "node:fs/promises";
import { isLoopback } from "../../core/http/url.ts";
import { TargetError } from "../target-error.ts";
import type { BasicCredentials, StorageItem, StorageState } from "./driver/authentication.ts";

export const SIGN_IN_HINT = "If the page requires a session, pass a current one with --cookie or --storage-state.";

const isItemArray = (list: unknown): list is StorageItem[] =>
  Array.isArray(list) && list.every((item) => typeof item?.name === "string" && typeof item.value === "string");

async function readStorageStateFile(file: string): Promise<StorageState> {
  const bytes = await readFile(file).catch((error: Error) => {
    throw new TargetError(`Cannot read --storage-state (${error.message}).`);
  });
  try {
    const { cookies, origins = [] }: StorageState = JSON.parse(new TextDecoder().decode(bytes));
    const hasStorage = origins.every(
      ({ origin, localStorage }) => /^https?:/.test(origin) && isItemArray(localStorage),
    );
    if (isItemArray(cookies) && hasStorage) return { cookies, origins };
  } catch {
    // The parser's message would quote the file, which holds secrets.
  }
  throw new TargetError(`${file} is not a storage state: JSON with "cookies" and "origins", as Playwright saves it.`);
}

/** Parses the value of a Cookie header, with or without the header name. */
function parseCookieHeader(header: string, { origin }: URL): StorageState["cookies"] {
  const pairs = header.replace(/^\s*cookie:/i, "").split(";");
  return pairs
    .filter((pair) => pair.trim())
    .map((pair) => {
      const [, name, value = ""] = /^\s*([^=\s]+)\s*=(.*)$/s.exec(pair) ?? [];
      if (!name) throw new TargetError("Invalid --cookie value: expected NAME=VALUE pairs separated by semicolons.");
      return {
        name,
        value: value.trim(),
        url: origin,
        path: "/",
        ...(/^__(Host|Secure)-/.test(name) && { secure: true }),
      };
    });
}

export async function readStorageState(
  url: URL,
  cookieHeaders: string[],
  file: string | undefined,
): Promise<StorageState> {
  const { cookies, origins } = file === undefined ? { cookies: [], origins: [] } : await readStorageStateFile(file);
  return { cookies: [...cookies, ...cookieHeaders.flatMap((header) => parseCookieHeader(header, url))], origins };
}

/** `targetUrls` are all URL targets of the run. They must share an origin, the only one that gets the credentials. */
export function readBasicCredentials(
  url: URL,
  targetUrls: URL[],
  env: NodeJS.ProcessEnv,
): BasicCredentials | undefined {
  const { BASIC_AUTH_USERNAME: username = "", BASIC_AUTH_PASSWORD: password = "" } = env;
  if (!username && !password) return undefined;
  if (targetUrls.some(({ origin }) => origin !== url.origin)) {
    throw new TargetError(
      "BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD apply to one origin, but the targets have several. Inspect each origin separately.",
    );
  }
  if (url.protocol !== "https:" && !isLoopback(url)) {
    throw new TargetError(
      "BASIC_AUTH_PASSWORD would be sent unencrypted. Use an https:// URL, or unset BASIC_AUTH_USERNAME and BASIC_AUTH_PASSWORD.",
    );
  }
  return { origin: url.origin, username, password };
}
