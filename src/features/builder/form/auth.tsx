import { useContext } from "preact/hooks";
import { getTreeValue, type JsonTree, setTreeValue } from "../../../core/json/tree.ts";
import type { AuthType } from "../../../core/manifest/auth.ts";
import { getAuthFieldNames, getFormAuthType, getTokenUrlKey, setFormAuthType } from "../model/auth.ts";
import type { BuilderForm } from "../model/form.ts";
import { ActionsContext, type Lens } from "../state.ts";
import { Switch } from "../switch.tsx";
import { FieldMessages, formatPreview, PreservedKeys, TextField } from "./field.tsx";
import { ValueList } from "./value-list.tsx";

const AUTH_TYPE_LABELS = { none: "None", apiKey: "API key", oauth2: "OAuth2" };
const AUTH_TYPE_HINTS = {
  none: "No authentication. Choose this only if every tool is public and read-only.",
  apiKey: "You issue keys yourself. The manifest names the header, never the key.",
  oauth2: "Client credentials: an agent exchanges its client secret for an access token at your token URL.",
};

const getImportedAuthHint = (auth: JsonTree | undefined) =>
  auth === undefined
    ? "The imported auth is under a key other than auth, so agents ignore it. Select the equivalent auth type."
    : `Imported as ${formatPreview(auth)}, which is preserved until you select an auth type.`;

const authLens: Lens<JsonTree> = (update) => (form) => ({
  ...form,
  source: setTreeValue(form.source, ["auth"], update(getTreeValue(form.source, "auth") ?? null)),
});

export function AuthSection({ form }: { form: BuilderForm }) {
  const { editForm, applyUndoableStep } = useContext(ActionsContext);
  const auth = getTreeValue(form.source, "auth");
  const authType = getFormAuthType(form);
  const getFieldProps = (key: string) => ({
    id: `auth/${key}`,
    value: getTreeValue(auth, key),
    onInput: (text: string) => editForm(authLens((current) => setTreeValue(current, [key], text))),
  });
  function selectAuthType(selectedType: AuthType) {
    const apply = (current: BuilderForm) => setFormAuthType(current, selectedType);
    if (authType) return editForm(apply);
    // Switching to "none" first saves the fields edited since `apply` in `inactiveAuthFields`.
    const revert = (current: BuilderForm) => ({
      ...setFormAuthType(current, "none"),
      source: setTreeValue(current.source, ["auth"], auth),
    });
    applyUndoableStep({ label: "Replaced the imported auth", apply, revert, focusId: "", focusIdAfterUndo: "auth" });
  }
  return (
    <section aria-labelledby="auth">
      <h2 id="auth" tabIndex={-1}>
        Auth
      </h2>
      <Switch
        name="auth"
        label="Authentication type"
        options={AUTH_TYPE_LABELS}
        value={authType}
        onInput={selectAuthType}
      />
      <FieldMessages id="auth">
        <p>{authType ? AUTH_TYPE_HINTS[authType] : getImportedAuthHint(auth)}</p>
      </FieldMessages>
      <div class="fields">
        {authType === "apiKey" && <TextField {...getFieldProps("name")} label="Header name" placeholder="X-API-Key" />}
        {authType === "oauth2" && (
          <>
            <TextField
              {...getFieldProps(getTokenUrlKey(form))}
              id="auth/tokenUrl"
              label="Token URL"
              placeholder="https://example.com/oauth/token"
            />
            <ValueList id="auth/scopes" noun="scope" parent={auth} parentLens={authLens} field="scopes" />
          </>
        )}
      </div>
      {authType && (
        <PreservedKeys value={auth} editableKeys={["type", getTokenUrlKey(form), ...getAuthFieldNames(authType)]} />
      )}
    </section>
  );
}
