import { defineCollection } from "astro:content";
import { glob } from "astro/loaders";
import { z } from "astro/zod";

const schema = z.strictObject({
  title: z.string().trim().min(1),
  description: z.string().trim().min(1),
  reviewed: z.union([z.date(), z.iso.date().transform((text) => new Date(text))]),
  order: z.number().default(Number.MAX_SAFE_INTEGER),
  keywords: z.union([z.string(), z.array(z.coerce.string()).transform((words) => words.join(", "))]).optional(),
});

const definePageCollection = (base: string, pattern = "**/*.{md,mdx,markdown}") =>
  defineCollection({ loader: glob({ pattern, base }), schema });

export const collections = {
  home: definePageCollection("content", "home.mdx"),
  spec: definePageCollection("content/spec"),
  reference: definePageCollection("content/reference"),
};
