import type { Ref } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { isObject } from "../../../core/json/value.ts";
import { createUniqueId } from "../../../ui/dom.ts";
import { formatFieldValue, parseFieldValue, parseToolArguments, type SchemaParameter } from "./parameters.ts";
import { checkAgainstSchema, type SchemaCheckResult } from "./schema-check.ts";

interface FieldProps {
  parameter: SchemaParameter;
  value: unknown;
  disabled: boolean;
  onChange(value: unknown): void;
}

function ArgumentField({ parameter, value, disabled, onChange }: FieldProps) {
  const { name, types, required, description, choices } = parameter;
  const [id] = useState(createUniqueId);
  // Partial input, such as `1.`, is displayed unchanged while it parses to the current value.
  const [typedText, setTypedText] = useState("");
  const isTypedTextCurrent = JSON.stringify(parseFieldValue(parameter, typedText)) === JSON.stringify(value);
  const text = isTypedTextCurrent ? typedText : formatFieldValue(parameter, value);
  const controlProps = {
    id,
    value: text,
    disabled,
    "aria-describedby": `${id}-description`,
    onInput({ currentTarget }: { currentTarget: { value: string } }) {
      setTypedText(currentTarget.value);
      onChange(parseFieldValue(parameter, currentTarget.value));
    },
  };
  // Includes the current value, since the JSON text may hold one that is not in `choices`.
  const options = choices && [...new Set(["", ...choices.map((choice) => JSON.stringify(choice)), text])];
  const isNested = types.includes("array") || types.includes("object");
  const labelDetails = [types.join(" or "), isNested && "as JSON", required && "required"];
  return (
    <div class="argument">
      <label for={id}>
        <code>{name}</code> <small>{labelDetails.filter(Boolean).join(", ")}</small>
      </label>
      {options ? (
        <select {...controlProps}>
          {options.map((option) => (
            <option key={option} value={option}>
              {option.startsWith('"') ? JSON.parse(option) : option || "(not sent)"}
            </option>
          ))}
        </select>
      ) : (
        <input {...controlProps} type="text" autocomplete="off" autocapitalize="off" spellcheck={false} />
      )}
      <p id={`${id}-description`}>{description}</p>
    </div>
  );
}

function useSchemaCheck(schema: object, text: string): SchemaCheckResult | undefined {
  const [checkResult, setCheckResult] = useState<SchemaCheckResult>();
  useEffect(() => {
    const { input, parseError } = parseToolArguments(text);
    let isCurrent = !parseError;
    checkAgainstSchema(schema, input, () => isCurrent).then((result) => isCurrent && setCheckResult(result));
    return () => {
      isCurrent = false;
    };
  }, [schema, text]);
  return checkResult;
}

interface Props {
  schema: object;
  parameters: SchemaParameter[];
  /** The arguments as JSON. The field values are derived from it. */
  text: string;
  onTextChange(text: string): void;
  isForm: boolean;
  jsonRef: Ref<HTMLTextAreaElement>;
}

/** Renders a form generated from `schema`, and the same arguments as JSON. Editing either updates the other. */
export function ArgumentEditor({ schema, parameters, text, onTextChange, isForm, jsonRef }: Props) {
  const [id] = useState(createUniqueId);
  const checkResult = useSchemaCheck(schema, text);
  const { input, parseError } = parseToolArguments(text);
  // A field rewrites the whole text, so fields are disabled unless the text is a JSON object. They keep their last values.
  const isEditable = isObject(input);
  const lastObject = useRef({});
  if (isEditable) lastObject.current = input;
  const values = new Map(Object.entries(lastObject.current));

  function renderWarning() {
    if (parseError)
      return [<b key="lead">The arguments are not valid JSON, so they cannot be sent.</b>, ` ${parseError}`];
    if (checkResult && "skipReason" in checkResult) return `Not checked against the schema: ${checkResult.skipReason}`;
    if (!checkResult?.errors.length) return;
    return (
      <>
        <b>These arguments do not match the schema.</b>
        {!isForm && " You can still send them: browsers do not validate input for the imperative API."}
        <ul>
          {checkResult.errors.map((error) => (
            <li key={error}>{error}</li>
          ))}
        </ul>
      </>
    );
  }

  return (
    <div class="arguments">
      {parameters.map((parameter) => (
        <ArgumentField
          key={parameter.name}
          parameter={parameter}
          value={values.get(parameter.name)}
          disabled={!isEditable}
          onChange={(value) => onTextChange(JSON.stringify(Object.fromEntries(values.set(parameter.name, value))))}
        />
      ))}
      <div class="argument as-json">
        <label for={id}>Arguments as JSON</label>
        <textarea
          id={id}
          ref={jsonRef}
          rows={1}
          value={text}
          onInput={({ currentTarget }) => onTextChange(currentTarget.value)}
          autocapitalize="off"
          spellcheck={false}
          aria-invalid={Boolean(parseError)}
          aria-describedby={`${id}-warning`}
        />
      </div>
      <div id={`${id}-warning`} class="notice" role="status">
        {renderWarning()}
        {!isEditable && parameters.length > 0 && <div>The fields are disabled until the text is a JSON object.</div>}
      </div>
    </div>
  );
}
