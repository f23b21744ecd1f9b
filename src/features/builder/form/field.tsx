import { type ComponentChildren, createContext, h } from "preact";
import { useContext } from "preact/hooks";
import { printJsonLine } from "../../../core/json/print.ts";
import { getTreeEntries, getTreeString, type JsonTree } from "../../../core/json/tree.ts";
import { truncateWithEllipsis } from "../../../core/text/truncate.ts";
import { toMessageNodes } from "../../../ui/findings.ts";
import type { DiagnosticsByControl } from "../model/form-diagnostics.ts";

export const DiagnosticsContext = createContext<DiagnosticsByControl>(new Map());

const MAX_PREVIEW_LENGTH = 60;

export const formatPreview = (value: JsonTree): string =>
  truncateWithEllipsis(printJsonLine(value), MAX_PREVIEW_LENGTH);

/** Lists the diagnostics of a control or group, whose `aria-describedby` refers to this element. */
export function FieldMessages({ id, children }: { id: string; children?: ComponentChildren }) {
  const diagnostics = useContext(DiagnosticsContext).get(id) ?? [];
  return (
    <div id={`${id}:messages`} class="field-messages">
      {diagnostics.map(({ severity, message }) => (
        <p key={message} class={severity}>
          <span class="sr-only">{severity}: </span>
          {toMessageNodes(message, h)}
        </p>
      ))}
      {children}
    </div>
  );
}

/** Returns the attributes that associate a control with its diagnostics. */
export function useControl(id: string) {
  const diagnostics = useContext(DiagnosticsContext).get(id);
  return {
    id,
    "aria-describedby": `${id}:messages`,
    "aria-invalid": diagnostics?.some(({ severity }) => severity === "error"),
  };
}

interface FieldProps {
  id: string;
  label: string;
  value: JsonTree | undefined;
  onInput(text: string): void;
}

interface TextProps extends FieldProps {
  placeholder?: string;
  /** `prose` is a multiline textarea, `line` a single-line input, and `code` a monospace input. */
  kind?: "line" | "prose" | "code";
  hint?: ComponentChildren;
  onBlur?(): void;
}

export function TextField({ id, label, value, onInput, onBlur, placeholder, kind = "code", hint }: TextProps) {
  const isOtherType = value !== undefined && typeof value !== "string";
  const props = {
    ...useControl(id),
    value: getTreeString(value),
    onBlur,
    placeholder: isOtherType ? undefined : placeholder,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onInput(currentTarget.value),
  };
  return (
    <div class={`field ${kind}-field`}>
      <label for={id}>{label}</label>
      {kind === "prose" && <textarea {...props} rows={2} />}
      {kind === "line" && <input {...props} autocomplete="off" />}
      {kind === "code" && <input {...props} autocomplete="off" autocapitalize="none" spellcheck={false} />}
      <FieldMessages id={id}>
        {isOtherType && (
          <p>
            Imported as <code>{formatPreview(value)}</code>, which is preserved until you edit this field.
          </p>
        )}
        {hint && <p>{hint}</p>}
      </FieldMessages>
    </div>
  );
}

/** The option `""` means no value. An imported value that is not in `options` is shown as a disabled option. */
export function SelectField({ id, label, value = "", onInput, options }: FieldProps & { options: readonly string[] }) {
  const isListed = typeof value === "string" && options.includes(value);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select {...useControl(id)} onChange={({ currentTarget }) => onInput(currentTarget.value)}>
        {!isListed && (
          <option selected disabled>
            {formatPreview(value)}
          </option>
        )}
        {options.map((option) => (
          <option key={option} value={option} selected={option === value}>
            {option || "any"}
          </option>
        ))}
      </select>
      <FieldMessages id={id} />
    </div>
  );
}

export function Checkbox({
  label,
  checked,
  onInput,
}: {
  label: string;
  checked: boolean;
  onInput(isChecked: boolean): void;
}) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={({ currentTarget }) => onInput(currentTarget.checked)} />
      {label}
    </label>
  );
}

/** Lists the keys of `value` that the form has no control for, but that remain in the manifest. */
export function PreservedKeys({
  value,
  editableKeys,
  prefix = "",
}: {
  value: JsonTree | undefined;
  editableKeys: string[];
  prefix?: string;
}) {
  const keys = getTreeEntries(value).flatMap(([key]) => (editableKeys.includes(key) ? [] : [prefix + key]));
  if (keys.length === 0) return null;
  return (
    <p class="preserved">
      Preserved as imported: <code>{keys.join(", ")}</code>
    </p>
  );
}
