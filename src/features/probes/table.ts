import { cancelling, events, input, results } from "./table/calling.ts";
import { contexts, sharing } from "./table/contexts.ts";
import { draftCalling, draftResults } from "./table/draft-calling.ts";
import { draftListing, draftRegistering } from "./table/draft-registering.ts";
import { errorMessages } from "./table/errors.ts";
import { formAttributes, formCalls, formSchemas } from "./table/forms.ts";
import { members } from "./table/members.ts";
import { annotations, listing, registering, unregistering } from "./table/registering.ts";

/** The probe groups, by the public name that `<Probes of>` takes. The `draft` groups test `window.toolManager`. */
export const PROBES = {
  members: { heading: "Feature", probes: members },
  registering: { heading: "Registering with", probes: registering },
  annotations: { heading: "Annotation", probes: annotations },
  withdrawing: { heading: "After unregistering", probes: unregistering },
  listing: { heading: "Listing", probes: listing },
  input: { heading: "Calling with", probes: input },
  results: { heading: "If `execute`", probes: results },
  cancelling: { heading: "On cancelling", probes: cancelling },
  events: { heading: "Event", probes: events },
  places: { heading: "Context", probes: contexts },
  sharing: { heading: "Sharing", probes: sharing },
  formAttributes: { heading: "A form with", probes: formAttributes },
  formCalls: { heading: "Calling a form", probes: formCalls },
  formSchemas: { heading: "Control", probes: formSchemas },
  errorMessages: { heading: "Error", probes: errorMessages },
  draftRegistering: { heading: "`toolManager.registerTool()` with", probes: draftRegistering },
  draftListing: { heading: "`ToolSource`", probes: draftListing },
  draftCalling: { heading: "`tool.execute()` with", probes: draftCalling },
  draftResults: { heading: "If the `execute` callback", probes: draftResults },
};

/** Every probe, with a `title` that identifies it outside its table. */
export const allProbes = Object.values(PROBES).flatMap(({ heading, probes }) =>
  probes.map((probe) => ({ ...probe, title: `${heading}: ${probe.subject}` })),
);
