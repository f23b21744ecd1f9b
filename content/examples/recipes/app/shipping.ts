import { z } from "zod";
import { defineTool } from "./define-tool";

export const quoteShipping = defineTool({
  name: "quote_shipping",
  description: "Price a parcel by its weight. Returns US dollars.",
  inputSchema: z.object({
    weight: z.number().positive().describe("Kilograms"),
    parcels: z.int().min(1).default(1).describe("How many of that weight"),
  }),
  annotations: { readOnlyHint: true },
  // Both are typed as numbers, and are valid by now.
  execute: ({ weight, parcels }) => ({
    dollars: parcels * (4 + 2 * Math.ceil(weight)),
  }),
});
