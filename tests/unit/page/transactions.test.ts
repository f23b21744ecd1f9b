import { expect, test } from "vitest";
import { applyTransactions } from "../../../src/core/diagnostics/apply-fixes.ts";
import { selectEdits } from "../../../src/core/diagnostics/edit-groups.ts";

const createEdit = (source, offset, length, replacement = "x") => ({ source, offset, length, replacement });

test("an overlap drops the whole group, in every file", () => {
  const selected = [createEdit("b", 0, 4)];
  const dropped = [createEdit("a", 0, 1), createEdit("b", 2, 1), createEdit("c", 0, 1)];
  expect(selectEdits([dropped, selected])).toEqual(selected);
});

test("a replacement that two groups share is applied once", () => {
  const [first, shared, last] = [createEdit("a", 0, 1), createEdit("a", 2, 1), createEdit("a", 4, 1)];
  expect(
    selectEdits([
      [first, shared],
      [{ ...shared }, last],
    ]),
  ).toEqual([first, shared, last]);
});

test("failed verification rolls back every pass of its transaction, and no other transaction", () => {
  const createTransaction = (character, isValid) => ({
    findEditGroups: (files) =>
      files
        .filter(({ text }) => text.includes(character))
        .map(({ name, text }) => [createEdit(name, text.indexOf(character), 1)]),
    verify: () => isValid,
  });
  const [failing, passing] = [createTransaction("1", false), createTransaction("2", true)];
  const files = [
    { name: "a", text: "1 1 2 2" },
    { name: "b", text: "1" },
  ];
  const { fixes, committed } = applyTransactions(files, [failing, passing]);
  expect([...fixes]).toMatchObject([["a", { text: "1 1 x x", count: 2 }]]);
  expect([...committed]).toEqual([passing]);
});
