import { useContext, useMemo } from "preact/hooks";
import { getTreeString, getTreeValue, isTreeObject } from "../../../core/json/tree.ts";
import { type BuilderForm, type BuilderTool, createBuilderTool } from "../model/form.ts";
import { ActionsContext, createItemLens, createRemovalStep, type Lens } from "../state.ts";
import { FieldMessages, formatPreview } from "./field.tsx";
import { Parameters, ToolFields } from "./tool-fields.tsx";

const toolsLens: Lens<BuilderTool[]> = (update) => (form) => ({ ...form, tools: update(form.tools) });

interface CardProps {
  tool: BuilderTool;
  index: number;
  nextId: string | undefined;
  isOpen: boolean;
  severity: string | undefined;
}

function ToolCard({ tool, index, nextId, isOpen, severity }: CardProps) {
  const { removeItem, setToolOpen } = useContext(ActionsContext);
  const { id, source } = tool;
  const getToolField = (key: string) => getTreeString(getTreeValue(source, key));
  const name = getToolField("name") || "(no name)";
  const lens = createItemLens(toolsLens, id);
  const removeTool = (event: MouseEvent) =>
    removeItem(event, {
      label: `Removed tool ${name}`,
      ...createRemovalStep(toolsLens, index, tool),
      focusId: nextId ?? "add-tool",
      focusIdAfterUndo: id,
    });
  return (
    <li class="tool">
      <div class="tool-head">
        <button
          type="button"
          id={id}
          class="tool-toggle"
          aria-expanded={isOpen}
          onClick={() => setToolOpen(id, !isOpen)}
        >
          <b>{name}</b> {severity && <small class={severity}>{severity}</small>}{" "}
          <span>{getToolField("endpoint") && `${getToolField("method") || "POST"} ${getToolField("endpoint")}`}</span>
        </button>
        <button type="button" class="text-button remove" aria-label={`Remove tool ${name}`} onClick={removeTool}>
          Remove
        </button>
      </div>
      {isOpen && (
        <fieldset id={`${id}/body`} class="tool-body" tabIndex={-1} aria-label={`Tool ${name}`}>
          <FieldMessages id={`${id}/body`}>
            {!isTreeObject(source) && <p>Preserved as imported: {formatPreview(source)}</p>}
          </FieldMessages>
          {isTreeObject(source) && <ToolFields tool={tool} lens={lens} />}
          {isTreeObject(source) && <Parameters tool={tool} lens={lens} />}
        </fieldset>
      )}
    </li>
  );
}

/** Memoized, so that a keystroke rerenders only the edited tool. */
function MemoizedToolCard(props: CardProps) {
  return useMemo(() => <ToolCard {...props} />, Object.values(props));
}

interface Props {
  form: BuilderForm;
  openToolIds: string[];
  /** The highest severity in each tool that has diagnostics, by tool id. */
  severities: Map<string, string>;
}

export function ToolsSection({ form: { tools }, openToolIds, severities }: Props) {
  const { editForm } = useContext(ActionsContext);
  function addTool() {
    const newTool = createBuilderTool();
    editForm(
      toolsLens((items) => [...items, newTool]),
      `${newTool.id}/name`,
    );
  }
  return (
    <section aria-labelledby="tools">
      <h2 id="tools" tabIndex={-1}>
        Tools
      </h2>
      <FieldMessages id="tools" />
      <ul class="tools">
        {tools.map((tool, index) => (
          <MemoizedToolCard
            key={tool.id}
            tool={tool}
            index={index}
            nextId={tools[index + 1]?.id}
            isOpen={openToolIds.includes(tool.id)}
            severity={severities.get(tool.id)}
          />
        ))}
      </ul>
      <button type="button" id="add-tool" class="button" onClick={addTool}>
        Add tool
      </button>
    </section>
  );
}
