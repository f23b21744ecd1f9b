import type { PageNotes } from "../page-notes.ts";

const createAttributePage = (
  name: string,
  summary: string,
  page: Omit<PageNotes, "slug" | "title" | "members" | "example">,
): PageNotes => ({
  slug: `form/${name}`,
  title: `${name} attribute`,
  label: name,
  members: { [`HTML.${name}`]: summary },
  syntaxLanguage: "html",
  example: "api/form-attributes.html",
  ...page,
});

export const FORM_PAGES: PageNotes[] = [
  {
    slug: "form",
    title: "Form tools",
    members: {
      HTML: "The declarative API turns an HTML form into a tool. It is a Chromium experiment, outside the draft.",
    },
    syntax:
      '<form toolname="…" tooldescription="…" toolautosubmit>\n  <input name="…" toolparamdescription="…">\n</form>',
    syntaxLanguage: "html",
    exceptions: {
      intro: "Unlike an imperative tool, a form validates its input. A failed call makes `executeTool()` reject.",
      checks: [
        {
          name: "UnknownError",
          when: "The form has neither `toolautosubmit` nor an enabled submit button.",
          messageIds: ["no-submit-button"],
        },
        {
          name: "UnknownError",
          when: "The input names no control, or a value does not fit its control.",
          messageIds: ["unknown-parameter", "invalid-parameter-value"],
        },
        {
          name: "UnknownError",
          when: "With `toolautosubmit`, an HTML constraint fails.",
          messageIds: ["form-validation-failed"],
        },
        {
          name: "UnknownError",
          when: "The form is reset, removed or renamed while the call waits.",
          messageIds: ["form-reset", "form-changed"],
        },
        {
          name: "UnknownError",
          when: "The submit handler calls `preventDefault()` without `respondWith()`, or its promise rejects.",
          messageIds: ["missing-respond-with", "respond-with-rejected"],
        },
      ],
    },
    behavior: [
      { heading: "Registering a form", probes: "formAttributes" },
      {
        heading: "The schema of a form",
        paragraphs: [
          "Each control becomes a property under its `name`, and `required` controls are listed as required. Dates and choices have more keywords than the table shows.",
        ],
        probes: "formSchemas",
      },
      {
        heading: "Calling a form",
        paragraphs: [
          "Chromium fills the controls that the call names. **The other controls keep their values, including those of the previous call.**",
        ],
        probes: "formCalls",
      },
      {
        heading: "Pitfalls",
        source: "guidance",
        paragraphs: [
          "Clear the fields after you read them, so that the values of one call do not leak into the next.",
          "The agent sees password fields, and fields that CSS hides, such as a spam trap. Give every control a `name`, and [check what a form exposes](/validator/) before you add `toolname`.",
        ],
      },
    ],
    example: "in-page/search-form.html",
  },
  createAttributePage("toolname", "Registers a form as a tool with this name.", {
    syntax: '<form toolname="search_catalog" tooldescription="…">',
    parameters: {
      value: "From 1 to 128 ASCII letters, digits, `_`, `-` or `.`. The form also needs `tooldescription`.",
    },
    exceptions: {
      intro:
        "None. An invalid name, a name that is already in use, or a spelling such as `tool-name` gives no tool and no exception. Of two forms with one name, the first is registered.",
    },
  }),
  createAttributePage("tooldescription", "Tells the model what a form tool does and when to use it.", {
    syntax: '<form toolname="…" tooldescription="Find products by keyword.">',
    parameters: { value: "The tool's `description`. An empty value is accepted." },
    exceptions: { intro: "None. A form without this attribute is not registered, and there is no exception." },
  }),
  createAttributePage("tooltitle", "Gives a form tool a label for people.", {
    syntax: '<form toolname="…" tooldescription="…" tooltitle="Search">',
    parameters: { value: 'The tool\'s `title`. Without the attribute, the title is `""`.' },
  }),
  createAttributePage("toolautosubmit", "Submits a form as soon as the agent has filled it in.", {
    syntax: '<form toolname="…" tooldescription="…" toolautosubmit>',
    parameters: {
      value:
        'None: it is a boolean attribute, so **`toolautosubmit="false"` also submits**. Without the attribute, the submit button gets the focus and the call waits for a person to submit. In React, write `toolautosubmit=""`, because React drops the bare attribute.',
    },
    exceptions: {
      intro: "These make the caller's `executeTool()` reject.",
      checks: [
        {
          name: "UnknownError",
          when: "The attribute is absent, and the form has no enabled submit button.",
          messageIds: ["no-submit-button"],
        },
        {
          name: "UnknownError",
          when: "The attribute is present, and an HTML constraint fails.",
          messageIds: ["form-validation-failed"],
        },
      ],
    },
  }),
  createAttributePage("toolparamdescription", "Describes one parameter of a form tool to the model.", {
    syntax: '<input name="query" toolparamdescription="Words to look for">',
    parameters: {
      value:
        "The `description` of the control's property in the schema. For a radio group, put it on the `fieldset`. Without it, Chromium uses the `<label>`, then `aria-description`. On a hidden input, it adds that input to the schema.",
    },
  }),
  {
    slug: "form/agentinvoked",
    title: "SubmitEvent: agentInvoked",
    label: "agentInvoked",
    members: { "SubmitEvent.agentInvoked": "Is `true` for the submission that completes an agent's call." },
    syntax: "event.agentInvoked",
    behavior: [
      {
        heading: "Behavior",
        paragraphs: [
          "It is `true` even when a person presses the button for a waiting call, so it does not prove that no person was involved. It also exists on plain HTTP, where the API does not, so do not use it for feature detection.",
        ],
      },
    ],
    example: "api/respond-with.html",
  },
  {
    slug: "form/respondwith",
    title: "SubmitEvent: respondWith()",
    label: "respondWith()",
    members: { "SubmitEvent.respondWith": "Gives the agent the result of a form tool, without leaving the page." },
    syntax: "event.preventDefault();\nevent.respondWith(response);",
    parameters: {
      response: "The result, or a promise for it. If the form navigates instead, `executeTool()` resolves with `null`.",
    },
    returns: "Nothing.",
    exceptions: {
      intro:
        "This method throws. Call `preventDefault()` and then this method, both before the handler's first `await`.",
      checks: [
        { name: "InvalidStateError", when: "`agentInvoked` is `false`.", messageIds: ["respond-with-without-agent"] },
        {
          name: "InvalidStateError",
          when: "`preventDefault()` has not been called.",
          messageIds: ["respond-with-needs-prevent-default"],
        },
        {
          name: "InvalidStateError",
          when: "The event's dispatch has ended, as it has after an `await`.",
          messageIds: ["respond-with-too-late"],
        },
      ],
    },
    example: "api/respond-with.html",
  },
  {
    slug: "form/pseudo-classes",
    title: ":tool-form-active and :tool-submit-active",
    label: "CSS pseudo-classes",
    members: {
      CSS: "Two pseudo-classes let you show that an agent is waiting for a person to submit a form.",
      "CSS.:tool-form-active":
        "Matches the form while a call waits. Chromium 156 draws no outline by default, so style it yourself.",
      "CSS.:tool-submit-active": "Matches the form's submit button while a call waits.",
    },
    syntax: "form:tool-form-active { … }\nbutton:tool-submit-active { … }",
    syntaxLanguage: "css",
    example: "api/pseudo-classes.html",
  },
];
