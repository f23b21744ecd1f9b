import { h } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Conversion, OpenApiImport } from "../../core/openapi/api.ts";
import type { Operation } from "../../core/openapi/operations.ts";
import { formatCount } from "../../core/text/format-count.ts";
import { toMessageNodes } from "../../ui/findings.ts";
import { TextField } from "./form/field.tsx";
import type { OperationSelection } from "./model/form.ts";
import { getOperationKey, restoreSelection } from "./model/openapi-import.ts";

export { parseOpenApi } from "./model/openapi-import.ts";

const PAGE_SIZE = 200;
const MAX_INLINE_NAME_COUNT = 3;

const getSearchText = ({ name, method, path, summary, fields }: Operation) =>
  `${name} ${method} ${path} ${summary} ${fields.tags ?? ""}`.toLowerCase();

function ConversionNotes({ notes }: Pick<Conversion, "notes">) {
  const getNotePriority = ([message]: [string, unknown]) => Number(message.startsWith("Not imported"));
  return (
    <section aria-labelledby="conversion-notes">
      <h3 id="conversion-notes">Conversion notes</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A scrollable region must be focusable. */}
      <ul class="import-notes" tabIndex={0}>
        {[...notes]
          .sort((a, b) => getNotePriority(b) - getNotePriority(a))
          .map(([message, names]) => (
            <li key={message}>
              {names.size > 0 && names.size <= MAX_INLINE_NAME_COUNT && <b>{[...names].join(", ")}: </b>}
              {toMessageNodes(message, h)}
              {names.size > MAX_INLINE_NAME_COUNT && (
                <details>
                  <summary>{formatCount(names.size, "operation")}</summary>
                  {[...names].join(", ")}
                </details>
              )}
            </li>
          ))}
        <li>Response schemas, tags, documentation links and extensions have no manifest equivalent and are omitted.</li>
      </ul>
    </section>
  );
}

interface Props {
  api: OpenApiImport;
  savedSelection: OperationSelection | undefined;
  onSelect(selection: OperationSelection): void;
  onImport(manifestText: string): void;
}

export function OperationPicker({ api, savedSelection, onSelect, onImport }: Props) {
  const selection = useMemo(() => restoreSelection(api, savedSelection), [api, savedSelection]);
  const selectedOperations = useMemo(() => {
    const keys = new Set(selection.operationKeys);
    return new Set(api.operations.filter((operation) => keys.has(getOperationKey(operation))));
  }, [selection]);
  const baseUrl = selection.baseUrl ?? api.base;
  const [filter, setFilter] = useState("");
  const [visibleCount, setVisibleCount] = useState(PAGE_SIZE);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  const filterTerms = filter.toLowerCase().split(/\s+/);
  const matches = api.operations.filter((operation) =>
    filterTerms.every((term) => getSearchText(operation).includes(term)),
  );
  const areAllSelected = matches.length > 0 && matches.every((operation) => selectedOperations.has(operation));
  const { manifest, notes } = useMemo(
    () =>
      api.convert(
        api.operations.filter((operation) => selectedOperations.has(operation)),
        baseUrl,
      ),
    [api, selectedOperations, baseUrl],
  );

  function setSelected(operations: Operation[], isSelected: boolean) {
    const nextSelection = new Set(selectedOperations);
    for (const operation of operations) nextSelection[isSelected ? "add" : "delete"](operation);
    onSelect({ ...selection, operationKeys: [...nextSelection].map(getOperationKey) });
  }
  return (
    <div class="picker">
      <h2 ref={heading} tabIndex={-1}>
        Select the operations that an agent needs
      </h2>
      <div>
        <div class="toolbar">
          <input
            type="search"
            aria-label="Filter operations"
            placeholder={`Filter ${formatCount(api.operations.length, "operation")}`}
            value={filter}
            onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          />
          <button
            type="button"
            class="button"
            disabled={matches.length === 0}
            onClick={() => setSelected(matches, !areAllSelected)}
          >
            {areAllSelected ? "Deselect" : "Select"} all {matches.length.toLocaleString("en")}
          </button>
        </div>
        <ul class="operations" aria-label="Operations">
          {matches.slice(0, visibleCount).map((operation) => (
            <li key={operation.name}>
              <label>
                <input
                  type="checkbox"
                  checked={selectedOperations.has(operation)}
                  onChange={({ currentTarget }) => setSelected([operation], currentTarget.checked)}
                />
                <span>
                  <code>
                    <b>{operation.method}</b> {operation.path}
                  </code>{" "}
                  <small>
                    {operation.summary || operation.name}
                    {operation.fields.deprecated === true && " (deprecated)"}
                  </small>
                </span>
              </label>
            </li>
          ))}
          {matches.length === 0 && <li class="hint">No operation matches the filter.</li>}
          {matches.length > visibleCount && (
            <li>
              <button type="button" class="button" onClick={() => setVisibleCount(visibleCount * 5)}>
                Show more ({matches.length - visibleCount} left)
              </button>
            </li>
          )}
        </ul>
      </div>
      <div>
        <TextField
          id="api-base"
          label="Base URL"
          value={baseUrl}
          onInput={(baseUrl) => onSelect({ ...selection, baseUrl })}
          hint="From the document's servers. If the API has the same origin as your site, enter a path or leave it empty."
        />
        <ConversionNotes notes={notes} />
        <button
          type="button"
          class="button primary"
          disabled={manifest.tools.length === 0}
          onClick={() => onImport(JSON.stringify(manifest))}
        >
          Import {formatCount(manifest.tools.length, "tool")}
        </button>
      </div>
    </div>
  );
}
