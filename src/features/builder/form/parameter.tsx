import { useContext } from "preact/hooks";
import { getTreeValue, isTreeObject, type JsonTree, setTreeValue } from "../../../core/json/tree.ts";
import type { BuilderParameter } from "../model/form.ts";
import {
  getChoicesPath,
  parseChoice,
  setItemType,
  setParameterType,
  supportsChoices,
} from "../model/parameter-types.ts";
import { ActionsContext, createFieldLens, type Lens } from "../state.ts";
import { Checkbox, FieldMessages, formatPreview, PreservedKeys, SelectField, TextField } from "./field.tsx";
import { ValueList } from "./value-list.tsx";

const TYPE_OPTIONS = ["string", "integer", "number", "boolean", "array", "object", ""];

interface Props {
  id: string;
  parameter: BuilderParameter;
  lens: Lens<BuilderParameter>;
  /** The tool's `inputSchema`, for resolving `$ref`s. */
  rootSchema: JsonTree | undefined;
  onRename(name: string, isFinal: boolean): void;
  onRemove(event: MouseEvent): void;
}

export function ParameterRow({ id, parameter, lens, rootSchema, onRename, onRemove }: Props) {
  const { editForm } = useContext(ActionsContext);
  const { name, required, schema, inactiveKeywords = [], inactiveItemKeywords = [] } = parameter;
  const schemaLens = createFieldLens(lens, "schema");
  const type = getTreeValue(schema, "type");
  const items = getTreeValue(schema, "items");
  const hasItemType = items === undefined ? type === "array" : isTreeObject(items);
  const enumSchema = getTreeValue(schema, ...getChoicesPath(schema));
  const enumSchemaLens: Lens<JsonTree> = (update) =>
    schemaLens((current) => {
      const path = getChoicesPath(current);
      return path.length > 0
        ? setTreeValue(current, path, update(getTreeValue(current, ...path) ?? null))
        : update(current);
    });
  const omittedKeywords = [
    ...inactiveKeywords.map(([keyword]) => keyword),
    ...inactiveItemKeywords.map(([keyword]) => `items.${keyword}`),
  ];
  return (
    <fieldset id={id} class="parameter" tabIndex={-1} aria-label={`Parameter ${name}`}>
      <div class="fields">
        <TextField
          id={`${id}/name`}
          label="Name"
          placeholder="query"
          value={name}
          onInput={(text) => onRename(text, false)}
          onBlur={() => parameter.placeholderName === undefined || onRename(name, true)}
        />
        {isTreeObject(schema) && (
          <>
            <SelectField
              id={`${id}/type`}
              label="Type"
              options={TYPE_OPTIONS}
              value={type}
              onInput={(text) => editForm(lens((current) => setParameterType(current, text || undefined, rootSchema)))}
            />
            {hasItemType && (
              <SelectField
                id={`${id}/items`}
                label="Items"
                options={TYPE_OPTIONS}
                value={getTreeValue(items, "type")}
                onInput={(text) => editForm(lens((current) => setItemType(current, text || undefined, rootSchema)))}
              />
            )}
            <TextField
              id={`${id}/description`}
              label="Description"
              kind="prose"
              placeholder="What the agent should send"
              value={getTreeValue(schema, "description")}
              onInput={(text) => editForm(schemaLens((current) => setTreeValue(current, ["description"], text)))}
            />
          </>
        )}
      </div>
      <div class="options">
        <Checkbox
          label="Required"
          checked={required}
          onInput={(isChecked) => editForm(createFieldLens(lens, "required")(() => isChecked))}
        />
        {supportsChoices(enumSchema) && (
          <ValueList
            id={`${id}/enum`}
            noun="choice"
            parent={enumSchema}
            parentLens={enumSchemaLens}
            field="enum"
            parseValue={(text): JsonTree => parseChoice(text, enumSchema)}
          />
        )}
        <button type="button" class="text-button remove" aria-label={`Remove parameter ${name}`} onClick={onRemove}>
          Remove
        </button>
      </div>
      <FieldMessages id={id}>
        {!isTreeObject(schema) && <p>Schema preserved as imported: {formatPreview(schema)}</p>}
      </FieldMessages>
      <PreservedKeys value={schema} editableKeys={["type", "description", "enum", ...(hasItemType ? ["items"] : [])]} />
      {hasItemType && <PreservedKeys value={items} editableKeys={["type", "enum"]} prefix="items." />}
      {omittedKeywords.length > 0 && (
        <p class="preserved">
          Omitted for this type: <code>{omittedKeywords.join(", ")}</code>
        </p>
      )}
    </fieldset>
  );
}
