import { h } from "preact";
import { useContext } from "preact/hooks";
import { getToolHints, type Hints } from "../../../core/codegen/plan.ts";
import { HTTP_METHODS } from "../../../core/http/methods.ts";
import { getTreeValue, isTreeObject, type JsonTree, setTreeValue } from "../../../core/json/tree.ts";
import { toMessageNodes } from "../../../ui/findings.ts";
import {
  type BuilderParameter,
  type BuilderTool,
  createParameter,
  getReadOnlyReason,
  removeToolParameter,
  renameParameter,
  renameTool,
} from "../model/form.ts";
import { ActionsContext, createFieldLens, createItemLens, type Lens } from "../state.ts";
import { Checkbox, FieldMessages, PreservedKeys, SelectField, TextField } from "./field.tsx";
import { ParameterRow } from "./parameter.tsx";

interface Props {
  tool: BuilderTool;
  lens: Lens<BuilderTool>;
}

const HINT_LABELS: Record<keyof Hints, string> = {
  readOnlyHint: "Read-only",
  consequentialHint: "Needs user confirmation",
  untrustedContentHint: "Returns untrusted content",
};

/** Writes the annotation only if `isEnabled` differs from the default for the tool's HTTP method. */
function setHint(source: JsonTree, hint: keyof Hints, isEnabled: boolean): JsonTree {
  const sourceWithoutHint = setTreeValue(source, ["annotations", hint], undefined);
  return getToolHints(sourceWithoutHint)[hint] === isEnabled
    ? sourceWithoutHint
    : setTreeValue(source, ["annotations", hint], isEnabled);
}

export function ToolFields({ tool: { id, source }, lens }: Props) {
  const { editForm } = useContext(ActionsContext);
  const sourceLens = createFieldLens(lens, "source");
  const getFieldProps = (key: string) => ({
    id: `${id}/${key}`,
    value: getTreeValue(source, key),
    onInput: (text: string) => editForm(sourceLens((current) => setTreeValue(current, [key], text))),
  });
  const setEndpoint = (text: string) =>
    editForm(
      lens((tool) => ({ ...tool, source: setTreeValue(tool.source, ["endpoint"], text), isEndpointGenerated: false })),
    );
  const annotations = getTreeValue(source, "annotations");
  const hasHints = annotations === undefined || isTreeObject(annotations);
  const editableKeys = [
    "name",
    "description",
    "endpoint",
    "method",
    "inputSchema",
    ...(hasHints ? ["annotations"] : []),
  ];
  return (
    <>
      <div class="fields tool-fields">
        <TextField
          {...getFieldProps("name")}
          label="Name"
          placeholder="search_books"
          onInput={(text) => editForm(lens((tool) => renameTool(tool, text)))}
        />
        <TextField
          {...getFieldProps("description")}
          label="Description"
          kind="prose"
          placeholder="What it does, when to use it, and what it returns"
        />
        <SelectField
          {...getFieldProps("method")}
          label="Method"
          options={HTTP_METHODS}
          value={getTreeValue(source, "method") ?? "POST"}
        />
        <TextField
          {...getFieldProps("endpoint")}
          label="Endpoint"
          placeholder="/api/mcp/search_books"
          onInput={setEndpoint}
        />
      </div>
      {hasHints && (
        <fieldset class="options hints">
          <legend>Hints for in-page agents</legend>
          {(Object.keys(HINT_LABELS) as (keyof Hints)[]).map((hint) => (
            <Checkbox
              key={hint}
              label={HINT_LABELS[hint]}
              checked={getToolHints(source)[hint]}
              onInput={(isEnabled) => editForm(sourceLens((current) => setHint(current, hint, isEnabled)))}
            />
          ))}
          {annotations && (
            <p class="preserved">
              Saved as <code>annotations</code>, an extra field. They apply only to <code>tools.js</code>: a direct
              request to the server needs no confirmation.
            </p>
          )}
        </fieldset>
      )}
      <PreservedKeys value={source} editableKeys={editableKeys} />
      <PreservedKeys value={annotations} editableKeys={Object.keys(HINT_LABELS)} prefix="annotations." />
    </>
  );
}

export function Parameters({ tool: { id, source, parameters }, lens }: Props) {
  const { editForm, removeItem } = useContext(ActionsContext);
  const parametersLens = createFieldLens(lens, "parameters");
  function addParameter() {
    const newParameter = createParameter();
    editForm(
      parametersLens((items) => [...items, newParameter]),
      `${id}/${newParameter.id}/name`,
    );
  }
  const readOnlyReason = getReadOnlyReason(source);
  const removeParameter = (event: MouseEvent, parameter: BuilderParameter, index: number) =>
    removeItem(event, {
      label: `Removed parameter ${parameter.name}`,
      apply: lens((tool) => removeToolParameter(tool, parameter)),
      revert: parametersLens((items) => items.toSpliced(index, 0, parameter)),
      focusId: `${id}/${parameters[index + 1]?.id ?? "add"}`,
      focusIdAfterUndo: `${id}/${parameter.id}/name`,
    });
  return (
    <>
      <h3 id={`${id}/parameters`} tabIndex={-1}>
        Parameters
      </h3>
      <FieldMessages id={`${id}/parameters`}>
        {readOnlyReason && <p>{toMessageNodes(readOnlyReason, h)}</p>}
      </FieldMessages>
      {parameters.map((parameter, index) => (
        <ParameterRow
          key={parameter.id}
          id={`${id}/${parameter.id}`}
          parameter={parameter}
          lens={createItemLens(parametersLens, parameter.id)}
          rootSchema={getTreeValue(source, "inputSchema")}
          onRename={(name, isFinal) => editForm(lens((tool) => renameParameter(tool, parameter.id, name, isFinal)))}
          onRemove={(event) => removeParameter(event, parameter, index)}
        />
      ))}
      <PreservedKeys
        value={getTreeValue(source, "inputSchema")}
        editableKeys={["type", "properties", "required", "additionalProperties"]}
        prefix="inputSchema."
      />
      {!readOnlyReason && (
        <button type="button" id={`${id}/add`} class="button" onClick={addParameter}>
          Add parameter
        </button>
      )}
    </>
  );
}
