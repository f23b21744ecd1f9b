import { useContext } from "preact/hooks";
import { getTreeItems, getTreeValue, type JsonTree, setTreeValue } from "../../../core/json/tree.ts";
import { formatChoice } from "../model/parameter-types.ts";
import { ActionsContext, createRemovalStep, type Lens } from "../state.ts";
import { FieldMessages, formatPreview } from "./field.tsx";

interface Props {
  id: string;
  noun: "choice" | "scope";
  parent: JsonTree | undefined;
  parentLens: Lens<JsonTree>;
  field: string;
  parseValue?(text: string): JsonTree;
}

/** Edits an array with one input per value, so values can contain any character. */
export function ValueList({ id, noun, parent, parentLens, field, parseValue = (text) => text }: Props) {
  const { editForm, removeItem } = useContext(ActionsContext);
  const fieldValue = getTreeValue(parent, field);
  const values = getTreeItems(fieldValue);
  const valuesLens: Lens<JsonTree[]> = (update) =>
    parentLens((current) => {
      const updatedValues = update(getTreeItems(getTreeValue(current, field)));
      // An empty `enum` would reject every value.
      return setTreeValue(current, [field], updatedValues.length > 0 ? updatedValues : undefined);
    });
  const addValue = () =>
    editForm(
      valuesLens((items) => [...items, ""]),
      `${id}/${values.length}`,
    );
  const removeValue = (event: MouseEvent, value: JsonTree, index: number) =>
    removeItem(event, {
      label: `Removed ${noun} ${formatPreview(value)}`,
      ...createRemovalStep(valuesLens, index, value),
      focusId: id,
      focusIdAfterUndo: `${id}/${index}`,
    });

  if (fieldValue !== undefined && !Array.isArray(fieldValue)) {
    return (
      <div id={id} class="values" tabIndex={-1}>
        <FieldMessages id={id}>
          <p>
            Preserved as imported: <code>{`${field}: ${formatPreview(fieldValue)}`}</code>
          </p>
        </FieldMessages>
      </div>
    );
  }
  return (
    <div class="values">
      {values.map((value, index) => (
        <span key={index} class="value">
          <input
            id={`${id}/${index}`}
            aria-label={`${noun} ${index + 1}`}
            aria-describedby={`${id}:messages`}
            value={formatChoice(value) ?? formatPreview(value)}
            readOnly={formatChoice(value) === undefined}
            autocomplete="off"
            autocapitalize="none"
            onInput={({ currentTarget }) =>
              editForm(valuesLens((items) => items.with(index, parseValue(currentTarget.value))))
            }
            onKeyDown={({ key, isComposing }) => key === "Enter" && !isComposing && addValue()}
          />
          <button
            type="button"
            aria-label={`Remove ${noun} ${index + 1}`}
            onClick={(event) => removeValue(event, value, index)}
          >
            ×
          </button>
        </span>
      ))}
      <button type="button" id={id} class="text-button" onClick={addValue}>
        Add {noun}
      </button>
      <FieldMessages id={id} />
    </div>
  );
}
