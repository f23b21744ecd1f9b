import { expect, test } from "vitest";
import { quoteShipping } from "../app/shipping";

const getQuote = (input: unknown) =>
  quoteShipping.execute(input, { signal: undefined });

test("prices one parcel by default", async () => {
  expect(await getQuote({ weight: 2.5 })).toEqual({ dollars: 10 });
});

test.each([{}, { weight: 0 }, { weight: "3" }])("rejects %j", async (input) => {
  await expect(getQuote(input)).rejects.toThrow("weight");
});
