import { elements } from "./markdown/elements.ts";

const contentComponents = Object.entries(import.meta.glob("./content/*.astro", { eager: true, import: "default" }));

/** The components available to MDX without an import: the Markdown elements, and each file in content/ by its name. */
export const components = {
  ...elements,
  ...Object.fromEntries(contentComponents.map(([file, component]) => [file.replace(/^.*\/|\.astro$/g, ""), component])),
};
