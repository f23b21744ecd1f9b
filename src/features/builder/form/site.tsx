import { useContext } from "preact/hooks";
import { getTreeValue, setTreeValue } from "../../../core/json/tree.ts";
import type { BuilderForm } from "../model/form.ts";
import { ActionsContext } from "../state.ts";
import { FieldMessages, PreservedKeys, TextField } from "./field.tsx";

export function SiteSection({ form: { source } }: { form: BuilderForm }) {
  const { editForm } = useContext(ActionsContext);
  const setField = (key: string, text: string | undefined) =>
    editForm((form) => ({ ...form, source: setTreeValue(form.source, [key], text) }));
  const getFieldProps = (key: string) => ({
    id: `site/${key}`,
    value: getTreeValue(source, key),
    onInput: (text: string) => setField(key, text),
  });
  return (
    <section aria-labelledby="site">
      <h2 id="site" tabIndex={-1}>
        Site
      </h2>
      <FieldMessages id="site" />
      <div class="fields">
        <TextField {...getFieldProps("name")} label="Name" kind="line" placeholder="Corner Books" />
        <TextField
          {...getFieldProps("description")}
          label="Description"
          kind="prose"
          placeholder="What agents can do here"
        />
        <TextField {...getFieldProps("version")} label="Version" placeholder="1.0.0" />
        <TextField
          {...getFieldProps("author")}
          label="Author (optional)"
          kind="line"
          onInput={(text) => setField("author", text || undefined)}
        />
      </div>
      <PreservedKeys value={source} editableKeys={["name", "description", "version", "author", "auth", "tools"]} />
    </section>
  );
}
