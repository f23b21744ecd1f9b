import { createToolCode, test } from "../support/playground.ts";
import { expect } from "../support/site.ts";

const createEchoToolCode = (inputSchema) =>
  createToolCode(`inputSchema: ${JSON.stringify(inputSchema)}, execute: (input) => ({ input })`);

test("the form and the JSON stay in sync, and arguments that violate the schema are sent", async ({ playground }) => {
  const { tools, json, button } = playground;
  await playground.open();
  await playground.runCode(
    createEchoToolCode({
      type: "object",
      properties: {
        note: { type: "string", description: "<img src=x>" },
        count: { type: "integer" },
        size: { enum: ["S", 2] },
        gift: { type: "boolean" },
        tags: { type: "array" },
      },
      required: ["size"],
      additionalProperties: false,
    }),
  );
  await expect(json).toHaveValue('{"size":"S"}');
  await expect(tools.getByLabel("note")).toHaveAccessibleDescription("<img src=x>");
  await tools.getByLabel("note").fill("42");
  await tools.getByLabel("count").fill("42");
  await tools.getByLabel("size").selectOption("2");
  await tools.getByLabel("gift").selectOption("false");
  await tools.getByLabel("tags").fill('["é"]');
  await expect(json).toHaveValue('{"size":2,"note":"42","count":42,"gift":false,"tags":["é"]}');

  await json.fill('{"note": "hi", "extra": 1}');
  await expect(tools.getByLabel("note")).toHaveValue("hi");
  await tools.getByLabel("count").fill("many");
  await expect(tools.getByRole("listitem")).toHaveText([
    '"size" is required.',
    'count: Expected "integer", not string.',
    "extra: The schema does not allow it.",
  ]);
  await button("Call tool").click();
  await playground.expectResult({ input: { note: "hi", extra: 1, count: "many" } });

  await button("Run").click();
  await expect(playground.outcome).toBeEmpty();
  await expect(json).toHaveValue('{"note":"hi","extra":1,"count":"many"}');

  await json.fill("{note");
  await button("Call tool").click();
  await expect(json).toBeFocused();
  await expect(json).toHaveAccessibleDescription(/not valid JSON/);

  await json.fill("7");
  await button("Call tool").click();
  await expect(playground.outcome.getByRole("link")).toHaveAttribute("href", /#input-not-an-object$/);
});

test("the tool gets exactly the arguments shown", async ({ playground }) => {
  const { tools, json, button } = playground;
  const zip = { anyOf: [{ type: "string" }, { type: "null" }] };
  await playground.open();
  await playground.runCode(createEchoToolCode({ properties: { zip, city: { type: "string" } } }));
  await tools.getByLabel("zip").fill("12345");
  await tools.getByLabel("city").fill("Oslo");

  await playground.runCode(createEchoToolCode({ properties: { zip, town: { type: "string" } } }));
  await expect(tools.getByLabel("town")).toBeEmpty();
  await button("Call tool").click();
  await playground.expectResult({ input: { zip: "12345" } });

  await json.fill('{"id": 9007199254740993}');
  await button("Call tool").click();
  await expect(json).toHaveValue('{"id":9007199254740992}');
});

test("an invalid or slow schema is reported, and does not stop a call @root-only", async ({ playground }) => {
  const { tools, json, button } = playground;
  await playground.open();
  await playground.runCode(createEchoToolCode({ $ref: "#/missing", properties: 5 }));
  await expect(tools).toContainText("Not checked against the schema: the schema is invalid.");

  await playground.runCode(createEchoToolCode({ properties: { word: { type: "string", pattern: "^(a+)+$" } } }));
  const word = `${"a".repeat(60)}!`;
  await tools.getByLabel("word").fill(word);
  await button("Call tool").click();
  await playground.expectResult({ input: { word } });
  await expect(tools).toContainText("validation timed out after 2 s");
  await json.fill('{"word": "b"}');
  await expect(tools).toContainText("These arguments do not match the schema.");
});

test("a tool's card keeps its result when another tool is unregistered", async ({ playground }) => {
  const { tools, button } = playground;
  await playground.open();
  await playground.runCode(createToolCode('name: "a", execute: () => ({ from: "a" })') + createToolCode('name: "b"'));
  await expect(tools.locator(".tool > summary")).toHaveText(["a", "b"]);
  await button("Call tool").click();
  await tools.locator(".tool > summary").last().click();
  await tools.getByRole("form", { name: "Call b" }).getByRole("button", { name: "Unregister" }).click();
  await expect(tools.locator(".tool > summary")).toHaveText(["a"]);
  await playground.expectResult({ from: "a" });
});

test("a syntax error in the JSON disables the fields, and no argument is lost", async ({ playground }) => {
  const { tools, json } = playground;
  const text = { type: "string" };
  await playground.open();
  await playground.runCode(createEchoToolCode({ properties: { city: text, zip: text } }));
  await tools.getByLabel("city").fill("Oslo");
  await json.fill('{"city": "Oslo", "extra": 1,}');
  await expect(tools.getByLabel("zip")).toBeDisabled();
  await expect(tools.getByLabel("city")).toHaveValue("Oslo");

  await playground.runCode(createEchoToolCode({ properties: { city: text, street: text } }));
  await expect(tools.getByLabel("street")).toBeDisabled();
  await expect(json).toHaveValue('{"city": "Oslo", "extra": 1,}');
  await json.fill('{"city": "Oslo", "extra": 1}');
  await tools.getByLabel("street").fill("Storgata");
  await expect(json).toHaveValue('{"city":"Oslo","extra":1,"street":"Storgata"}');
});

test("the first tool by name is open whenever it registers, until the user interacts with a card", async ({
  playground,
}) => {
  const { tools, preview, toolNames } = playground;
  const openNames = tools.locator(".tool[open] > summary code");
  await playground.open();
  await playground.runCode(`<button>Register</button><script type="module">
    const names = ["a", "b", "c"];
    const register = async () => { ${createToolCode("name: names.pop()")} };
    document.querySelector("button").onclick = register;
    register();
  </script>`);
  await expect(openNames).toHaveText(["c"]);
  await preview.getByRole("button").click();
  await expect(openNames).toHaveText(["b"]);
  await playground.json.fill('{"typed": 1}');
  await preview.getByRole("button").click();
  await expect(toolNames).toHaveText(["a", "b", "c"]);
  await expect(openNames).toHaveText(["b"]);
});
