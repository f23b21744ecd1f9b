import {
  createTreeObject,
  getTreeEntries,
  getTreeValue,
  type JsonTree,
  setTreeValue,
  toPlainValue,
} from "../../../core/json/tree.ts";
import type { JsonObject } from "../../../core/json/value.ts";
import {
  type AuthType,
  findMisplacedAuthKeys,
  findOAuth2Key,
  findOtherFlowKey,
  readAuthType,
} from "../../../core/manifest/auth.ts";
import type { BuilderForm } from "./form.ts";

/** The fields of each auth type, with their default values. */
const DEFAULT_AUTH_FIELDS = {
  none: {},
  apiKey: { in: "header", name: "X-API-Key" },
  oauth2: { flow: "client_credentials", tokenUrl: "", scopes: [] },
} satisfies Record<AuthType, Record<string, JsonTree>>;

/** Fields with a single valid value, for which the form has no control. */
const FIXED_FIELD_NAMES = ["in", "flow"];

const getAuthObject = ({ source }: BuilderForm) =>
  Object(toPlainValue(getTreeValue(source, "auth") ?? null)) as JsonObject;

/** Returns undefined if the imported auth is not a supported type, or is under a key other than `auth`. */
export function getFormAuthType(form: BuilderForm): AuthType | undefined {
  if (getTreeValue(form.source, "auth") === undefined)
    return findMisplacedAuthKeys(toPlainValue(form.source) as JsonObject).length > 0 ? undefined : "none";
  const auth = getAuthObject(form);
  const type = readAuthType(auth.type);
  const isUnsupported = (type === "apiKey" && auth.in !== "header") || (type === "oauth2" && findOtherFlowKey(auth));
  return isUnsupported ? undefined : type;
}

/** Returns the key of the token URL as the imported auth object spells it. */
export const getTokenUrlKey = (form: BuilderForm): string =>
  findOAuth2Key(getAuthObject(form), "tokenUrl") ?? "tokenUrl";

export const getAuthFieldNames = (authType: AuthType): string[] => Object.keys(DEFAULT_AUTH_FIELDS[authType]);

/**
 * Moves the other auth types' fields to `inactiveAuthFields` and restores those of `authType`. Preserves unknown
 * fields.
 */
export function setFormAuthType(form: BuilderForm, authType: AuthType): BuilderForm {
  const knownKeys = Object.values(DEFAULT_AUTH_FIELDS).flatMap(Object.keys);
  const isForOtherAuthType = (key: string) => knownKeys.includes(key) && !getAuthFieldNames(authType).includes(key);
  let auth = setTreeValue(getTreeValue(form.source, "auth"), ["type"], authType);
  let inactiveAuthFields = form.inactiveAuthFields ?? createTreeObject({});
  for (const [key, value] of getTreeEntries(auth).filter(([key]) => isForOtherAuthType(key))) {
    inactiveAuthFields = setTreeValue(inactiveAuthFields, [key], value);
    auth = setTreeValue(auth, [key], undefined);
  }
  for (const [key, defaultValue] of Object.entries<JsonTree>(DEFAULT_AUTH_FIELDS[authType])) {
    const actualKey = key === "tokenUrl" ? getTokenUrlKey(form) : key;
    auth = setTreeValue(
      auth,
      [actualKey],
      FIXED_FIELD_NAMES.includes(key)
        ? defaultValue
        : (getTreeValue(auth, actualKey) ?? getTreeValue(inactiveAuthFields, key) ?? defaultValue),
    );
  }
  return { ...form, source: setTreeValue(form.source, ["auth"], auth), inactiveAuthFields };
}
