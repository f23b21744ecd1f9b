import type { AstroComponentFactory } from "astro/runtime/server/index.js";
import Fence from "./Fence.astro";
import H2 from "./H2.astro";
import H3 from "./H3.astro";
import Image from "./Image.astro";
import Link from "./Link.astro";
import Table from "./Table.astro";

/** The components that replace Markdown's default elements. */
export const elements = { a: Link, h2: H2, h3: H3, img: Image, pre: Fence, table: Table } as Record<
  string,
  AstroComponentFactory
>;
