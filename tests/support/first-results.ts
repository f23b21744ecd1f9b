/** For each utility: the `control` to type `text` into or to click, and the `expected` text of `output`. */
export const FIRST_RESULTS = {
  validator: { control: ".editor:not([hidden])", text: "{}", output: "#result-summary", expected: /error/ },
  builder: { control: '[id="site/version"]', text: "+edited", output: "main pre", expected: /\+edited/ },
  playground: { control: "#tools .primary", output: "#tools .outcome pre", expected: /"total"/ },
};
