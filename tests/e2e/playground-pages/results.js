const circular = {};
circular.self = circular;
const results = {
  text: "hi",
  empty: "",
  nothing: undefined,
  none: null,
  number: 42,
  nan: NaN,
  no: false,
  big: 1n,
  list: [1, undefined],
  date: new Date(0),
  error: new Error("lost"),
  fn() {},
  circular,
};
for (const [name, value] of Object.entries(results)) {
  document.modelContext.registerTool({ name, description: "Returns one kind of value.", execute: () => value });
}
document.modelContext.registerTool({
  name: "throws",
  description: "Throws.",
  execute() {
    throw new RangeError("Too far");
  },
});
